import { expect, it } from "vitest"
import * as codex from "../../source-codex/src/notices.ts"
import * as copilot from "../../source-copilot/src/notices.ts"
import { makeAnswer } from "../src/answer.ts"
import { captureMessage } from "../src/capture.ts"
import { aborted, hiddenError } from "../src/endings.ts"
import { makeTranscript } from "../src/transcript.ts"

const say = (text) => ({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } })
const call = (toolCallId, status, rest = {}) => ({
  sessionUpdate: "tool_call",
  toolCallId,
  title: "t",
  status,
  ...rest
})

const answerOf = (runner, updates) => {
  const transcript = makeTranscript([], () => {})
  const answer = makeAnswer({ transcript, prompt: { id: "u", sessionID: "s" }, cwd: "/", mode: "", runner })
  for (const update of updates) answer.update(update)
  const parts = (type) => transcript.messages().flatMap(({ parts }) => parts.filter((part) => part.type === type))
  return {
    ...answer,
    transcript,
    texts: () => parts("text").map(({ text, synthetic }) => (synthetic ? `(${text})` : text)),
    calls: () => parts("tool").map(({ state }) => `${state.metadata.outcome}: ${state.error}`)
  }
}

const answerTo = (...updates) => answerOf(copilot, updates)

it("keeps the place of a denied call that the agent does not announce, until the record names it", () => {
  const printed = (data) => ({ sessionUpdate: "tool_call_update", _meta: { terminal_output_delta: { data } } })
  const answer = answerOf(codex, [
    say("PreToolUse hook blocked the tool call: No.\n\n"),
    call("2", "in_progress", printed("No such ")),
    call("2", "failed", { ...printed("file"), rawOutput: { exit_code: 1 } })
  ])
  expect(answer.calls()).toEqual(["denied: PreToolUse hook blocked the tool call: No.", "failed: No such file"])
  const tool = { id: "1", name: "Bash", kind: "shell", command: "mkdir x", outcome: "denied" }
  answer.heed([{ tool, decision: { applied: "deny", reason: "No." } }])
  expect(answer.calls()).toEqual(["denied: No.", "failed: No such file"])
  expect(answer.transcript.messages()[0].parts[1]).toMatchObject({ callID: "1", state: { title: "mkdir x" } })
})

it("keeps notices apart from answers and from each other, and makes a last error the turn's", () => {
  const answer = answerTo(...["Warning: Slow", "Error: Retrying", "It ", "began", "Error: 500 Down"].map(say))
  const { info } = answer.end({ error: hiddenError({ agent: "demo" }, undefined, answer.lastWord()) })
  expect(answer.texts()).toEqual(["(Slow)", "(Retrying)", "It began"])
  expect(info.error.data.message).toMatch(/^demo failed: 500 Down\./)
})

it("shows such words as the answer where the record says that the turn went well", () => {
  const answer = answerTo(say("Error: mine"))
  const { info } = answer.end({ error: hiddenError({ agent: "demo" }, { status: "ok" }, answer.lastWord()) })
  expect([answer.texts(), info.error]).toEqual([["Error: mine"], undefined])
})

it("ends calls as the record does, with the rule, and keeps the rule when content is not kept", () => {
  const answer = answerTo(
    call("1", "failed", { rawOutput: "PreToolUse:Bash hook error: No." }),
    call("2", "failed", { rawOutput: { message: "Path does not exist" } }),
    call("3", "completed"),
    call("4", "in_progress")
  )
  const decision = { action: "deny", applied: "deny", rule: "r", reason: "No." }
  answer.heed([{ tool: { id: "1", outcome: "denied" }, decision }, { tool: { id: "3", outcome: "cancelled" } }])
  answer.end({ error: aborted })
  expect(answer.calls()).toEqual([
    "denied: No.",
    "failed: Path does not exist",
    "cancelled: The call was stopped.",
    "cancelled: The turn was stopped."
  ])
  const { parts } = captureMessage(answer.transcript.messages()[0], { capture: "metadata" })
  expect(parts[1].state.metadata.decision).toEqual({ action: "deny", applied: "deny", rule: "r" })
})
