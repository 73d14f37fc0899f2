import { toEvent } from "@hookline/core/adapter"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { using } from "../../../test/support/store.ts"

const key = { agent: "one", session: "s" }
const at = (second) => new Date(Date.UTC(2026, 0, 1, 12, 0, second)).toISOString()
const seen = (via, identity, second, observation) =>
  toEvent({ session: "s", time: at(second), ...observation }, { agent: "one", via, identity, receivedAt: at(59) })
const shell = (command, rest = {}) => ({ id: command, name: "run", kind: "shell", command, ...rest })

/** A turn in which two calls overlap, and the first to begin is the last to end. */
const turn = (via, start, merge = {}) =>
  [
    { type: "prompt.submitted", text: "go" },
    { type: "tool.requested", tool: shell("slow") },
    { type: "tool.requested", tool: shell("quick") },
    { type: "tool.finished", tool: shell("quick", { outcome: "ok", output: "apple" }) },
    { type: "tool.finished", tool: shell("slow", { outcome: "failed", error: "pear" }) },
    { type: "message", text: "plum" },
    { type: "turn.ended", status: "ok" }
  ].map((observation, index) => seen(via, `${index}`, start + index, { ...observation, merge }))

const idsIn = (store) =>
  Effect.gen(function* () {
    yield* store.failures.label({ version: 1, load: Effect.succeed(() => ({ pattern: "p", input: "", error: "" })) })
    const hits = yield* Effect.forEach(["pear", "apple", "plum"], (word) => store.search(word))
    return {
      entries: (yield* store.entries(key)).slice(1).map(({ id, turnId }) => [id, turnId]),
      events: (yield* store.conversation(key)).slice(1).map(({ entryId }) => entryId),
      calls: (yield* store.callsPage({})).items.map(({ id }) => id),
      hits: hits.flat().map(({ id }) => id),
      latest: (yield* store.failures.groups({}, [0, 0])).map(({ latest }) => latest.id)
    }
  })

it("gives a thing one id in every query, whatever arrives or is corrected later", () =>
  using(function* (store) {
    const history = turn("history", 20)
    const [prompt, slow, quick, , , message, end] = history.map(({ id }) => id)
    const expected = {
      entries: [prompt, slow, quick, message, end].map((id) => [id, prompt]),
      events: [prompt, slow, quick, quick, slow, message, end],
      calls: [quick, slow],
      hits: [slow, quick, message],
      latest: [slow]
    }
    yield* store.append(history)
    expect(yield* idsIn(store)).toEqual(expected)
    // A more reliable route, whose clock is behind.
    yield* store.append(turn("hook", 10))
    expect(yield* idsIn(store)).toEqual(expected)
    yield* store.append(turn("history", 1, { reader: 2 }))
    yield* store.rebuild
    expect(yield* idsIn(store)).toEqual(expected)
  }))

it("keeps the id of a thing that turns out to be part of another", () =>
  using(function* (store) {
    const tool = shell("ls", { outcome: "ok" })
    const [first, second] = [
      seen("hook", "a", 1, { type: "tool.finished", tool }),
      seen("history", "b", 2, { type: "tool.finished", tool: { ...tool, id: undefined, command: "misread" } })
    ]
    yield* store.append([first, second])
    expect((yield* store.entries(key)).map(({ id }) => id)).toEqual([first.id, second.id])
    yield* store.append([seen("history", "b", 2, { type: "tool.finished", tool, merge: { reader: 2 } })])
    expect(yield* store.entries(key)).toMatchObject([{ id: first.id, eventIds: [first.id, second.id] }])
  }))

it("starts a session no later than its first event", () =>
  using(function* (store) {
    yield* store.append([
      seen("history", "a", 1, { type: "message", text: "Welcome" }),
      seen("history", "b", 9, { type: "prompt.submitted", text: "go" })
    ])
    for (const events of [yield* store.entries(key), yield* store.conversation(key)])
      expect(events[0]).toMatchObject({ type: "session.started", synthetic: true, time: at(1) })
  }))
