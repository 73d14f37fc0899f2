// Hooks that are installed and that the agent never runs.
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { claudeCall, ndjson } from "../support/payloads.ts"
import { claudeCases, geminiCase } from "../support/refused-settings.ts"
import { useMachine } from "../support/use-machine.ts"

const told = (status, text) => ({ status, stdout: expect.stringContaining(text) })

it.each([
  ["claude", "home/.claude/settings.json", claudeCases[0]],
  ["gemini", "home/.gemini/settings.json", geminiCase]
])(
  "fails init and doctor on an entry of someone else's that voids %s's hooks",
  async (id, path, { settings, names }) => {
    const machine = useMachine()
    machine.write(path, JSON.stringify(settings))
    for (const command of ["init", "doctor"])
      expect(await machine.hookline([command, "--source", id])).toMatchObject(told(1, `${names} should be text`))
    machine.write(path, machine.read(path).replace('{"tool":"Bash"}', '"Bash"'))
    await machine.ok("doctor", "--source", id)
  }
)

describe("an agent that works and sends no hooks", () => {
  const work = (machine, minutesFromNow, cwd = machine.project) => {
    const timestamp = new Date(Date.now() + minutesFromNow * 60_000).toISOString()
    const line = { type: "user", uuid: "u", sessionId: "s", timestamp, cwd, message: { role: "user", content: "Hi" } }
    machine.write("home/.claude/projects/p/s.jsonl", ndjson(line))
  }
  const doctor = (machine) => machine.hookline(["doctor", "--source", "claude"])

  it("is named until a hook arrives, and not for older work in a file that changed", async () => {
    const machine = useMachine()
    const { PreToolUse } = await machine.install("claude")
    work(machine, -10)
    expect((await doctor(machine)).status).toBe(0)
    work(machine, 0)
    expect(await doctor(machine)).toMatchObject(told(1, "s.jsonl), after the hooks were installed"))
    await machine.fire(PreToolUse, claudeCall("ls"))
    expect((await doctor(machine)).status).toBe(0)
  })

  it("is named for a project's hooks only by work in that project", async () => {
    const machine = useMachine()
    await machine.install("claude", "--project")
    work(machine, 0, `${machine.project}-other`)
    expect((await doctor(machine)).status).toBe(0)
    work(machine, 0, join(machine.project, "src"))
    expect(await doctor(machine)).toMatchObject(told(1, "it has sent no hook"))
  })
})

describe("settings that outrank Claude Code's managed file", () => {
  const cache = "home/.claude/remote-settings.json"
  const init = (machine, platform = "linux") =>
    machine.ok(
      "init",
      "--system",
      "--source",
      "claude",
      "--root",
      join(machine.root, "package"),
      "--platform",
      platform
    )

  it("prints the hooks to add to server-managed settings, until they are there", async () => {
    const machine = useMachine()
    machine.write(cache, "{}")
    expect(await init(machine)).not.toContain("ignores that file")
    machine.write(cache, '{"model":"opus"}')
    const [, advice] = (await init(machine)).split("claude.ai admin console:\n")
    const toAdd = advice.slice(0, advice.lastIndexOf("}") + 1)
    expect(JSON.parse(toAdd)).toEqual(JSON.parse(machine.read("package/etc/claude-code/managed-settings.json")))
    machine.write(cache, toAdd)
    expect(await init(machine)).not.toContain("ignores that file")
  })

  it.each([
    ["as XML", "<plist><dict><key>model</key><string>opus</string></dict></plist>", true],
    ["in binary", "bplist00\u00d1\u0001\u0002UmodelTopus\b", true],
    ["with no policy", "<plist><dict><key>wslInheritsWindowsSettings</key><true/></dict></plist>", false]
  ])("reads a macOS profile %s", async (_, plist, outranks) => {
    const machine = useMachine()
    machine.write("package/Library/Managed Preferences/com.anthropic.claudecode.plist", plist)
    expect((await init(machine, "darwin")).includes("an MDM profile")).toBe(outranks)
  })

  it("has doctor name server-managed settings that switch the user's hooks off", async () => {
    const machine = useMachine()
    await machine.install("claude")
    machine.write(cache, '{"allowManagedHooksOnly":true}')
    expect(await machine.hookline(["doctor"])).toMatchObject(told(1, "remote-settings.json switches hooks off"))
  })
})
