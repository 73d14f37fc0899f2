import { describe, expect, it } from "vitest"
import { seeded } from "../../../test/support/seeded.js"
import { conversationOf, deriveSession, entriesOf } from "../src/index.ts"
import { finished, observed, requested, shell } from "./events.ts"

const prompt = (text, via = "hook", rest = {}) => observed({ type: "prompt.submitted", text, ...rest }, via)
const said = (text, via = "hook") => observed({ type: "message", text }, via)
const ended = (status, via = "hook", rest = {}) => observed({ type: "turn.ended", status, ...rest }, via)
const result = (status, key) => ended(status, "stream", { merge: { key, revision: 1 } })

const entries = (...events) => entriesOf(deriveSession(events)).filter(({ type }) => type !== "session.started")
const outline = (...events) =>
  entries(...events).map(({ text, status, tool }) => text ?? status ?? `${tool.command} ${tool.outcome}`)

describe("a turn's ending", () => {
  it("stays with its turn, though routes differ in how many they report", () => {
    const events = [
      ...[prompt("one"), said("1", "stream"), ended("ok"), result("ok", "a")],
      // A stop fires no hook, and the output has both a note of it and a result.
      ...[prompt("two"), ended("cancelled", "stream"), result("cancelled", "b")],
      ...[prompt("three"), result("failed", "c"), ended("failed", "hook", { error: "Overloaded" })],
      ...[prompt("four"), said("4", "stream"), ended("ok"), result("ok", "d")]
    ]
    expect(outline(...events)).toEqual(["one", "1", "ok", "two", "cancelled", "three", "failed", "four", "4", "ok"])
    const ofType = (wanted) => entries(...events).filter(({ type }) => type === wanted)
    expect(ofType("turn.ended").map(({ turnId }) => turnId)).toEqual(ofType("prompt.submitted").map(({ id }) => id))
    expect(outline(...events.toReversed())).toEqual(outline(...events))
  })

  it("moves up no turn where one route misses it", () => {
    const both = (text) => [prompt(text, "acp"), prompt(text, "history")]
    expect(
      outline(...both("one"), ended("ok", "acp"), ...both("two"), ended("failed", "history"), ended("failed", "acp"))
    ).toEqual(["one", "ok", "two", "failed"])
  })

  it("goes by the turn that it names, when it comes after the next prompt", () => {
    const [one, two] = [prompt("one", "hook", { turn: "1" }), prompt("two", "hook", { turn: "2" })]
    const all = entries(one, two, ended("failed", "hook", { turn: "1" }), ended("ok", "hook", { turn: "2" }))
    expect(all.slice(2).map(({ status, turnId }) => [status, turnId])).toEqual([
      ["failed", one.id],
      ["ok", two.id]
    ])
  })

  it("goes by its own route's order, when a hook is late or output is read afterwards", () => {
    const late = [prompt("one", "acp"), prompt("one"), ended("failed", "acp"), prompt("two", "acp"), ended("failed")]
    expect(outline(...late, prompt("two"), ended("ok"))).toEqual(["one", "failed", "two", "ok"])
    const live = [prompt("one"), said("1"), ended("ok"), prompt("two"), ended("failed"), prompt("three"), ended("ok")]
    const read = [said("1", "stream"), result("ok", "a"), result("failed", "b"), result("ok", "c")]
    expect(outline(...live, ...read)).toEqual(["one", "1", "ok", "two", "failed", "three", "ok"])
  })

  it("keeps its id as more routes report it, and follows the last words", () => {
    const first = [prompt("go"), prompt("go", "acp"), ended("ok")]
    const all = [...first, said("Done", "acp"), ended("ok", "acp")]
    expect(outline(...all)).toEqual(["go", "Done", "ok"])
    expect(entries(...all).at(-1).id).toBe(entries(...first).at(-1).id)
  })

  it("is the worst that any route knows, and a guess only where none knows", () => {
    const turn = (...endings) => entries(prompt("go", "hook", { time: 1 }), ...endings).slice(1)
    const guess = () => ended("failed", "acp", { error: "Maybe", synthetic: true, merge: { revision: 0 } })
    expect(turn(ended("ok"), ended("failed", "history", { error: "No" }))).toMatchObject([{ error: "No" }])
    expect(turn(ended("failed"), ended("cancelled", "acp"))).toMatchObject([{ status: "cancelled" }])
    expect(turn(guess())).toMatchObject([{ status: "failed", error: "Maybe" }])
    expect(turn(ended("ok"), guess()).map(({ status, error }) => [status, error])).toEqual([["ok", undefined]])
  })

  it("is one for a turn that a hook kept going, and another where the agent woke up by itself", () => {
    const stop = (text, rest = {}) => [
      said(text, "history"),
      said(text),
      ended("ok", "history"),
      ended("ok", "hook", rest)
    ]
    expect(outline(prompt("go"), ...stop("a"), ...stop("b", { continued: true }))).toEqual(["go", "a", "b", "ok"])
    const woken = [prompt("go"), ...stop("a"), ...stop("b")]
    expect(outline(...woken)).toEqual(["go", "a", "ok", "b", "ok"])
    expect(new Set(entries(...woken).map(({ turnId }) => turnId)).size).toBe(2)
  })

  it("is one for each result of a session that shows no prompts", () => {
    expect(outline(result("failed", "a"), result("failed", "b"), said("c", "stream"), result("ok", "c"))).toEqual([
      "failed",
      "failed",
      "c",
      "ok"
    ])
  })

  it("is another where it names another turn, though no work was seen", () => {
    const events = [
      prompt("go", "history", { turn: "1" }),
      ...["1", "2"].map((turn) => ended("ok", "history", { turn }))
    ]
    expect(outline(...events)).toEqual(["go", "ok", "ok"])
  })

  it("says what became of an open call, whichever route ended it first", () => {
    const events = [prompt("go"), requested(shell("sleep")), observed({ type: "session.ended", text: "bye" })]
    const stopped = ended("cancelled", "acp", { merge: { presumed: "cancelled" } })
    expect(outline(...events, stopped)).toEqual(["go", "sleep cancelled", "bye", "cancelled"])
  })

  it("is right for every turn, whichever reports are missing", () => {
    const random = seeded(7)
    for (let round = 0; round < 200; round++) {
      const statuses = Array.from({ length: 1 + random(6) }, () => ["ok", "failed", "cancelled"][random(3)])
      const events = statuses.flatMap((status, nth) => [
        ...["acp", "hook", "history"].map((via) => prompt(`prompt ${nth}`, via)),
        ...(random(2) ? ["stream", "history"].map((via) => said(`reply ${nth}`, via)) : []),
        ...["hook", "history"].flatMap((via) => Array.from({ length: random(3) }, () => ended(status, via))),
        result(status, `run ${nth}`)
      ])
      expect(outline(...events).filter((line) => !line.startsWith("reply"))).toEqual(
        statuses.flatMap((status, nth) => [`prompt ${nth}`, status])
      )
    }
  })
})

describe("a request for permission", () => {
  const asked = (tool, via = "hook") => observed({ type: "permission.requested", tool }, via)

  it("is part of its call, with or without an id, and even when it comes last", () => {
    const [one, two] = [shell("make", { id: "1" }), shell("make", { id: "2" })]
    const events = [
      ...[requested(one), asked(shell("make")), asked(one, "acp"), finished(one, "ok")],
      ...[requested(two), finished(two, "denied"), asked(shell("make"))]
    ]
    expect(outline(...events)).toEqual(["make ok", "make denied"])
    const questions = conversationOf(deriveSession(events)).filter(({ type }) => type === "permission.requested")
    expect(questions.map(({ entryId }) => entryId)).toEqual(entries(...events).map(({ id }) => id))
  })

  it("brings its call the decision about it", () => {
    const [request, question] = [requested(shell("rm x", { id: "1" })), asked(shell("rm x"))]
    const decision = { request: question.id, action: "deny", applied: "deny", rule: "keep" }
    expect(
      entries(request, question, observed({ type: "decision.made", tool: question.tool, decision }))
    ).toMatchObject([{ id: request.id, tool: { outcome: "denied" }, decision: { rule: "keep" } }])
  })
})

it("ends a denied call at its denial, though the agent notes that after its next call", () => {
  const [one, two] = [shell("mkdir a", { id: "1" }), shell("ls", { id: "2" })]
  const request = requested(one)
  const denial = observed({ type: "decision.made", decision: { request: request.id, action: "deny", applied: "deny" } })
  const events = [request, denial, requested(two), finished(two, "ok"), finished(one, "denied", "history")]
  const ends = conversationOf(deriveSession(events)).filter(({ type }) => type === "tool.finished")
  expect(ends.map(({ tool }) => tool.command)).toEqual(["mkdir a", "ls"])
})
