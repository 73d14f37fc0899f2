// Calls, texts and usage are also kept summed by session and quarter hour, so that totals need not read every row.
import { SqlClient } from "@effect/sql/SqlClient"
import type { Fragment } from "@effect/sql/Statement"
import * as Effect from "effect/Effect"
import { type Filter, needsEachCall, spanOf } from "./filter.ts"
import type { Query } from "./rows.ts"

/** The span of time by which calls and usage are summed. Every time zone's hours and days are made of whole ones. */
export const quarterMs = 15 * 60_000

/** SQL for the start of the span in which a time lies, where spans of one length follow each other from 1970. */
export const spanStartOf = (time: string, spanMs: number): string =>
  `${time} - (${time} % ${spanMs} + ${spanMs}) % ${spanMs}`

/** SQL for the start of the quarter hour in which a time lies. */
export const quarterOf = (time: string): string => spanStartOf(time, quarterMs)

/** A context of more tokens than this is long. A new size needs a new format, so that old rows are summed again. */
export const longContext = 100_000

const tallies = {
  calls: {
    keys: "cwd, tool, kind, outcome",
    sums: "count(*), count(duration_ms), sum(duration_ms), max(duration_ms)"
  },
  texts: { keys: "type", sums: "count(*)" },
  usage: {
    keys: "model, terms, subagent, branch",
    sums: `sum(input), sum(output), sum(cache_read), sum(cache_write), sum(cache_write_hour), sum(cost_usd),
      sum(CASE WHEN context IS NOT NULL AND cache_read > ${longContext} THEN cache_read - ${longContext} ELSE 0 END)`
  }
}
type Tallied = keyof typeof tallies

/** A tally's time is that of its first row, so it passes any filter that all of its rows pass. */
const summed = (sql: SqlClient, table: Tallied, condition: Fragment): Fragment => {
  const { keys, sums } = tallies[table]
  return sql`
    SELECT ${sql.literal(`ref, min(time), ${keys}, ${sums} FROM ${table}`)} WHERE ${condition}
    GROUP BY ${sql.literal(`ref, ${quarterOf("time")}, ${keys}`)}`
}

const retally = (condition: Fragment): Query<void> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    for (const table of Object.keys(tallies) as Array<Tallied>) {
      yield* sql`DELETE FROM ${sql(`${table}_tallies`)} WHERE ${condition}`
      yield* sql`INSERT INTO ${sql(`${table}_tallies`)} ${summed(sql, table, condition)}`
    }
  })

/** Sums some sessions' derived rows anew. */
export const tally = (refs: ReadonlyArray<number>): Query<void> =>
  Effect.flatMap(SqlClient, (sql) => retally(sql.in("ref", refs)))

/** Sums one session's rows anew, from the quarter hour of a time on. */
export const tallyFrom = (ref: number, time: number): Query<void> =>
  Effect.flatMap(SqlClient, (sql) => retally(sql`ref = ${ref} AND time >= ${Math.floor(time / quarterMs) * quarterMs}`))

/** A table's tallies for exactly a filter's time span. The quarters that it cuts are summed on the spot. */
export const talliesOf = (sql: SqlClient, table: Tallied, filter: Filter): Fragment => {
  if (table === "calls" && needsEachCall(filter))
    return sql`(SELECT ref, seq, time, cwd, tool, kind, outcome, 1 AS count,
      CASE WHEN duration_ms IS NULL THEN 0 ELSE 1 END AS timed, duration_ms AS total_ms, duration_ms AS max_ms FROM calls)`
  if ((filter.since ?? filter.until) === undefined) return sql`${sql(`${table}_tallies`)}`
  const { since, until } = spanOf(filter)
  const from = Math.min(Math.ceil(since / quarterMs) * quarterMs, until)
  const to = Math.max(Math.floor(until / quarterMs) * quarterMs, from)
  const between = (start: number, end: number) => sql`time >= ${start} AND time < ${end}`
  return sql`(
    SELECT * FROM ${sql(`${table}_tallies`)} WHERE ${between(from, to)}
    UNION ALL ${summed(sql, table, between(since, from))}
    UNION ALL ${summed(sql, table, between(Math.max(to, since), until))})`
}
