// Feeds a store in batches, and compares its derived rows with those that deriving everything anew gives.
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import { expect } from "vitest"
import { using } from "../../../test/support/store.ts"
import { append } from "../src/append.ts"
import { postgresAt } from "../src/connect/postgres.ts"
import { sqliteAt } from "../src/connect/sqlite.ts"
import { tables } from "../src/derived/rows.ts"
import { Settling } from "../src/derived/settle.ts"
import { labelFailures } from "../src/failures.ts"
import { rebuild, refresh } from "../src/refresh.ts"

const label = labelFailures({
  version: 1,
  load: Effect.succeed(({ tool }) => ({
    ...{ pattern: `${tool.kind} ${tool.outcome}`, input: "", error: "" },
    isAttempt: (later) => later.command?.at(-1) === tool.command?.at(-1)
  }))
})

/** Sums of floats differ by their order. */
const rounded = (name, value) =>
  name === "unsettled" ? 0 : typeof value === "number" ? Math.round(value * 1e6) / 1e6 : value

const allRows = Effect.gen(function* () {
  const [sql, found] = [yield* SqlClient, new Set()]
  yield* label
  for (const table of ["sessions", ...tables, "calls_tallies", "texts_tallies", "usage_tallies"])
    for (const row of yield* sql`SELECT * FROM ${sql(table)}`) {
      let line = `${table} ${JSON.stringify(row, rounded)}`
      while (found.has(line)) line += " again"
      found.add(line)
    }
  return found
})

/** The rebuilding is rolled back, so that the settlements stay as they were. */
export const expectAsRebuilt = (context = "") =>
  Effect.gen(function* () {
    const [sql, rows] = [yield* SqlClient, yield* allRows]
    const whole = Effect.provideService(rebuild, Settling, { long: Infinity, lag: 1, step: 1 })
    const undone = Effect.flatMap(Effect.zipRight(whole, allRows), (expected) => Effect.fail({ expected }))
    const { expected } = yield* Effect.flip(sql.withTransaction(undone))
    const missing = (a, b) => [...a].filter((row) => !b.has(row)).slice(0, 5)
    expect({ lacks: missing(expected, rows), extra: missing(rows, expected) }, context).toEqual({
      lacks: [],
      extra: []
    })
  })

/** Runs a generator on a new store's SQL. `add` appends and derives, and `ways` lists where each deriving began. */
export const settling = (options, use) =>
  using(function* (store) {
    const [address, ways] = [Redacted.value(store.address), []]
    const { client } = address.path ? sqliteAt(address.path) : yield* postgresAt(Redacted.make(address.url), {})
    const add = (events) => Effect.zipRight(append(events), refresh)
    return yield* Effect.gen(function* () {
      if (address.path) yield* (yield* SqlClient)`PRAGMA synchronous = OFF`
      return yield* use({ add, ways })
    }).pipe(
      Effect.provide(client),
      Effect.provideService(Settling, { ...options, onDerived: (from) => ways.push(from) })
    )
  })
