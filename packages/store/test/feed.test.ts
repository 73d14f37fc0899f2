import { expect, it } from "vitest"
import { using } from "../../../test/support/store.ts"
import { finished, observed, requested, shell } from "../../core/test/events.ts"

const outline = ({ sessions }) =>
  sessions.flatMap(({ entries }) =>
    entries.map(({ text, tool, type }) => text ?? (tool ? `${tool.command} ${tool.outcome}` : type))
  )

it("gives each call once with its content, and then only what has changed", () =>
  using(function* (store) {
    const [make, wait] = [shell("make", { id: "1" }), shell("wait", { id: "2" })]
    const events = [observed({ type: "prompt.submitted", text: "go" }), requested(make), requested(wait)]
    yield* store.append([...events, requested(make, "acp")])
    const first = yield* store.feed({})
    expect([outline(first), first.isWhole]).toEqual([["go", "make undefined", "wait undefined"], true])

    yield* store.append([finished(make, "ok"), observed({ type: "turn.ended" })])
    const second = yield* store.feed({}, first.place)
    expect([outline(second), second.isWhole]).toEqual([["make ok", "wait unknown", "turn.ended"], false])
    expect(second.sessions[0].ids.slice(0, 3)).toEqual(events.map(({ id }) => id))
    expect((yield* store.feed({}, second.place)).sessions).toEqual([])
    expect((yield* store.feed({}, second.place + 1000)).isWhole).toBe(true)
  }))

it("selects by the outcome that core derives, and takes back a call that no longer has it", () =>
  using(function* (store) {
    const tool = shell("mkdir x", { id: "1" })
    const request = requested(tool)
    yield* store.append([request, finished(tool, "failed")])
    const before = yield* store.feed({ outcome: "failed" })
    expect(outline(before)).toEqual(["mkdir x failed"])

    const decision = { request: request.id, action: "deny", applied: "deny", rule: "r" }
    yield* store.append([observed({ type: "decision.made", tool, decision })])
    expect((yield* store.feed({ outcome: "failed" }, before.place)).sessions).toMatchObject([{ ids: [] }])
    for (const after of [before.place, undefined])
      expect(outline(yield* store.feed({ outcome: "denied" }, after))).toEqual(["mkdir x denied"])
  }))

it("leaves out imported history, but not history that is watched, and names every agent", () =>
  using(function* (store) {
    const read = (text, rest) => observed({ type: "message", text, ...rest }, "history")
    const old = { ...read("imported", { session: "old", time: "2000-01-01T00:00:00Z" }), agent: "other" }
    yield* store.append([old, read("watched")])
    expect(outline(yield* store.feed({}))).toEqual(["watched"])
    expect(outline(yield* store.feed({}, 0))).toEqual(["watched"])
    expect((yield* store.feed({ agent: "test" })).agents).toEqual(["other", "test"])
  }))

it("reaches back 300 entries over all sessions", () =>
  using(function* (store) {
    const note = (_, nth) => observed({ type: "notification", text: `${nth}`, session: `s${nth % 3}` })
    yield* store.append(Array.from({ length: 400 }, note))
    const numbers = outline(yield* store.feed({})).map(Number)
    expect([numbers.length, Math.min(...numbers)]).toEqual([300, 100])
  }))
