import { expect, it } from "vitest"
import { using } from "../../../test/support/store.ts"

let clock = 0
/** Each is later than the one before, so the order of arrival never explains a result. */
const event = (id, session, rest) => {
  const time = new Date(Date.UTC(2026, 0, 1) + clock++ * 20_000).toISOString()
  return { v: 1, id, agent: "one", via: "hook", session, time, receivedAt: time, ...rest }
}
const prompt = (id, session, text) => event(id, session, { type: "prompt.submitted", text })
const reply = (id, session, text) => event(id, session, { type: "message", text })
const named = (session, title) => event(`${session} ${title}`, session, { type: "other", title })
const call = (id, session, command, output, kind = "shell") => {
  const tool = { id, name: "sh", kind, command }
  return [
    event(id, session, { type: "tool.requested", tool }),
    event(`${id}-result`, session, { type: "tool.finished", tool: { ...tool, output, outcome: "ok" } })
  ]
}
const ids = (hits) => hits.map(({ id }) => id)
const filler = "and so on ".repeat(400)

it("ranks prompts, replies, input and output in that order, and keeps one type", () =>
  using(function* (store) {
    const asked = prompt("other", "e", "Hello")
    const decision = { request: asked.id, action: "deny", applied: "deny", reason: `No rate limit. ${filler}` }
    yield* store.append([
      prompt("prompt", "a", `Limit the rate ${filler}`),
      reply("reply", "b", "The limit is a rate"),
      ...call("input", "c", "grep rate limit", "rate limit"),
      asked,
      event("decision", "e", { type: "decision.made", decision }),
      call("unrequested", "d", "echo the limit of a rate", "done")[1],
      ...call("output", "d", "curl", "rate limit")
    ])
    const found = function* (filter) {
      return ids(yield* store.search("rate limit", filter)).join(" ")
    }
    expect(yield* found({})).toBe("prompt reply input decision unrequested-result output")
    expect(yield* found({ type: "prompt" })).toBe("prompt")
    expect(yield* found({ type: "message" })).toBe("reply")
    expect(yield* found({ type: "call" })).toBe("input unrequested-result output")
    expect(yield* found({ type: "decision" })).toBe("decision")
    expect(yield* found({ type: "prompt", kind: "shell" })).toBe("")
  }))

it("prefers words that are close, whole and much of a text, and takes phrases", () =>
  using(function* (store) {
    yield* store.append([
      reply("row", "a", "A rate limit"),
      reply("start", "b", "A rate limiter"),
      reply("near", "c", "Limit the rate"),
      reply("far", "d", `Rate ${filler} limit`),
      ...call("lines", "e", "cat", "    11\tlet\n    12\trate\n    13\tlimit\n404: gone", "read")
    ])
    expect(ids(yield* store.search("rate limit"))).toEqual(["row", "start", "near", "far", "lines"])
    expect(ids(yield* store.search("“rate limit”"))).toEqual(["row", "start", "lines"])
    expect(ids(yield* store.search('"rate limit" "limit"'))).toEqual(["row", "lines"])
    expect(ids(yield* store.search("404"))).toEqual(["lines"])
  }))

it("finds a session by its present title, before those that only mention the words", () =>
  using(function* (store) {
    yield* store.append([
      ...[prompt("opening", "titled", "Look at this"), prompt("next", "titled", "Add a cache")],
      ...[named("titled", "Old name"), named("titled", "Crème pipeline")],
      ...[...call("only-call", "silent", "ls", "x"), named("silent", "Quince jam")],
      ...[prompt("start", "passing", "Tidy up"), prompt("mention", "passing", "creme pipeline")]
    ])
    expect(yield* store.search("creme pipeline")).toMatchObject([
      { id: "opening", title: "Crème pipeline", snippet: "Look at this" },
      { id: "mention" }
    ])
    expect(ids(yield* store.search("pipeline cache"))).toEqual(["next"])
    expect(ids(yield* store.search("QUINCE"))).toEqual(["only-call"])
    for (const [text, filter] of [["old name"], ["quince", { type: "prompt" }], ["quince", { agent: "two" }]])
      expect(yield* store.search(text, filter), text).toEqual([])
  }))

it("finds words that are spread over one session's prompts, unless one is lost in pasted text", () =>
  using(function* (store) {
    yield* store.append([
      ...["Add a gui", "Write the quickstart", "The gui is slow, and so is all the rest"].map((text, nth) =>
        prompt(`a${nth}`, "a", text)
      ),
      ...[prompt("b0", "b", "Add a gui"), prompt("b1", "b", `${filler} quickstart`)],
      prompt("c0", "c", "A quickstart")
    ])
    expect(ids(yield* store.search("gui quickstart")).sort()).toEqual(["a0", "a1"])
    expect(yield* store.search('"gui quickstart"')).toEqual([])
  }))

it("gives each session once, with its best hits and the number of the rest", () =>
  using(function* (store) {
    yield* store.append([
      ...[prompt("asked", "a", "Pick a pear"), reply("told", "a", "A pear")],
      ...[1, 2, 3].flatMap((nth) => call(`a${nth}`, "a", nth === 1 ? "pick pear" : "ls", "pear")),
      ...call("b1", "b", "ls", "pear"),
      ...call("not", "b", "ls", "plum")
    ])
    expect(yield* store.search("pear", { by: "session" })).toMatchObject([
      { session: "a", id: "asked", others: [{ id: "told" }, { id: "a1" }], more: 2 },
      { session: "b", id: "b1", others: [], more: 0 }
    ])
    expect(yield* store.search('"pear pick"', { by: "session" })).toEqual([])
  }))

it("gives every hit of a common word once over its pages, whatever is recorded meanwhile", () =>
  using(function* (store) {
    const sessions = Array.from({ length: 230 }, (_, nth) => `s${nth}`)
    const work = (name) => [
      prompt(`${name}-p`, name, `apple ${"so ".repeat(clock % 7)}`),
      ...call(`${name}-i`, name, "apple", "apple"),
      ...call(`${name}-o`, name, "ls", "apple")
    ]
    const busy = Array.from({ length: 220 }, (_, nth) => call(`busy-${nth}`, "busy", "ls", "apple"))
    yield* store.append([...busy.flat(), ...sessions.flatMap(work), named("s7", "apple")])
    const wanted = [
      ...sessions.flatMap((name) => ["p", "i", "o"].map((end) => `${name}-${end}`)),
      ...ids(busy.map(([request]) => request))
    ]

    const groups = yield* store.search("apple", { by: "session" })
    expect(Object.fromEntries(groups.map(({ session, others, more }) => [session, 1 + others.length + more]))).toEqual({
      ...Object.fromEntries(sessions.map((name) => [name, 3])),
      busy: 220
    })
    const first = yield* store.searchPage("apple", { by: "session", limit: 200 })
    const second = yield* store.searchPage("apple", { by: "session", limit: 200 }, first.next)
    expect([[...first.items, ...second.items], second.next]).toEqual([groups, undefined])

    const [whole, paged] = [yield* store.search("apple"), []]
    expect(ids(whole).sort()).toEqual(wanted.sort())
    for (let cursor: string | undefined, nth = 0; nth === 0 || cursor; nth++) {
      const { items, next } = yield* store.searchPage("apple", { limit: 150 }, cursor)
      paged.push(...items)
      cursor = next
      yield* store.append([...work(`new${nth}`), named(`s${nth}`, "apple"), named("s7", `pear ${nth}`)])
    }
    expect(ids(paged)).toEqual(ids(whole))
  }))
