import { SqlClient } from "@effect/sql/SqlClient"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { type Filter, sessionsMatching } from "./filter.ts"
import { refresh } from "./refresh.ts"
import type { Query } from "./rows.ts"
import { compactIndex, unindex } from "./search/index-events.ts"

/** What to delete: the events before `until`, or all, of the sessions that the rest selects. */
export interface PruneOptions
  extends Pick<Filter, "agent" | "session" | "machine" | "user" | "repo" | "project" | "until"> {
  /** A place in the log. The events after it are spared. */
  readonly upTo?: number | undefined
  readonly dryRun?: boolean | undefined
  /** Skip the rewriting of the search index, which otherwise drops deleted words only in time. */
  readonly quick?: boolean | undefined
}

export interface Pruned {
  readonly sessions: number
  readonly events: number
  /** The events that only `upTo` kept. */
  readonly spared: number
}

/** Each session remembers how far it was pruned, so that its history does not come back. One transaction a session. */
const pruneSession = (ref: number, until: number, upTo: number): Query<number> =>
  Effect.flatMap(SqlClient, (sql) =>
    sql.withTransaction(
      Effect.gen(function* () {
        yield* unindex(ref, until, upTo)
        const times = yield* sql<{
          time: number
        }>`DELETE FROM events WHERE ref = ${ref} AND time < ${until} AND seq <= ${upTo} RETURNING time`
        // History may go on after the last event that hooks saw.
        const asked = Math.min(until - 1, yield* Clock.currentTimeMillis)
        const last = times.reduce((latest, { time }) => Math.max(latest, time), asked)
        yield* sql`UPDATE sessions SET stale = 1, pruned_to = max(pruned_to, ${last}) WHERE ref = ${ref}`
        return times.length
      })
    )
  )

/** Deletes events for good, and gives the disk space back. */
export const prune = ({ dryRun, quick, upTo = Number.MAX_SAFE_INTEGER, ...filter }: PruneOptions): Query<Pruned> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const { until = Number.MAX_SAFE_INTEGER } = filter
    // A fork that added nothing has no times of its own.
    const selected = sql.or([
      sessionsMatching(sql, filter),
      sql`s.started_at IS NULL AND ${sessionsMatching(sql, { ...filter, until: undefined })}`
    ])
    const old = yield* sql<{ ref: number; count: number; spared: number }>`
      SELECT s.ref, count(*) FILTER (WHERE e.seq <= ${upTo}) AS count, count(*) FILTER (WHERE e.seq > ${upTo}) AS spared
      FROM sessions s CROSS JOIN events e
      WHERE ${selected} AND e.ref = s.ref AND e.time < ${until} GROUP BY s.ref`
    const due = old.filter(({ count }) => count > 0)
    const counts = dryRun
      ? due.map(({ count }) => count)
      : yield* Effect.forEach(due, ({ ref }) => pruneSession(ref, until, upTo))
    if (!dryRun && due.length > 0) {
      yield* refresh
      if (!quick) yield* compactIndex
      yield* sql`PRAGMA incremental_vacuum`
    }
    return {
      sessions: due.length,
      events: counts.reduce((sum, count) => sum + count, 0),
      spared: old.reduce((sum, { spared }) => sum + spared, 0)
    }
  })
