import { SqlClient } from "@effect/sql/SqlClient"
import { groupBy } from "@hookline/core"
import * as Effect from "effect/Effect"
import { callsMatching, type Filter } from "../filter.ts"
import { isoOf, type Query } from "../rows.ts"
import { type Bucket, quarterMs, startOf } from "./local-time.ts"

/** One agent's calls in one local hour or day. */
export interface Activity {
  readonly start: string
  readonly agent: string
  readonly calls: number
  readonly failed: number
  readonly denied: number
  readonly unknown: number
}

/** Oldest first. A span without calls has no entry. */
export const activity = (bucket: Bucket, filter: Filter): Query<ReadonlyArray<Activity>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* sql<{ quarter: number; agent: string; outcome: string; count: number }>`
      SELECT c.time / ${sql.literal(String(quarterMs))} AS quarter, s.agent, c.outcome, count(*) AS count
      FROM sessions s JOIN calls c ON c.ref = s.ref WHERE ${callsMatching(sql, filter)} GROUP BY 1, 2, 3 ORDER BY 2`
    const dated = rows.map((row) => ({ ...row, start: startOf(bucket, row.quarter * quarterMs) }))
    dated.sort((a, b) => a.start - b.start)
    return Array.from(groupBy(dated, ({ start, agent }) => `${start} ${agent}`).values(), (group) => {
      const count = (only?: string) =>
        group.reduce((sum, row) => sum + (row.outcome === (only ?? row.outcome) ? row.count : 0), 0)
      const { start, agent } = group[0] as (typeof group)[number]
      return {
        start: isoOf(start),
        agent,
        calls: count(),
        failed: count("failed"),
        denied: count("denied"),
        unknown: count("unknown")
      }
    })
  })
