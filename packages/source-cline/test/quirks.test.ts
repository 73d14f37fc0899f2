import { readdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { Host } from "@hookline/core"
import {
  envelopeOf,
  eventsOf,
  expectCountedOnce,
  makeSandbox,
  readHistory,
  readOutput,
  sandboxWith,
  sessionFixtures,
  tally
} from "@hookline/testkit"
import { expect, it } from "vitest"
import { installer, source, translator } from "../src/index.ts"

const fixtures = fileURLToPath(new URL("fixtures", import.meta.url))
const [{ envelopes, expected }] = sessionFixtures(fixtures, "cline")
const [session] = readdirSync(join(fixtures, "history"))
const output = new URL("fixtures/output.jsonl", import.meta.url)

// Cline refuses a call to an unknown tool before any hook.
const truth = { ...expected, calls: [...expected.calls, "no_such_tool failed"], usage: expected.usageServed }
const withoutHooks = { ...truth, calls: truth.calls.map((call) => call.replace("denied", "failed")) }
const fromHistory = async () => (await readHistory(source.history, join(fixtures, "history"))).events
const fromOutput = () => readOutput(source, output, { session }).events

const request = (toolName, input) =>
  envelopeOf("cline", { hook: "beforeTool", toolName, input, known: { cwd: "/shop" } })
const toolsIn = (name, input) => eventsOf(translator, request(name, input)).map(({ tool }) => tool)

it("counts a session once from its hooks, its output and its history", () =>
  expectCountedOnce({ hooks: eventsOf(translator, ...envelopes), repeatable: [fromOutput, fromHistory] }, truth))

it("has all but the reasoning tokens from history alone, and never the vendor's prompt", async () => {
  // Each of the twelve replies had five.
  const usage = { ...truth.usage, output: truth.usage.output - 12 * 5 }
  await expectCountedOnce({ hooks: [], repeatable: [fromHistory] }, { ...withoutHooks, usage })
  const batch = await readHistory(source.history, join(fixtures, "history"))
  expect(batch).toMatchObject({ skipped: [], unknown: [] })
  expect(JSON.stringify(batch)).not.toContain("the vendor's text")
})

it("has all but the prompt from the output alone, which it refuses without a session", async () => {
  await expectCountedOnce({ hooks: [], repeatable: [fromOutput] }, { ...withoutHooks, prompts: 0 })
  const { events, problems } = readOutput(source, output)
  expect([events, problems[0]]).toEqual([[], expect.stringContaining("--session")])
})

it("reads on in a file that was written anew, and names one that is damaged or of another layout", async () => {
  const { root } = makeSandbox()
  const path = join(root, "s.messages.json")
  const read = (value, checkpoint?) => {
    writeFileSync(path, typeof value === "string" ? value : `\uFEFF${JSON.stringify(value)}`)
    return readHistory(source.history, path, checkpoint)
  }
  const said = (id, text) => ({ id, role: "user", ts: 1, content: [{ type: "text", text }] })
  const first = await read({ sessionId: "s", messages: [said("a", "One")] })
  const messages = [
    said("a", "One"),
    said("b", "[SYSTEM] Go on."),
    said("c", "Two"),
    { role: "user", content: [{ type: "x" }] }
  ]
  const second = await read({ sessionId: "s", messages }, first.checkpoint)
  expect([tally(second.events).prompts, second.unknown]).toEqual([1, [{ kind: "content/x", count: 1 }]])
  await expect(read('{"sessionId":"s","mess')).rejects.toThrow(path)
  await expect(read({ novel: true })).rejects.toThrow("it has no messages")
})

it.each([
  [{ commands: "ls -l" }],
  [{ commands: '["ls -l"]' }],
  [{ command: "ls -l" }],
  [{ cmd: "ls -l" }],
  [{ command: "ls", args: ["-l"] }],
  [{ commands: [{ command: "ls", args: ["-l"] }] }],
  [[{ command: "ls", args: ["-l"] }]],
  [["ls -l"]],
  ["ls -l"]
])("finds the command in %j", (input) => expect(toolsIn("run_commands", input)).toMatchObject([{ command: "ls -l" }]))

it.each([
  [{ files: [{ path: ".env" }] }],
  [{ files: [".env"] }],
  [{ files: { file_path: ".env" } }],
  [{ paths: [".env"] }],
  [{ file_paths: [".env"] }],
  [[{ filePath: ".env" }]],
  [".env"]
])("finds the file in %j", (input) => expect(toolsIn("read_files", input)).toMatchObject([{ paths: ["/shop/.env"] }]))

it("judges each command by itself, and does not rewrite one of several", () => {
  const commands = ["cd /tmp; cat <<EOF", "python main.py"]
  expect(toolsIn("run_commands", { commands }).map(({ command }) => command)).toEqual(commands)
  const { applied } = translator.reply(request("run_commands", { commands }), {
    action: "pass",
    input: { commands: ["python3 main.py"] }
  })
  expect(applied).toMatchObject({ action: "deny", reason: expect.stringContaining("python3 main.py") })
})

it("says when its plugin is turned off, and that the editor extension is not covered", async () => {
  const { run, home, project } = sandboxWith({
    "home/.vscode/extensions/saoudrizwan.claude-dev-3.80.0/package.json": {}
  })
  const check = () => run(installer.check({ scope: "user", project }))
  expect(await check()).toMatchObject([{ level: "note" }])
  const settings = join(home, "settings.json")
  writeFileSync(settings, JSON.stringify({ disabledPlugins: [join(home, ".cline/plugins/hookline.js")] }))
  const moved = makeSandbox({ home, env: { CLINE_GLOBAL_SETTINGS_PATH: settings } })
  expect(await moved.run(installer.check({ scope: "user", project }))).toMatchObject([{ level: "problem" }, {}])
})

it("protects the file that can turn its plugin off, with only the variables that a hook passes on", async () => {
  const all = Object.entries({ CLINE_GLOBAL_SETTINGS_PATH: "/moved.json" })
  const env = Object.fromEntries(all.filter(([name]) => translator.variables.includes(name)))
  expect(installer.protects(await makeSandbox({ env }).run(Host))).toContain("/moved.json")
})
