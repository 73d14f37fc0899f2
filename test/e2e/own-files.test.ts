import { readdirSync } from "node:fs"
import { join, relative } from "node:path"
import { expect, it } from "vitest"
import { openChat, withFakeCursor } from "../support/chat.ts"
import { until } from "../support/machine.js"
import { claudeCall } from "../support/payloads.ts"
import { createToken } from "../support/relay.js"
import { filesWith } from "../support/traces.ts"
import { useMachine } from "../support/use-machine.ts"

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)))
    .sort()

const inFolderWith = (names) => {
  const machine = useMachine()
  machine.env.HOOKLINE_HOME = join(machine.root, "mine")
  for (const name of names) machine.write(`mine/${name}`, "mine")
  return machine
}

it("deletes all that it made in a shared folder, and nothing else", async () => {
  const theirs = [
    ...["policy.md", "policy-notes.txt", "trust.pem", "pause.mp3", "daemon.json", "hookline.db-notes", ".draft.tmp"],
    ...["runtime/app.jar", "runtime/lib/mine.so", "runtime/x.tmp", "cache/photo.jpg", "cache/policy/a", "spool/mail"],
    ...[
      "fixes.json",
      "relay.pid",
      "spool/2024.01",
      "plugins/mine/index.js",
      "chats/mum.txt",
      "aside/note.json",
      "installs/setup.exe",
      "turns/left",
      "acp/a/b.json"
    ]
  ].sort()
  const machine = inFolderWith(theirs)
  const home = machine.env.HOOKLINE_HOME
  const hooks = await machine.install("claude")
  await machine.ok("config", "set", "retention", "90d")
  await machine.ok("policy", "init")
  await machine.ok("pause", "1m")
  machine.write("project/.hookline/policy.yaml", "rules: []")
  await machine.ok("trust")
  await machine.fire(hooks.PreToolUse, claudeCall("ls", { cwd: machine.project }))
  await until(() => machine.has("mine/daemon.pid"), "the daemon")
  await machine.fire(hooks.PreToolUse, "{")
  const chat = await openChat(machine, await createToken(machine, "me", "admin"), { env: withFakeCursor(machine) })
  await chat.turn((await chat.create("cursor")).id, "Hello")
  await chat.relay.stop()
  await machine.drainsExited()
  await machine.ok("recover")
  await machine.ok("prune", "--until", "now")
  await machine.ok("init", "--source", "claude")
  expect(filesIn(home)).toEqual(expect.arrayContaining([...theirs, expect.stringMatching(/^hookline.db.old-/)]))

  expect(await machine.ok("uninstall", "--purge")).toContain("trust.pem")
  expect(filesIn(home)).toEqual(theirs)
  for (const name of theirs) expect(machine.read(`mine/${name}`)).toBe("mine")
}, 120_000)

it("leaves another program's files that have the names of its own", async () => {
  const theirs = ["config.yaml", "errors.log", "launcher.sh", "policy.yaml", "runtime/LICENSE"]
  const machine = inFolderWith(theirs)
  const refused = await machine.hookline(["init", "--source", "claude"])
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("is not hookline's") })
  await machine.ok("uninstall", "--purge")
  expect(filesIn(machine.env.HOOKLINE_HOME)).toEqual(theirs)
  for (const name of theirs) expect(machine.read(`mine/${name}`)).toBe("mine")
})

it("leaves no unredacted payload at `uninstall`, and loses none, even if the store is broken", async () => {
  const machine = useMachine()
  const token = `ghp_${"Qz7".repeat(12)}`
  const { PreToolUse } = await machine.install("claude")
  await machine.fire(PreToolUse, claudeCall(`deploy ${token}`))
  // A hook that was killed halfway.
  const [name] = readdirSync(join(machine.hooklineHome, "spool"))
  machine.write("home/.hookline/spool/1.0", machine.read(`home/.hookline/spool/${name}`).slice(0, -20))
  machine.write("home/.hookline/hookline.db", "not a database".repeat(100))
  await machine.ok("uninstall")
  expect(filesWith(machine.hooklineHome, token)).toEqual([])
  machine.remove("home/.hookline/hookline.db")
  expect(await machine.json("list")).toMatchObject([{ tool: { command: "deploy [REDACTED]" } }])
})
