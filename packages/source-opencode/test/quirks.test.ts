import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { conversationOf, deriveSession } from "@hookline/core"
import { groupBy, sumUsage } from "@hookline/core/derive"
import { envelopeOf, eventsOf, hookFixtures, sessionFixtures } from "@hookline/testkit"
import { expect, it } from "vitest"
import { translator } from "../src/index.ts"

const fixtures = fileURLToPath(new URL("fixtures", import.meta.url))
const translate = (envelope) => eventsOf(translator, envelope)
const deliver = (...payloads) =>
  eventsOf(translator, ...payloads.map((payload, nth) => envelopeOf("opencode", payload, {}, nth)))
const before = (tool, args, known = {}) => ({
  input: { tool },
  output: { args },
  known: { directory: "/shop", ...known }
})
const bus = (type, properties, known) => ({ type, properties: { sessionID: "s", ...properties }, known })

it("counts the tokens that the model served, although OpenCode repeats them", () => {
  const events = sessionFixtures(fixtures, "opencode")[0].envelopes.flatMap(translate)
  const usage = [...groupBy(events, ({ session }) => session).values()].flatMap((all) => deriveSession(all).usage)
  const { usageServed, titleReply } = JSON.parse(readFileSync(`${fixtures}/sessions/tour/expected.json`, "utf8"))
  // OpenCode reports every reply but the first, which wrote the title.
  const replies = [titleReply, ...usage]
  expect({ replies: replies.length, ...sumUsage(replies) }).toMatchObject(usageServed)
})

it("tells the event from the shape of a payload that is piped in", () => {
  const named = hookFixtures(fixtures, "opencode").filter(({ name }) => /^(tool|chat|event)\./.test(name))
  for (const { envelope } of named) expect(translate({ ...envelope, event: undefined })).toEqual(translate(envelope))
})

it.each([
  ["The user rejected permission to use this specific tool call.", "denied"],
  ["The user has specified a rule which prevents you from using this specific tool call.", "denied"],
  ["Tool execution aborted", "cancelled"],
  ["File not found: The user rejected permission", "failed"]
])("ends a call with the error %j as %s", (error, outcome) => {
  const part = { type: "tool", tool: "read", callID: "1", state: { status: "error", error } }
  expect(deliver(bus("message.part.updated", { part }))[0].tool).toMatchObject({ outcome, error })
})

it.each([
  [{ metadata: { exit: null }, output: "terminated after exceeding timeout" }, "failed"],
  [{ metadata: { exit: null }, output: "User aborted the command" }, "cancelled"],
  [{ output: "no metadata" }, "unknown"]
])("ends a shell call without an exit code, %j, as %s", (output, outcome) => {
  expect(deliver({ input: { tool: "bash", args: {} }, output })[0].tool.outcome).toBe(outcome)
})

it("splits an MCP tool's name by the longest configured server", () => {
  const known = { servers: ["my", "my.notes", "apply"] }
  const tools = deliver(
    ...["my_notes_get", "my_get", "apply_patch", "todowrite"].map((name) => before(name, {}, known))
  )
  expect(tools.map(({ tool }) => [tool.kind, tool.server])).toEqual([
    ["mcp", "my.notes"],
    ["mcp", "my"],
    ["edit", undefined],
    ["other", undefined]
  ])
})

it("finds a patch's paths in any form of argument, on Windows too", () => {
  const patchText = "*** Begin Patch\n*** Add File: src/a.ts\n+x\n*** End Patch"
  for (const args of [{ patchText }, JSON.stringify({ patchText }), patchText]) {
    const [{ tool }] = deliver(before("apply_patch", args, { directory: "C:\\shop" }))
    expect(tool.paths).toEqual(["C:\\shop\\src\\a.ts"])
  }
})

it("takes a shell call's own folder and language", () => {
  const [event] = deliver(before("powershell", { command: "dir", workdir: "web" }))
  expect(event).toMatchObject({ cwd: "/shop/web", tool: { kind: "shell", command: "dir", shell: "powershell" } })
  const shellIn = (directory) => deliver(before("bash", { command: "dir" }, { directory }))[0].tool.shell
  expect(["C:\\shop", "/shop"].map(shellIn)).toEqual(["unknown", undefined])
})

it("leaves attached files and added context out of a prompt", () => {
  const parts = [{ type: "text", text: "Fix it" }, { type: "text", text: "file", synthetic: true }, { type: "file" }]
  expect(deliver({ input: {}, output: { parts } })).toMatchObject([{ type: "prompt.submitted", text: "Fix it" }])
})

it("ends each turn once, with how it went", () => {
  const idle = (turn, name) => bus("session.idle", {}, { turn, error: name && { name } })
  const events = deliver(idle("1"), idle("2", "APIError"), idle("2", "APIError"), idle("3", "MessageAbortedError"))
  expect(conversationOf(deriveSession(events)).map(({ status }) => status)).toEqual(["ok", "failed", "cancelled"])
})
