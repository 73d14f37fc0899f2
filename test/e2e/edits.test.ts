// From each agent's own record of an edit to the lines that the page draws.
import { readFileSync } from "node:fs"
import { join } from "node:path"
import * as fc from "effect/FastCheck"
import { describe, expect, it } from "vitest"
import { makeConversation } from "../../packages/acp-bridge/src/conversation.ts"
import { deriveSession, entriesOf } from "../../packages/core/src/index.ts"
import { captureEvents } from "../../packages/core/src/redact.ts"
import { diffsOf } from "../../packages/share/src/diffs.ts"
import * as claude from "../../packages/source-claude/src/index.ts"
import * as codex from "../../packages/source-codex/src/index.ts"
import * as copilot from "../../packages/source-copilot/src/index.ts"
import * as cursor from "../../packages/source-cursor/src/index.ts"
import * as gemini from "../../packages/source-gemini/src/index.ts"
import {
  envelopeOf,
  eventsOf,
  historyOf,
  propertyRuns,
  readHistory,
  readOutput
} from "../../packages/testkit/src/index.ts"
import { repository } from "../support/machine.js"

const fixture = (agent, path) => join(repository, `packages/source-${agent}/test/fixtures`, path)
const hooks = ({ translator }, ...payloads) =>
  eventsOf(translator, ...payloads.map((payload, nth) => envelopeOf(translator.agent, payload, {}, nth)))

/** Each file's name and changed lines. */
const changed = (events, settings = {}) =>
  entriesOf(deriveSession(captureEvents(settings)(events)))
    .flatMap(({ type, tool, changes }) => (type.startsWith("tool.") ? diffsOf(tool, changes) : []))
    .map(({ path, lines, unknown }) => [
      path?.split("/").at(-1),
      ...lines.flatMap(({ sign, text }) => ("+-".includes(sign) ? sign + text : [])),
      ...(unknown ? [`${unknown}?`] : [])
    ])

describe("Claude Code", () => {
  const hunks = (...lists) => lists.map((lines) => ({ oldStart: 1, oldLines: 1, newStart: 1, newLines: 1, lines }))
  const byHook = (tool_name, input, tool_response) =>
    hooks(claude, {
      ...{ hook_event_name: "PostToolUse", session_id: "s", tool_use_id: "t", tool_name },
      ...{ tool_input: { file_path: "/shop/f", ...input }, tool_response }
    })
  const byHistory = (name, input, toolUseResult) => {
    const line = (type, block) => ({ type, uuid: type, sessionId: "s", message: { content: [block] } })
    return historyOf(claude.source.history, "s.jsonl", [
      line("assistant", { type: "tool_use", id: "t", name, input: { file_path: "/shop/f", ...input } }),
      { ...line("user", { type: "tool_result", tool_use_id: "t", content: "Done." }), toolUseResult }
    ])
  }
  const update = { type: "update", content: "new\n", originalFile: "old\n", structuredPatch: hunks(["-old", "+new"]) }
  const replacement = { old_string: "a", new_string: "b" }
  const twice = { structuredPatch: hunks(["-a 1", "+b 1"], ["-a 2", "+b 2"]) }
  const patchFile = "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-y\n"

  it.each([
    ["a Write over a file", "Write", { content: "new\n" }, update, ["-old", "+new"]],
    [
      "a Write that changes nothing",
      "Write",
      { content: "new\n" },
      { ...update, originalFile: "new\n", structuredPatch: [] },
      []
    ],
    ["replace_all", "Edit", { ...replacement, replace_all: true }, twice, ["-a 1", "+b 1", "-a 2", "+b 2"]],
    [
      "a MultiEdit",
      "MultiEdit",
      { edits: [replacement] },
      { edits: [replacement], ...twice },
      ["-a 1", "+b 1", "-a 2", "+b 2"]
    ],
    [
      "a new file that holds a patch",
      "Write",
      { content: patchFile },
      { type: "create", content: patchFile, originalFile: null, structuredPatch: [] },
      ["+--- a/x", "++++ b/x", "+@@ -1 +1 @@", "+-y"]
    ]
  ])("shows %s, by hook and from history", async (_, name, input, response, lines) => {
    for (const events of [byHook(name, input, response), await byHistory(name, input, response)])
      expect(changed(events)).toEqual([["f", ...lines]])
  })

  it("shows no secret, and nothing where only metadata is kept", () => {
    const secret = "DB_PASSWORD=kX9vQ2mTz7LpW4rB"
    const events = byHook("Write", { content: "" }, { ...update, structuredPatch: hunks([`-${secret}`]) })
    expect(changed(events)).toEqual([["f", expect.stringMatching(/^-DB_PASSWORD=(?!kX9)/)]])
    expect(changed(events, { capture: "metadata" })).toEqual([])
  })
})

it("shows Codex's patches from history, also where only its report has them", async () => {
  const { events } = await readHistory(codex.source.history, fixture("codex", "sessions/resumed/history"))
  expect(changed(events)).toEqual([
    ["greeting.txt", "+hello"],
    ["missing.txt", "-a", "+b"],
    ["by-shell.txt", "+x"],
    ["inner.txt", "+x"]
  ])
  const changes = {
    "/shop/a": { type: "update", unified_diff: "@@ -1 +1 @@\n-1\n+2\n", move_path: null },
    "/shop/b": { type: "delete", content: "gone\n" },
    "/shop/c": { type: "add", content: "come\n" },
    "/shop/d": { type: "update", unified_diff: "", move_path: "e" }
  }
  const item = { type: "FileChange", id: "exec-1", changes, status: "completed" }
  const reported = await historyOf(codex.source.history, "rollout-1.jsonl", [
    { type: "session_meta", payload: { id: "s", cwd: "/shop" } },
    { type: "event_msg", payload: { type: "item_completed", item } }
  ])
  expect(changed(reported)).toEqual([["a", "-1", "+2"], ["b", "-gone"], ["c", "+come"], ["d → e"]])
})

it("shows the one line that Cursor added, by stream and by hooks", () => {
  const { events } = readOutput(cursor.source, readFileSync(fixture("cursor", "stream/tools-buffered.ndjson"), "utf8"))
  expect(changed(events)).toEqual([["trees.txt", "+quince"]])
  const [before, after] = ["preToolUse.write", "afterFileEdit"].map((name) =>
    JSON.parse(readFileSync(fixture("cursor", `hooks/${name}.json`), "utf8"))
  )
  expect(changed(hooks(cursor, before, after))).toEqual([["price.ts", "-const RATE = 0.1;", "+const RATE = 0.2;"]])
})

it("shows Copilot's edits from history, and no diff for a file that it only viewed", async () => {
  const { events } = await readHistory(copilot.source.history, fixture("copilot", "history"))
  expect(changed(events)).toEqual([
    ["greeting.txt", "+hello"],
    ["notes.txt", "-beta", "+gamma"]
  ])
})

it("gives each of Gemini CLI's edits its own diff, whichever version of their message ends them", async () => {
  const call = (id, status) => ({
    ...{ id, status, name: "write_file", args: { file_path: "/shop/f", content: id } },
    resultDisplay: status === "success" ? { fileDiff: `--- f\n+++ f\n@@ -1 +1 @@\n-before ${id}\n+${id}\n` } : undefined
  })
  const message = (status) => ({ id: "m", type: "gemini", toolCalls: ["one", "two"].map((id) => call(id, status)) })
  for (const versions of [[message("success")], [message("executing"), message("success")]]) {
    const events = await historyOf(gemini.source.history, "session-1.jsonl", [
      { sessionId: "s", projectHash: "p" },
      ...versions
    ])
    expect(changed(events)).toEqual(["one", "two"].map((id) => ["f", `-before ${id}`, `+${id}`]))
  }
})

it("shows a diff that came over ACP", () => {
  const { fromAgent, fromEditor } = makeConversation({ agent: "any" })
  fromEditor({ id: 1, method: "session/prompt", params: { sessionId: "s", prompt: [] } })
  const content = [{ type: "diff", path: "/shop/f", oldText: "a\nb\n", newText: "a\nc\n" }]
  const events = [
    { sessionUpdate: "tool_call", kind: "edit", status: "in_progress", rawInput: { content: "a\nc\n" }, content },
    { sessionUpdate: "tool_call_update", status: "completed", content: [] }
  ].flatMap((update) =>
    fromAgent({ method: "session/update", params: { sessionId: "s", update: { toolCallId: "t", ...update } } })
  )
  expect(changed(events)).toEqual([["f", "-b", "+c"]])
})

describe("any edit", () => {
  const changedBy = (input, raw) => {
    const [time, tool] = ["2026-01-01T00:00:00.000Z", { name: "t", kind: "edit", paths: ["f"], input }]
    return changed([
      { v: 1, id: "e", type: "tool.finished", agent: "any", via: "hook", time, receivedAt: time, tool, raw }
    ])
  }

  it("keeps every changed line of a reported hunk, also one that looks like a header", () => {
    const line = fc.tuple(fc.constantFrom(..." +-"), fc.constantFrom("a", "", "-- a", "++ b", "@@", "*** Begin Patch"))
    const property = fc.property(fc.array(line, { minLength: 1, maxLength: 30 }), (pairs) => {
      const lines = pairs.map((pair) => pair.join(""))
      const raw = { structuredPatch: [{ oldStart: 1, lines }] }
      expect(changedBy({}, raw)).toEqual([["f", ...lines.filter((text) => text[0] !== " ")]])
    })
    fc.assert(property, propertyRuns)
  })

  it("is read whatever its record holds", () => {
    const key = fc.constantFrom(
      ..."changes diff lines oldStart oldText content type path replace_all toString".split(" ")
    )
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(null, 1, "", "add", "@@ \n+a"),
        fc.array(tie("value"), { maxLength: 3 }),
        fc.dictionary(key, tie("value"))
      )
    }))
    fc.assert(
      fc.property(value, value, (input, raw) => Array.isArray(changedBy(input, raw))),
      propertyRuns
    )
  })
})
