// `append` stores events as they are, as an earlier release did.
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import { expect, it } from "vitest"
import { callEvents } from "../../../test/support/events.js"
import { using } from "../../../test/support/store.ts"
import { postgresAt } from "../src/connect/postgres.ts"
import { sqliteAt } from "../src/connect/sqlite.ts"
import { redateStoredEvents } from "../src/redate.ts"

const time = "2026-03-02T12:00:00.000Z"
const event = (id, rest) => ({ v: 1, id, agent: "one", via: "hook", session: "s", time, receivedAt: time, ...rest })

it("leaves stored numbers that cannot be real out of every figure, and counts their events by group", () =>
  using(function* (store) {
    yield* store.append([
      event("a", { type: "usage.reported", model: "m", usage: { scope: "response", input: 2e8, output: 3 } }),
      event("b", { type: "usage.reported", usage: { scope: "turn", input: 2e8, output: 3, costUsd: 1e9 } }),
      event("c", { type: "turn.ended", timing: { totalMs: 1e300 } }),
      event("d", { type: "command.ran", run: { rule: "r", on: "turn.ended", durationMs: 1e15 } })
    ])
    const { usage, longestTurns, byRule } = yield* store.stats()
    expect(usage).toEqual({ input: 2e8, output: 3, cacheRead: 0, cacheWrite: 0 })
    expect([longestTurns, byRule]).toMatchObject([[], [{ runs: 1, waitedMs: 0 }]])
    expect(yield* store.setAside(["month", "model"])).toMatchObject([
      { group: "2026-03", subgroup: undefined, setAside: 3 },
      { group: "2026-03", subgroup: "m", setAside: 1 }
    ])
    for (const by of ["branch", "repo", "machine", "worker", "hour"])
      expect(yield* store.setAside(by)).toMatchObject([{ setAside: 4 }])
    expect(yield* store.setAside("agent", { since: Date.parse(time) + 1 })).toEqual([])
  }))

it("gives stored events a time that can be real, by which they are then found and pruned", () =>
  using(function* (store) {
    const neighbour = event("before", { type: "other", session: undefined })
    yield* store.append([neighbour, ...callEvents({ session: "far", calls: 1, start: Date.UTC(9999, 0) })])
    // As if this machine's clock were five days behind.
    const soon = new Date(Date.now() + 5 * 86_400_000).toISOString()
    yield* store.append([event("soon", { type: "other", session: undefined, time: soon, receivedAt: soon })])
    yield* store.index()
    const address = Redacted.value(store.address)
    const { client } = "path" in address ? sqliteAt(address.path) : yield* postgresAt(Redacted.make(address.url), {})
    yield* Effect.provide(
      Effect.flatMap(SqlClient, (sql) => sql.withTransaction(redateStoredEvents)),
      client
    )
    yield* store.rebuild
    const until = Date.parse(time) + 1
    expect(yield* store.sessions()).toMatchObject([{ endedAt: time, calls: 1 }])
    expect(yield* store.search("npm", { until })).toMatchObject([{ time }])
    expect(yield* store.prune({ until })).toMatchObject({ events: 3 })
    expect((yield* store.eventsAfter(0)).events).toMatchObject([{ id: "soon", time: soon }])
  }))

it("lets neither an estimate nor a name grow without bound", () =>
  using(function* (store) {
    const usage = { scope: "turn", input: 9e10, output: 2e9, cacheRead: 9e9 }
    yield* store.append([event("a", { type: "usage.reported", model: "ab ".repeat(1e6), usage })])
    expect((yield* store.stats()).usage).toMatchObject({ input: 0, output: 0, cacheRead: 9e9 })
    const shares = yield* store.setAside("model")
    expect([shares[0].setAside, JSON.stringify(shares).length < 9000]).toEqual([1, true])
  }))
