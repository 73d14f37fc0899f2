import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { planInstall, planUninstall } from "@hookline/core"
import { planOn, sandboxWith } from "@hookline/testkit"
import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { installer, translator } from "../src/index.ts"

const agent = { installer, translator }
const fixture = (name) => readFileSync(new URL(`fixtures/settings/${name}.json`, import.meta.url), "utf8")
const agentPath = "home/.kiro/agents/orchard-dev.json"
const settingsPath = "home/.kiro/settings/cli.json"

const machineWith = (files) => {
  const { run, root, project } = sandboxWith(files)
  const site = { scope: "user", project, home: join(root, "hookline"), program: { launcher: "/l" } }
  const apply = (plan) => run(Effect.tap(plan, (changes) => Effect.all(changes.map((change) => change.apply))))
  return {
    install: (name) => apply(planInstall(agent, { ...site, options: { "kiro-agent": name } })),
    uninstall: (home = site.home) => apply(planUninstall(agent, { ...site, home })),
    check: (scope = "user") => run(installer.check({ scope, project })),
    read: (at) => readFileSync(join(root, at), "utf8"),
    write: (at, text) => writeFileSync(join(root, at), text),
    root
  }
}

describe("the standalone file", () => {
  it.each([
    [{ platform: "darwin", home: "/Users/dev" }, "/Users/dev/.kiro/hooks/hookline.json"],
    [{ platform: "win32", home: "C:\\Users\\dev" }, "C:\\Users\\dev\\.kiro\\hooks\\hookline.json"],
    [{ env: { KIRO_HOME: "/elsewhere" } }, "/elsewhere/hooks/hookline.json"]
  ])("is the only edit for %j", async (facts, path) => {
    expect((await planOn(agent, facts)).map(({ file }) => file.path)).toEqual([path])
  })

  it("has no matcher, seconds beside the action, and on Windows a stop that cannot exit 1", async () => {
    const [{ content }] = await planOn(agent, { platform: "win32", home: "C:\\dev" })
    const { version, hooks } = JSON.parse(content)
    const entry = (name) => hooks.find(({ trigger }) => trigger === name)
    const command =
      'C:"/node.exe" "C:/hookline.cjs" hook kiro --event PreToolUse --managed-by=hookline ; exit $LASTEXITCODE'
    expect([version, entry("PreToolUse")]).toEqual([
      "v1",
      { name: "hookline-PreToolUse", trigger: "PreToolUse", action: { type: "command", command }, timeout: 15 }
    ])
    expect(entry("Stop").action.command).toMatch(
      /^powershell -NoProfile -NonInteractive -Command "if [^"$]+; exit 0 }"$/
    )
  })

  it("leaves the user's own hooks, settings and agents alone", async () => {
    const files = {
      "home/.kiro/hooks/mine.json": fixture("v3-standalone-hooks"),
      [settingsPath]: fixture("cli-settings"),
      [agentPath]: fixture("v2-agent")
    }
    const machine = machineWith(files)
    for (const step of [machine.install, machine.uninstall]) {
      expect(await step()).toHaveLength(1)
      expect(Object.keys(files).map(machine.read)).toEqual(Object.values(files))
    }
  })
})

describe("a named agent", () => {
  it("gets flat entries in milliseconds, and no new top-level key", async () => {
    const machine = machineWith({ [agentPath]: fixture("v2-agent") })
    await machine.install("orchard-dev")
    const edited = JSON.parse(machine.read(agentPath))
    expect(Object.keys(edited)).toEqual(Object.keys(JSON.parse(fixture("v2-agent"))))
    expect(edited.hooks.preToolUse[1]).toEqual({
      command: expect.stringContaining(" kiro preToolUse "),
      timeout_ms: 15_000
    })
  })

  it("loses only hookline's entries after Kiro has upgraded it, even to a hookline with no backup", async () => {
    const machine = machineWith({ [agentPath]: fixture("v2-agent") })
    await machine.install("orchard-dev")
    const theirs = JSON.parse(fixture("agent-array-hooks"))
    const ours = Object.entries(JSON.parse(machine.read(agentPath)).hooks).map(([trigger, entries]) => ({
      name: `${trigger}-1`,
      trigger,
      action: { type: "command", command: entries.at(-1).command },
      timeout: 15
    }))
    for (const home of [join(machine.root, "another"), undefined]) {
      machine.write(agentPath, JSON.stringify({ ...theirs, hooks: [...ours, ...theirs.hooks] }, null, 2))
      expect((await machine.install("orchard-dev")).filter(({ path }) => path.includes("agents"))).toEqual([])
      await machine.uninstall(home)
      expect(JSON.parse(machine.read(agentPath))).toEqual(theirs)
    }
  })

  it.each([
    ["missing", /missing\.json does not exist.*kiro-cli agent create missing --from kiro_default/],
    ["kiro_default", /built-in agent cannot be given hooks/],
    ["../settings/cli", /takes the name of an agent/]
  ])("is refused when it is %s", async (name, message) => {
    await expect(machineWith({ [settingsPath]: {} }).install(name)).rejects.toThrow(message)
  })
})

describe("check", () => {
  const v2 = { [settingsPath]: fixture("cli-settings"), [agentPath]: fixture("v2-agent") }

  it("finds a problem while the CLI is set to V2 and its agent has no hooks", async () => {
    const machine = machineWith(v2)
    await machine.install()
    expect(await machine.check()).toMatchObject([
      { level: "problem", fix: "Run `hookline init --source kiro --kiro-agent orchard-dev`." }
    ])
    await machine.install("orchard-dev")
    expect(await machine.check()).toEqual([])
  })

  it("notices a project's agent that hides the user's", async () => {
    const machine = machineWith({ ...v2, "project/.kiro/agents/orchard-dev.json": {} })
    await machine.install("orchard-dev")
    expect(await machine.check()).toMatchObject([
      { fix: expect.stringContaining("--kiro-agent orchard-dev --project") }
    ])
  })

  it("only notes headless runs and a project's trust by default", async () => {
    expect(await machineWith({}).check("project")).toMatchObject([
      { level: "note", message: expect.stringContaining("Headless") },
      { level: "note", message: expect.stringContaining("trust") }
    ])
  })

  it("finds a hook that was switched off", async () => {
    const hooks = [{ trigger: "Stop" }, { trigger: "PreToolUse", enabled: false }]
    const machine = machineWith({
      [settingsPath]: { "chat.agentEngine": "v3" },
      "home/.kiro/hooks/hookline.json": { hooks }
    })
    expect(await machine.check()).toMatchObject([{ level: "problem", message: expect.stringContaining("PreToolUse") }])
  })
})
