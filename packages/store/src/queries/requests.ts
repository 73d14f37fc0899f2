// Usage request by request, which shows how a context grew and where the cache was missed.
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import { during, type Filter, ownedBy, usageMatching } from "../filter.ts"
import type { Query } from "../rows.ts"
import type { SessionKey } from "./sessions.ts"
import { type ShareRow, shareOf, type UsageShare } from "./spending.ts"

/** One row of a session's usage. Its time is `first`. */
export interface Spent extends UsageShare {
  readonly subagent: string | undefined
  /** All input tokens, where this is a single request. */
  readonly context: number | undefined
  /** It is a running total that could not be divided among replies, so its time says little. */
  readonly isTotal: boolean
}

/** A request that sent much which was not read from the cache, and what came before it in the same conversation. */
export interface ColdRequest extends Spent {
  readonly context: number
  readonly before: {
    readonly time: number
    readonly model: string | undefined
    readonly context: number
    readonly cacheWriteHour: number
  }
  readonly followsCompaction: boolean
  /** What the provider said was different from the request before. */
  readonly changed: string | undefined
}

interface SpentRow extends ShareRow {
  readonly subagent: string
  readonly context: number | null
  readonly is_total?: number
}

interface ColdRow extends SpentRow, Readonly<Record<"compacted" | `before_${"time" | "context" | "hour"}`, number>> {
  readonly context: number
  readonly changed: string | null
  readonly before_model: string | null
}

const columns = "u.*, u.time AS first, u.time AS last"

const spentOf = (row: SpentRow): Spent => ({
  ...shareOf(row),
  subagent: row.subagent || undefined,
  context: row.context ?? undefined,
  isTotal: row.is_total === 1
})

/** In the order of time. */
export const spentIn = ({ agent, session, machine = "" }: SessionKey): Query<ReadonlyArray<Spent>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* sql<SpentRow>`
      SELECT ${sql.literal(columns)}, CASE WHEN e.head LIKE '%"scope":"session"%' THEN 1 ELSE 0 END AS is_total
      FROM sessions s JOIN usage u ON u.ref = s.ref LEFT JOIN events e ON e.seq = u.seq
      WHERE ${ownedBy(sql, { agent, session, machine })} ORDER BY u.time, u.seq, u.terms`
    return rows.map(spentOf)
  })

/** The least that a request sent uncached: so many tokens, and such a part of its context. */
export interface Coldness {
  readonly tokens: number
  readonly part: number
}

/** In the order of time. A session that never read from a cache has none. */
export const coldRequests = (filter: Filter, least: Coldness): Query<ReadonlyArray<ColdRequest>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* sql<ColdRow>`
      SELECT ${sql.literal(columns)}, b.time AS before_time, b.model AS before_model, b.context AS before_context,
        b.cache_write_hour AS before_hour, CASE WHEN EXISTS (
          SELECT 1 FROM compactions c WHERE c.ref = u.ref AND c.subagent = u.subagent AND c.time BETWEEN b.time AND u.time
        ) THEN 1 ELSE 0 END AS compacted
      FROM usage u CROSS JOIN sessions s CROSS JOIN usage b
      WHERE u.input + u.cache_write >= ${least.tokens} AND u.input + u.cache_write >= u.context * ${least.part}
        AND ${during(sql, filter, "u.time")} AND s.ref = u.ref AND ${usageMatching(sql, filter)}
        AND ${filter.session === undefined ? sql`1 = 1` : sql`u.ref IN (SELECT ref FROM sessions s WHERE ${ownedBy(sql, filter)})`}
        AND b.ref = u.ref AND b.subagent = u.subagent AND b.context IS NOT NULL AND b.time = (
          SELECT p.time FROM usage p
          WHERE p.ref = u.ref AND p.time < u.time AND p.subagent = u.subagent AND p.context IS NOT NULL
          ORDER BY p.time DESC LIMIT 1)
        AND EXISTS (SELECT 1 FROM usage_tallies t WHERE t.ref = u.ref AND t.cache_read > 0)
      ORDER BY u.time, u.seq`
    return rows.map((row) => ({
      ...spentOf(row),
      context: row.context,
      before: {
        time: row.before_time,
        model: row.before_model ?? undefined,
        context: row.before_context,
        cacheWriteHour: row.before_hour
      },
      changed: row.changed ?? undefined,
      followsCompaction: row.compacted === 1
    }))
  })
