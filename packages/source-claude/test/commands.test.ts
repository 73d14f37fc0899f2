import { readOutput, tally } from "@hookline/testkit"
import { describe, expect, it } from "vitest"
import { source } from "../src/index.ts"
import { runner } from "../src/runner.ts"

const init = (session_id) => ({ type: "system", subtype: "init", session_id, uuid: `init ${session_id}` })
const result = { type: "result", subtype: "success", result: "" }
const boundary = { type: "system", subtype: "compact_boundary" }

const noticesIn = (...lines) =>
  lines
    .flatMap(runner.headless.follow())
    .flatMap((step) => (step.type === "text" ? runner.noticeOf(step.text, {}) : []))

describe("Claude Code's own commands", () => {
  it("have one answer, though a compaction prints it again", () => {
    const answer = (uuid, id) => ({
      ...{ type: "assistant", session_id: "a", uuid, local_command_source: "<local-command-stdout>" },
      message: { id, model: "<synthetic>", content: [{ type: "text", text: "Estimated cost: $1" }] }
    })
    const messagesIn = (...lines) =>
      tally(lines.flatMap((line) => readOutput(source, JSON.stringify(line)).events)).messages
    expect(messagesIn(answer("u1", "m1"), answer("u1", "m2"))).toBe(1)
    expect(messagesIn(answer("u1", "m1"), answer("u2", "m2"))).toBe(2)
  })

  it("tell of a cleared context once the new session has begun", () => {
    const reset = { type: "conversation_reset", session_id: "a" }
    expect(noticesIn(reset)).toEqual([])
    expect(noticesIn(reset, init("b"), result, init("b"))).toEqual([
      { text: "Context cleared. The chat goes on in a new session." }
    ])
  })

  it("tell of a compaction, but not of a subagent's", () => {
    expect(noticesIn(init("a"), boundary, result)).toEqual([{ text: "Context compacted." }])
    expect(noticesIn({ ...boundary, parent_tool_use_id: "call" })).toEqual([])
    expect(runner.noticeOf("Context compacted.", {})).toBeUndefined()
  })
})
