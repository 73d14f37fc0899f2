import { readdirSync, statSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"

const filesBelow = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort()

it("writes each agent's managed file with no one's path, keeps what was there, and takes it back", async () => {
  const machine = useMachine()
  const [root, existing] = [join(machine.root, "package"), "package/etc/claude-code/managed-settings.json"]
  const before = '{\r\n\t"permissions": { "deny": ["WebFetch"] }\r\n}\r\n'
  machine.write(existing, before)
  const { stderr } = await machine.hookline(["init", "--system", "--root", root, "--platform", "linux"])
  expect(filesBelow(root)).toEqual([
    "etc/claude-code/managed-settings.json",
    "etc/codex/hooks.json",
    "etc/cursor/hooks.json",
    "etc/devin/hooks.json",
    "etc/gemini-cli/settings.json",
    "etc/github-copilot/policy.d/hookline.json",
    "etc/qwen-code/settings.json"
  ])
  expect(stderr).toContain("Kiro has no managed settings")
  for (const name of filesBelow(root)) {
    expect(machine.read(`package/${name}`)).toContain("--managed-by=hookline")
    expect(machine.read(`package/${name}`)).not.toContain(machine.root)
    expect(statSync(join(root, name)).mode & 0o777).toBe(0o644)
  }
  expect(JSON.parse(machine.read(existing)).permissions).toEqual({ deny: ["WebFetch"] })
  expect(await machine.ok("init", "--system", "--root", root, "--platform", "linux")).not.toMatch(/created|changed/)

  await machine.ok("uninstall")
  expect(filesBelow(root)).toHaveLength(7)
  await machine.ok("uninstall", "--system", "--root", root)
  expect([filesBelow(root).length, machine.read(existing)]).toEqual([1, before])
})

it("is neutral for a user without hookline, and records once that user has set it up", async () => {
  const [admin, user] = [useMachine(), useMachine()]
  await admin.ok(
    "init",
    "--system",
    "--source",
    "cursor",
    "--root",
    join(admin.root, "package"),
    "--platform",
    "darwin"
  )
  const [{ command }] = JSON.parse(admin.read("package/Library/Application Support/Cursor/hooks.json")).hooks.preToolUse
  const payload = {
    hook_event_name: "preToolUse",
    conversation_id: "c",
    tool_name: "Shell",
    tool_input: { command: "ls" }
  }
  expect(await user.fire(command, payload)).toMatchObject({ status: 0, stdout: "{}\n" })
  await user.ok("init", "--no-hooks")
  await user.fire(command, payload)
  expect([(await user.json("list")).length, readdirSync(user.home)]).toEqual([1, [".hookline"]])
})
