import { expect, it, onTestFinished, vi } from "vitest"
import * as codex from "../../source-codex/src/notices.ts"
import { noticeOf } from "../../source-copilot/src/notices.ts"
import { makeConversation } from "../src/conversation.ts"
import { agentFailure, codes } from "../src/errors.ts"

const say = (text) => ({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } })
const call = (status, rest) => ({
  sessionUpdate: "tool_call",
  toolCallId: "1",
  kind: "execute",
  title: "make",
  status,
  ...rest
})

/** Gives a way to run turns, each made of updates and cancels, and to see what they record. */
const converse = (runner = {}) => {
  const { fromAgent, fromEditor } = makeConversation({ agent: "demo", runner })
  const params = { sessionId: "s" }
  return (steps, result = {}) => {
    fromEditor({ id: 1, method: "session/prompt", params })
    const events = steps.flatMap((update) =>
      update === "cancel"
        ? fromEditor({ method: "session/cancel", params })
        : fromAgent({ method: "session/update", params: { ...params, update } })
    )
    return [...events, ...fromAgent({ id: 1, result: { stopReason: "end_turn", ...result } })]
  }
}

const outline = (events) =>
  events
    .filter(({ type }) => type !== "tool.requested")
    .map(({ type, text, status, error, tool }) =>
      [tool?.outcome ?? status ?? type, tool?.error ?? error ?? text].filter(Boolean).join(": ")
    )

it("tells an agent's notices from its answers, and takes a last error for the turn's ending", () => {
  const turn = converse({ noticeOf })
  expect(outline(turn([say("Warning: Slow"), say("Error: Retrying"), say("It "), say("works.")]))).toEqual([
    "notification: Slow",
    "notification: Retrying",
    "message: It works.",
    "ok"
  ])
  expect(outline(turn([say("Half"), say("Error: 500 Down")]))).toEqual(["message: Half", "failed: 500 Down"])
  expect(outline(turn([say("Info: Operation cancelled by user")]))).toEqual(["cancelled"])
  expect(outline(converse()([say("Error: mine")]))).toEqual(["message: Error: mine", "ok"])
})

it("takes a cancel for the ending of the turn and of the command that it killed, whatever the agent says", () => {
  const turn = converse()
  expect(outline(turn([call("in_progress"), "cancel", call("completed")]))).toEqual(["cancelled", "cancelled"])
  expect(outline(turn(["cancel", call("completed", { rawOutput: { exitCode: 0 } })]))).toEqual(["ok", "cancelled"])
  expect(outline(turn([call("completed")]))).toEqual(["ok", "ok"])
})

it("dates a message by its first words", () => {
  vi.useFakeTimers({ now: 1000 })
  onTestFinished(() => void vi.useRealTimers())
  const { fromAgent, fromEditor } = makeConversation({ agent: "demo" })
  fromEditor({ id: 1, method: "session/prompt", params: { sessionId: "s" } })
  fromAgent({ method: "session/update", params: { sessionId: "s", update: say("Hi") } })
  vi.setSystemTime(2000)
  expect(fromAgent({ id: 1, result: { stopReason: "end_turn" } }).map(({ time }) => Date.parse(time))).toEqual([
    1000, 2000
  ])
})

it("calls a turn failed that the model cut short", () => {
  expect(outline(converse()([], { stopReason: "refusal" }))).toEqual(["failed: The model refused to go on."])
})

it("reads a call's reason out of its raw output", () => {
  const failed = (code) => outline(converse()([call("failed", { rawOutput: { message: "Because", code } })]))[0]
  expect(["failure", "denied", "rejected"].map(failed)).toEqual([
    "failed: Because",
    "denied: Because",
    "denied: Because"
  ])
})

it("gives each turn its own tokens, where an agent sums them", () => {
  const turn = converse({ sumsUsage: true })
  const outputOf = (outputTokens) => turn([], { usage: { outputTokens } }).at(-1).usage.output
  expect([20, 50, 50, 10].map(outputOf)).toEqual([20, 30, 0, 10])
})

it.each([
  ["Not logged in · Please run /login", true],
  ["Token expired. Use `/login` again.", true],
  ["HTTP 401 Unauthorized", true],
  ['{"message":"Failed\\nInvalid API key"}', true],
  ["ENOENT: no such file, open '/srv/app/login.ts'", false],
  ["GET /login returned 500", false],
  ["Cannot run /login/build.sh", false],
  ["Cannot read C:\\app\\unauthorized\\quota.ts or https://example.com/trust/login", false]
])("advises signing in for %j: %s", (cause, isSignIn) => {
  const { code, message } = agentFailure({ agent: "demo" }, cause)
  expect(code).toBe(isSignIn ? codes.signIn : codes.internal)
  expect(message).toMatch(isSignIn ? /Sign in to it in a terminal\.$/ : /Run it in a terminal to see more\.$/)
})

it("takes the words after a mark of failure for the turn's error, and the model's own for none", () => {
  const turn = converse(codex)
  const mark = { sessionUpdate: "session_info_update", _meta: { codex: { threadStatus: { type: "systemError" } } } }
  expect(outline(turn([mark, say("Overloaded\n\n")]))).toEqual(["other", "failed: Overloaded"])
  expect(outline(turn([say("Warning: Slow\n\n"), { ...say("Warning: mine"), messageId: "m" }]))).toEqual([
    "notification: Warning: Slow",
    "message: Warning: mine",
    "ok"
  ])
})
