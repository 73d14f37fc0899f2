import { deriveSession, entriesOf } from "@hookline/core"
import { toEvent } from "@hookline/core/adapter"
import { expect, it, onTestFinished, vi } from "vitest"
import * as codex from "../../source-codex/src/notices.ts"
import { delegates, noticeOf, subagentOf } from "../../source-copilot/src/notices.ts"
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
  entriesOf(deriveSession(events))
    .filter(({ type }) => type !== "tool.requested" && type !== "session.started")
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

const hooked = (observation, time = Date.now()) =>
  toEvent(
    { session: "s", time, ...observation },
    { agent: "demo", via: "hook", receivedAt: new Date().toISOString(), identity: JSON.stringify(observation) }
  )

it("keeps an answer that reads as an error, once a hook says that the turn went well", () => {
  const events = converse({ noticeOf })([say("Error: mine")])
  expect(outline([...events, hooked({ type: "turn.ended", status: "ok" })])).toEqual(["message: Error: mine", "ok"])
})

it("counts a call of no known kind, unless a hook may have reported it under another name", () => {
  const task = call("completed", { toolCallId: "2", kind: "think", title: "Side task" })
  const events = converse()([call("completed"), task])
  const namesIn = (all) => entriesOf(deriveSession(all)).flatMap(({ tool }) => tool?.name ?? [])
  expect(namesIn(events)).toEqual(["execute", "Side task"])
  const seen = hooked({ type: "tool.requested", tool: { name: "task", kind: "subagent" } }, Date.now() + 5)
  expect(namesIn([...events, seen])).toEqual(["execute", "task"])
})

it("keeps a subagent's words and calls apart from its parent's", () => {
  const task = (status, mode) => call(status, { toolCallId: "2", kind: "other", rawInput: { agent_type: "a", mode } })
  const inner = call("completed", { _meta: { "github.com/copilot": { agentId: "a" } } })
  const turn = converse({ delegates, subagentOf })
  const events = turn([task("pending"), inner, say("Inner."), task("completed"), say("Outer.")])
  const ofType = (all, wanted) => all.filter(({ type }) => type === wanted)
  expect(ofType(events, "message").map(({ text }) => text)).toEqual(["Outer."])
  expect(ofType(events, "other").map(({ text }) => text)).toEqual(["Inner."])
  expect(ofType(events, "tool.finished").map(({ subagent }) => subagent)).toEqual(["a", undefined])
  expect(ofType(turn([task("pending", "background"), say("Mine.")]), "message")).toHaveLength(1)
})

it("puts words before their call, though a hook reported the call sooner", () => {
  const asked = hooked({ type: "tool.requested", tool: { id: "1", name: "bash", kind: "shell" } }, Date.now() - 20)
  const events = converse()([say("Starting."), call("completed", { rawOutput: { exitCode: 0 } }), say("Done.")])
  expect(outline([asked, ...events])).toEqual(["message: Starting.", "ok", "message: Done.", "ok"])
})

it("takes a call that was rejected along with another for denied", () => {
  const error = "The user rejected permission to use this specific tool call."
  expect(outline(converse()([call("failed", { rawOutput: { error } })]))).toEqual([`denied: ${error}`, "ok"])
})
