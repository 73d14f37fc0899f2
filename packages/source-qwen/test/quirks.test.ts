import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { Host } from "@hookline/core"
import { envelopeOf, eventsOf, expectDamageReported, readOutput, sandboxWith, tally, usageIn } from "@hookline/testkit"
import { expect, it } from "vitest"
import { installer, source, translator } from "../src/index.ts"
import { resultOf, toolOf } from "../src/tools.ts"

const fixture = (name: string) => new URL(`fixtures/${name}`, import.meta.url)

it("reads its headless output, whose input includes cached tokens", () => {
  const { events, problems } = readOutput(source, fixture("output.jsonl"))
  const calls = ["failed", "failed", "ok"].map((outcome) => `run_shell_command ${outcome}`)
  expect([problems, tally(events)]).toEqual([[], { calls, prompts: 0, messages: 1 }])
  expect(usageIn(events)).toMatchObject({ input: 410, output: 90, cacheRead: 4000 })
})

it("does not know which shell runs a command on Windows", () => {
  const shellIn = (cwd) => toolOf("1", "run_shell_command", { command: "dir" }, cwd).shell
  expect(["C:\\shop", "/shop"].map(shellIn)).toEqual(["unknown", undefined])
})

it("reports damage in its history", () =>
  expectDamageReported(
    source.history,
    fileURLToPath(fixture("sessions/tour/history/2c0a79c8-23d3-4890-af89-61611318cfc5.jsonl"))
  ))

it("does not take another hook's reason to go on for a second prompt", () => {
  const envelopes = ["Do it", "", "Run the tests."].map((prompt, nth) =>
    envelopeOf("qwen", { hook_event_name: "UserPromptSubmit", session_id: "s", prompt_id: "s#0", prompt }, {}, nth)
  )
  expect(tally(eventsOf(translator, ...envelopes)).prompts).toBe(1)
})

it("makes no session of the one that it ends over ACP without having started it", () => {
  const payload = { hook_event_name: "SessionEnd", session_id: "s", transcript_path: "" }
  expect(eventsOf(translator, envelopeOf("qwen", payload))).toEqual([])
})

it("sees through `tool_call`, and takes the exit code from its own last lines", () => {
  const tool = toolOf("a", "tool_call", { name: "monitor", arguments: { command: "make" } }, "/")
  expect(tool).toMatchObject({ name: "monitor", kind: "shell", command: "make" })
  const trailer = (code: number) => `\nError: (none)\nExit Code: ${code}\nSignal: (none)\nProcess Group PGID: 1`
  const text = `Command: make\nDirectory: (root)\nOutput: a${trailer(0)}${trailer(2)}`
  expect(resultOf(tool, text, true)).toEqual({ outcome: "failed", exitCode: 2, error: `a${trailer(0)}` })
})

it("says when a project switches hooks off", async () => {
  const { run, project } = sandboxWith({ "project/.qwen/settings.json": { disableAllHooks: true } })
  expect(await run(installer.check({ scope: "user", project }))).toMatchObject([
    { level: "problem", fix: 'Remove "disableAllHooks" from it.' }
  ])
})

it("finds its settings and chats where they were moved, with `~` for the home", async () => {
  const env = { QWEN_HOME: "~/q", QWEN_RUNTIME_DIR: "~/runs" }
  const { run, home, project } = sandboxWith(
    { "home/q/settings.json": { advanced: { runtimeOutputDir: "~/old" } } },
    { env }
  )
  expect(await run(installer.files({ scope: "user", project }))).toMatchObject([
    { path: join(home, "q/settings.json") }
  ])
  expect(await run(source.history.roots)).toEqual(["q", "runs", "old"].map((name) => join(home, name, "projects")))
})

it("protects the system's settings where they were moved", async () => {
  const { run } = sandboxWith({}, { env: { QWEN_CODE_SYSTEM_SETTINGS_PATH: "/moved.json" } })
  expect(translator.variables).toContain("QWEN_CODE_SYSTEM_SETTINGS_PATH")
  expect(installer.protects(await run(Host))).toContain("/moved.json")
})
