import { Chunk, Effect, Stream } from "effect"
import { expect, it } from "vitest"
import { using } from "../../../test/support/store.ts"
import { finished, observed, requested, shell } from "../../core/test/events.ts"
import { fitsPath } from "../src/index.ts"

const all = (stream) => Effect.map(Stream.runCollect(stream), Chunk.toArray)
const idsOf = (store, filter) =>
  Effect.map(all(store.calls(filter)), (calls) => calls.map(({ tool }) => tool.id).sort())
const edit = (id, ...paths) => ({ id, name: "Edit", kind: "edit", paths })

it.each([
  ["src/a.ts", "/shop/src/a.ts", true],
  ["src/a.ts", "/shop/mysrc/a.ts", false],
  ["a.ts", "/shop/a.tsx", false],
  ["src/", "/shop/src/deep/a.ts", true],
  ["/src", "/shop/src/a.ts", false],
  ["*.sql", "/shop/db/1.sql", true],
  ["db/*.sql", "/shop/db/old/1.sql", false],
  ["db/**/*.sql", "/shop/db/old/1.sql", true],
  ["src/A.ts", "C:\\shop\\src\\a.ts", true],
  ["src/A.ts", "/shop/src/a.ts", false]
])("%s for %s is %s", (pattern, path, fits) => expect(fitsPath(pattern, path)).toBe(fits))

it("selects the calls that name a path, and not those that only mention it", () =>
  using(function* (store) {
    const both = edit("1", "/shop/src/café.ts", "/shop/db/1.sql")
    yield* store.append([
      ...[requested(both), finished({ ...both, output: "done" }, "failed")],
      finished({ ...edit("2", "/shop/README"), output: "see src/café.ts" }, "ok", "hook", { session: "other" }),
      finished(shell("cat src/café.ts", { id: "3" }), "ok")
    ])
    for (const [pattern, ids] of Object.entries({
      "src/café.ts": ["1"],
      "*.sql": ["1"],
      "ca*.ts": ["1"],
      "*": ["1", "2"],
      no: []
    }))
      expect(yield* idsOf(store, { path: yield* store.onPath(pattern) }), pattern).toEqual(ids)
    const filter = { path: yield* store.onPath("src") }
    expect(yield* store.stats(filter)).toMatchObject({ sessions: 1, calls: 1, outcomes: { failed: 1 } })
    expect(yield* store.activity("day", { ...filter, since: 0 })).toMatchObject([{ calls: 1 }])
    expect(yield* store.team("user", filter)).toMatchObject([{ calls: 1 }])
    expect(yield* store.search("café", filter)).toMatchObject([{ session: "s", tool: "Edit" }])
    expect(yield* all(store.events(filter))).toHaveLength(2)
    const { place } = yield* store.feed(filter)
    yield* store.append([finished(edit("4", "/shop/src/later.ts"), "ok"), finished(edit("5", "/shop/no"), "ok")])
    expect((yield* store.feed(filter, place)).sessions).toMatchObject([{ entries: [{ tool: { id: "4" } }] }])
  }))

it("selects the calls that a rule decided about, in audit mode too, by its whole id", () =>
  using(function* (store) {
    const judged = (id, rule, applied) => {
      const request = requested(shell(`make ${id}`, { id }))
      const decision = { request: request.id, action: "deny", applied, rule }
      return [request, observed({ type: "decision.made", tool: request.tool, decision })]
    }
    yield* store.append([
      ...judged("1", "git", "deny"),
      ...judged("2", "git", "pass"),
      ...judged("3", "git/push", "deny")
    ])
    expect([yield* idsOf(store, { rule: "git" }), yield* idsOf(store, { rule: "g%" })]).toEqual([["1", "2"], []])
    expect(yield* store.stats({ rule: "git/push" })).toMatchObject({ calls: 1, outcomes: { denied: 1 } })
    expect(yield* all(store.events({ rule: "git/push" }))).toMatchObject([{ type: "decision.made" }])
  }))

it("divides a session that switched branches", () =>
  using(function* (store) {
    const step = (id, branch, input, session = "s") =>
      [
        finished(shell(`make ${id}`, { id }), "ok", "history", { session }),
        observed({ type: "usage.reported", session, usage: { scope: "response", key: id, input } }, "history")
      ].map((event) => ({ ...event, origin: { branch } }))
    yield* store.append([...step("1", "main", 1), ...step("2", "tax", 10), ...step("3", "main", 100, "other")])
    expect([yield* idsOf(store, { branch: "main" }), yield* idsOf(store, { branch: "tax" })]).toEqual([
      ["1", "3"],
      ["2"]
    ])
    expect(yield* store.stats({ branch: "tax" })).toMatchObject({ sessions: 1, calls: 1, usage: { input: 10 } })
    expect(yield* store.stats({ branch: "main" })).toMatchObject({ sessions: 2, calls: 2, usage: { input: 101 } })
    expect(yield* all(store.events({ branch: "tax" }))).toHaveLength(2)
  }))
