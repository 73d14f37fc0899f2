import { expect, it } from "vitest"
import { endOf, noChats, present, turnsOf, withEvent, withHistory, withListing } from "../src/chat/state.ts"

const after = (chats, ...events) =>
  events.reduce((state, [type, said]) => withEvent(state, { type, properties: { sessionID: "s", ...said } }), chats)
const prompt = (id) => ["message.updated", { info: { id, role: "user" } }]
const step = (id, parentID, rest) => ({ id, parentID, role: "assistant", time: {}, ...rest })
const text = (words) => ({ id: "p", messageID: "a", type: "text", text: words })
const busy = ["session.status", { status: { type: "busy" } }]

it("streams text onto fetched history, and lets no older copy undo an event", () => {
  const history = [
    { info: prompt("u")[1].info, parts: [] },
    { info: step("a", "u"), parts: [text("Hel")] }
  ]
  const delta = ["message.part.delta", { messageID: "a", partID: "p", delta: "lo", offset: 3 }]
  const streamed = after(withHistory(noChats, "s", history, []), delta, ["permission.replied", { requestID: "q" }])
  const chats = withListing(withHistory(streamed, "s", history, []), [], [], [{ id: "q" }, { id: "r" }])
  expect(turnsOf(chats, "s")).toMatchObject([{ answer: [{ text: "Hello" }] }])
  expect(present(chats.permissions)).toEqual([{ id: "r" }])
})

it("marks the prompts that wait, and puts each answer under its own prompt", () => {
  const queued = (chats) => turnsOf(chats, "s").map(({ isQueued }) => isQueued)
  const asked = after(noChats, prompt("u"), busy, prompt("v"), prompt("w"))
  const answering = after(
    asked,
    ["message.updated", { info: step("a", "u") }],
    ["message.part.updated", { part: text("") }]
  )
  const answered = after(answering, [
    "message.updated",
    { info: step("a", "u", { time: { completed: 1 }, finish: "stop" }) }
  ])
  expect([asked, answering, answered].map(queued)).toEqual([
    [false, true, true],
    [false, true, true],
    [false, false, true]
  ])
  expect(turnsOf(answered, "s").map(({ answer }) => answer.length)).toEqual([1, 0, 0])
})

it("loses and doubles no text, wherever the history was taken and whenever it arrives", () => {
  const pieces = ["a", "bb", "a", "ccc"]
  const upTo = (count) => pieces.slice(0, count).join("")
  const deltas = pieces.map((delta, nth) => [
    "message.part.delta",
    { messageID: "a", partID: "p", delta, offset: upTo(nth).length }
  ])
  const from = (first) => Array.from({ length: pieces.length + 1 - first }, (_, nth) => first + nth)
  for (const joined of from(0))
    for (const taken of from(joined))
      for (const arrived of from(joined)) {
        const history = [
          { info: prompt("u")[1].info, parts: [] },
          { info: step("a", "u"), parts: [text(upTo(taken))] }
        ]
        const fetched = withHistory(after(noChats, ...deltas.slice(joined, arrived)), "s", history, [])
        expect(turnsOf(after(fetched, ...deltas.slice(arrived)), "s")[0].answer[0].text).toBe("abbaccc")
      }
})

it("takes the output of a command that completed with an exit code as its error", () => {
  const ended = (metadata) =>
    endOf({ status: "completed", metadata, output: "No such file", time: { start: 1, end: 1 } })
  expect(ended({ exitCode: 2 })).toEqual({ outcome: "failed", exitCode: 2, error: "No such file" })
  expect(ended({ exitCode: 0 })).toEqual({ outcome: "ok", exitCode: 0, output: "No such file" })
})
