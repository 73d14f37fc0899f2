import { fileURLToPath } from "node:url"
import { envelopeOf, eventsOf, hookFixtures, sessionFixtures, tally } from "@hookline/testkit"
import { expect, it } from "vitest"
import { translator } from "../src/index.ts"

const folder = fileURLToPath(new URL("fixtures", import.meta.url))
const fixtures = hookFixtures(folder, "kiro")
const sample = (name) => fixtures.find((fixture) => fixture.name === name).envelope
const hook = (hook_event_name, tool_name, tool_input, fields = {}, nth = 0) =>
  envelopeOf(
    "kiro",
    { hook_event_name, session_id: "s", cwd: "/home/dev/shop", tool_name, tool_input, ...fields },
    {},
    nth
  )

it.each([
  ["execute_pwsh", { command: "dir" }, { kind: "shell", command: "dir", shell: "powershell" }],
  ["execute_bash", '{"command":"ls"}', { kind: "shell", command: "ls" }],
  ["read_files", { paths: ["a", "/b"] }, { kind: "read", paths: ["/home/dev/shop/a", "/b"] }],
  [
    "fs_read",
    { operations: [{ path: "a" }, null, { image_paths: ["b"] }] },
    { paths: ["/home/dev/shop/a", "/home/dev/shop/b"] }
  ],
  ["delete_file", { targetFile: "a" }, { kind: "delete", paths: ["/home/dev/shop/a"] }],
  ["fs_append", { path: "c:\\a" }, { kind: "edit", paths: ["C:\\a"] }],
  ["mcp_tracker_find", {}, { kind: "mcp", server: "tracker" }],
  ["subagent_reviewer", {}, { kind: "subagent" }],
  ["subagent_response", {}, { kind: "other" }]
])("describes %s", (name, input, tool) => {
  expect(eventsOf(translator, hook("PreToolUse", name, input))[0].tool).toMatchObject(tool)
})

it("places a command in the folder that it names", () => {
  expect(eventsOf(translator, hook("PreToolUse", "execute_bash", { command: "ls", cwd: "app" }))[0].cwd).toBe(
    "/home/dev/shop/app"
  )
})

it.each([
  ["execute_bash", "Exit Code: 1\nstarted in the background", "unknown"],
  ["read_file", "Exit Code: 1", "unknown"],
  ["shell", { items: [{ Json: { exit_status: "signal: 9 (SIGKILL)" } }] }, "failed"],
  ["shell", { items: [{ Json: { exit_status: "exit code: 2" } }] }, "failed"],
  ["@tracker/find", { items: [{ Json: { isError: true, content: [{ text: "No" }] } }] }, "failed"]
])("reads %s's result %j as %s", (name, tool_response, outcome) => {
  expect(eventsOf(translator, hook("PostToolUse", name, { a: 1 }, { tool_response }))[0].tool.outcome).toBe(outcome)
})

it("counts once when V3 runs an agent's hooks as well as the standalone file", () => {
  const { envelopes, expected } = sessionFixtures(folder, "kiro").find(({ name }) => name === "v3")
  const triggers = {
    SessionStart: "agentSpawn",
    UserPromptSubmit: "userPromptSubmit",
    PreToolUse: "preToolUse",
    PostToolUse: "postToolUse",
    Stop: "stop"
  }
  const copies = envelopes
    .map((envelope) => ({ ...envelope, event: triggers[envelope.event], receipt: `${envelope.receipt}-agent` }))
    .filter(({ event }) => event)
  expect(tally(eventsOf(translator, ...envelopes, ...copies))).toEqual({
    ...expected,
    calls: expected.calls.toSorted()
  })
})

it("counts a call once when its result comes without arguments", () => {
  const events = eventsOf(
    translator,
    hook("PreToolUse", "fs_write", { path: "a" }),
    hook("PostToolUse", "fs_write", {}, { tool_response: "Done" }, 1),
    hook("PreToolUse", "@clock/now", {}, {}, 2),
    hook("PostToolUse", "@clock/now", {}, { tool_response: { success: true } }, 3)
  )
  expect(tally(events).calls).toEqual(["@clock/now ok", "fs_write unknown"])
})

it.each([null, "junk", [], { hook_event_name: 3 }, { hook_event_name: "Stop", assistant_response: {} }])(
  "stays silent and exits 0 for %j at a stop, even if told to deny",
  (payload) => {
    const { reply } = translator.reply(envelopeOf("kiro", payload, { event: "Stop" }), { action: "deny" })
    expect(reply).toEqual({ stdout: "", stderr: "", exitCode: 0 })
  }
)

it("does not claim to keep Classic working, or to stop a prompt", () => {
  const classicStop = envelopeOf("kiro", { hook_event_name: "stop", cwd: "/home/dev/shop" })
  expect(translator.reply(classicStop, { action: "pass", keepWorking: "Go" }).applied).toEqual({ action: "pass" })
  expect(translator.reply(sample("v3-UserPromptSubmit"), { action: "deny" }).applied).toEqual({ action: "pass" })
})

it.each(fixtures)("claims $name only when no agent is named", ({ envelope }) => {
  expect(["", "claude", "cursor"].map((agent) => translator.claims({ ...envelope, agent }))).toEqual([
    true,
    false,
    false
  ])
})

it("does not claim other agents' events of the same names", () => {
  const payloads = [
    { hook_event_name: "preToolUse", conversation_id: "c" },
    { hook_event_name: "PreToolUse", session_id: "s" }
  ]
  expect(payloads.map((payload) => translator.claims(envelopeOf("", { ...payload, cwd: "/home/dev/shop" })))).toEqual([
    false,
    false
  ])
})
