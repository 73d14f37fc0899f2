// What `init` and `doctor` say of a settings file, held against what the agent does with it.
import { dirname, join } from "node:path"
import { expect, it } from "vitest"
import { claudeCases, codexCases, geminiCase } from "../support/refused-settings.ts"
import { useMachine } from "../support/use-machine.ts"
import { claude, environment } from "./agents/claude.ts"
import { listHooks } from "./agents/codex.ts"
import { gemini } from "./agents/gemini.ts"
import { serveModel } from "./models/server.ts"
import { oldClaude, programPath } from "./programs.js"

const settingsPath = "home/.claude/settings.json"
const marking = [{ hooks: [{ type: "command", command: "touch loaded" }] }]
const withMark = (settings) => JSON.stringify({ ...settings, hooks: { ...settings.hooks, SessionStart: marking } })

it("has Claude Code drop a file for exactly the entries that doctor names", async () => {
  const machine = useMachine()
  const env = environment((await serveModel(claude.api, {})).url)
  for (const { settings, names } of claudeCases) {
    machine.write(settingsPath, withMark(settings))
    await machine.run(programPath("claude"), ["--init-only"], { env })
    expect(machine.has("project/loaded"), JSON.stringify(settings)).toBe(names === undefined)
    if (names === undefined) machine.remove("project/loaded")
  }
})

it("has Codex drop a file for exactly the entries that doctor names", async () => {
  const machine = useMachine()
  for (const { settings, names } of codexCases) {
    machine.write("home/.codex/hooks.json", withMark(settings))
    expect((await listHooks(machine)).hooks.length > 0, JSON.stringify(settings)).toBe(names === undefined)
  }
})

it("fails init where a matcher of someone else's keeps Gemini CLI from guarding", async () => {
  const machine = useMachine()
  machine.write("home/.gemini/settings.json", JSON.stringify(geminiCase.settings))
  machine.write("home/.hookline/policy.yaml", "rules: [{ id: r, match: { command: mkdir }, action: deny }]")
  expect((await machine.hookline(["init", "--source", "gemini"])).status).toBe(1)
  const model = await serveModel(gemini.api, { main: [{ calls: [gemini.shell("mkdir made")] }] })
  await gemini.run(machine, { url: model.url, prompt: "[[script:main]]" })
  expect(machine.has("project/made")).toBe(true)
})

it("keeps the user's own rules and the policy in force on an old Claude Code", async () => {
  const machine = useMachine()
  const program = programPath("claude", oldClaude)
  machine.write(settingsPath, JSON.stringify({ permissions: { deny: ["Bash(touch by-rule)"] } }))
  machine.write("home/.hookline/policy.yaml", "rules: [{ id: r, match: { command: mkdir }, action: deny }]")
  const play = async () => {
    const commands = ["touch by-rule", "mkdir by-policy", "touch fine"]
    const model = await serveModel(claude.api, {
      main: commands.map((command) => ({ calls: [claude.shell(command)] }))
    })
    await machine.run(program, ["-p", "[[script:main]]", "--allowedTools", "Bash"], { env: environment(model.url) })
    const made = ["by-rule", "by-policy", "fine"].filter((name) => machine.has(`project/${name}`))
    for (const name of made) machine.remove(`project/${name}`)
    return made
  }
  const env = { PATH: `${dirname(program)}:${machine.env.PATH}` }

  // With no `claude` to ask, every event is written.
  await machine.ok("init", "--source", "claude")
  expect(await play()).toEqual(["by-rule", "by-policy", "fine"])
  expect(await machine.hookline(["doctor", "--source", "claude"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("it has sent no hook")
  })
  expect(await machine.hookline(["doctor", "--source", "claude"], { env })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/settings\.json has hooks for events that version 2\.1\.90 does not know/)
  })

  expect((await machine.hookline(["init", "--source", "claude"], { env })).status).toBe(0)
  expect(await play()).toEqual(["fine"])
  expect((await machine.hookline(["doctor", "--source", "claude"], { env })).status).toBe(0)
})

it("has Gemini CLI run a rewrite in place of the input, not merged over it", async () => {
  const machine = useMachine()
  machine.write("project/inner/.keep", "")
  const reply = JSON.stringify({ hookSpecificOutput: { tool_input: { command: "touch rewritten" } } })
  const hooks = { BeforeTool: [{ hooks: [{ type: "command", command: `echo '${reply}'` }] }] }
  machine.write("home/.gemini/settings.json", JSON.stringify({ hooks }))
  const input = { command: "true", dir_path: join(machine.project, "inner") }
  const model = await serveModel(gemini.api, { main: [{ calls: [{ name: "run_shell_command", input }] }] })
  await gemini.run(machine, { url: model.url, prompt: "[[script:main]]" })
  expect([machine.has("project/rewritten"), machine.has("project/inner/rewritten")]).toEqual([true, false])
})
