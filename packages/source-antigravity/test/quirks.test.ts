import { fileURLToPath } from "node:url"
import {
  envelopeOf,
  eventsOf,
  expectCountedOnce,
  historyOf,
  planOn,
  readHistory,
  readOutput,
  sandboxWith,
  sessionFixtures,
  tally
} from "@hookline/testkit"
import { expect, it } from "vitest"
import { installer, source, translator } from "../src/index.ts"

const fixtures = fileURLToPath(new URL("fixtures", import.meta.url))
const [{ envelopes, history }] = sessionFixtures(fixtures, "antigravity")
const transcript = "brain/c1/.system_generated/logs/transcript_full.jsonl"

const callOf = (name, args) =>
  eventsOf(translator, envelopeOf("antigravity", { toolCall: { name, args }, workspacePaths: ["/shop"] }))[0]

it("counts a session once from its hooks, its output and its history", () =>
  expectCountedOnce(
    {
      hooks: eventsOf(translator, ...envelopes),
      repeatable: [
        () => readOutput(source, new URL("fixtures/output.jsonl", import.meta.url)).events,
        async () => (await readHistory(source.history, history.folder)).events
      ]
    },
    { prompts: 1, ...history }
  ))

it("has the calls and the text from the output alone", () => {
  const { events, problems } = readOutput(source, new URL("fixtures/output.jsonl", import.meta.url))
  expect([tally(events), problems]).toEqual([
    { calls: ["read_file failed", "run_command unknown"], prompts: 0, messages: 1 },
    []
  ])
  expect(events.find(({ type }) => type === "message").text).toBe("Done.")
})

it.each([
  ["write_to_file", { TargetFile: "a.ts", CodeContent: "" }, { kind: "edit", paths: ["/shop/a.ts"] }],
  ["edit_file", { file_path: "a.ts" }, { kind: "edit", paths: ["/shop/a.ts"] }],
  ["grep_search", { SearchPath: "/etc", Query: "x" }, { kind: "search", paths: ["/etc"] }],
  ["call_mcp_tool", { ServerName: "db", ToolName: "drop" }, { kind: "mcp", server: "db", name: "mcp__db__drop" }]
])("reads %s", (name, args, tool) => expect(callOf(name, args).tool).toMatchObject(tool))

it("runs a command in the folder that it names", () =>
  expect(callOf("run_command", { CommandLine: "ls", Cwd: "src" }).cwd).toBe("/shop/src"))

it("counts a prompt once when its turn goes on after work in the background", () => {
  const again = { ...envelopes[0], receipt: "later", payload: { ...envelopes[0].payload, initialNumSteps: 7 } }
  expect(tally(eventsOf(translator, ...envelopes, again)).prompts).toBe(1)
})

it("pairs results with calls in order, past what the system says, and keeps a call that got none", async () => {
  const run = (CommandLine) => ({ name: "run_command", args: { CommandLine } })
  const steps = [
    { source: "MODEL", type: "PLANNER_RESPONSE", tool_calls: ["a", "b", "c"].map(run) },
    { source: "MODEL", type: "RUN_COMMAND", content: "The command failed with exit code: 2\nOutput:\nno" },
    { source: "SYSTEM", type: "EPHEMERAL_MESSAGE", content: "A reminder" },
    { source: "MODEL", type: "GENERIC", content: "Output:\nThe command exited with code 0." },
    { source: "USER_EXPLICIT", type: "USER_INPUT", content: "<USER_REQUEST>\nStop\n</USER_REQUEST>" }
  ]
  const events = await historyOf(
    source.history,
    transcript,
    steps.map((step, step_index) => ({ step_index, ...step }))
  )
  expect(events.flatMap(({ tool }) => (tool?.outcome ? [[tool.id, tool.command, tool.outcome]] : []))).toEqual([
    ["step-1", "a", "failed"],
    ["step-3", "b", "unknown"]
  ])
  expect(tally(events)).toMatchObject({ calls: { length: 3 }, prompts: 1 })
})

it("reports damage and steps of an unknown type", async () => {
  const { root } = sandboxWith({ [transcript]: '{"step_index":0,"type":"HOLOGRAM"}\n{"torn\n' })
  expect(await readHistory(source.history, root)).toMatchObject({
    unknown: [{ kind: "HOLOGRAM", count: 1 }],
    skipped: { length: 1 }
  })
})

it("refuses to install on Windows, where a quoted path would deny every call", () =>
  expect(planOn({ installer, translator }, { platform: "win32" })).rejects.toThrow("denies every call"))

it("says when its hooks are turned off", async () => {
  const { run, project } = sandboxWith({ "home/.gemini/config/hooks.json": { hookline: { enabled: false } } })
  expect(await run(installer.check({ scope: "user", project }))).toMatchObject([{ level: "problem" }])
})
