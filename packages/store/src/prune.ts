import { SqlClient } from "@effect/sql/SqlClient"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { Dialect } from "./dialect/dialect.ts"
import { type Filter, sessionsMatching, spanOf } from "./filter.ts"
import { logEnd } from "./queries/events.ts"
import { refresh } from "./refresh.ts"
import { type Query, whole } from "./rows.ts"
import { placeInIndex } from "./search/index-events.ts"

/** What to delete: the events before `until`, or all, of the sessions that the rest selects. */
export interface PruneOptions
  extends Pick<Filter, "agent" | "session" | "machine" | "user" | "repo" | "project" | "until"> {
  /** A place in the log. The events after it are spared. */
  readonly upTo?: number | undefined
  readonly dryRun?: boolean | undefined
  /** Skip the rewriting of the search index, which otherwise drops deleted words only in time. */
  readonly quick?: boolean | undefined
}

/** What pruning removed, and what it spared. */
export interface Pruned {
  readonly sessions: number
  readonly events: number
  /** The events that only `upTo` kept. */
  readonly spared: number
}

interface OldSession {
  readonly ref: number
  readonly machine: string
  readonly count: number
  readonly spared: number
}

/** Short transactions, so that a writer never waits long. */
const eventsPerTransaction = 1000

/** Each session remembers how far it was pruned, so that its history does not come back. */
const pruneSession = ({ ref, machine }: OldSession, until: number, upTo: number): Query<number> =>
  Effect.gen(function* () {
    const [sql, dialect] = [yield* SqlClient, yield* Dialect]
    const step = Effect.gen(function* () {
      yield* dialect.lockJob("index")
      yield* dialect.lockMachines([machine])
      const gone = yield* sql<{ seq: number; time: number }>`
        DELETE FROM events WHERE seq IN (
          SELECT seq FROM events WHERE ref = ${ref} AND time < ${until} AND seq <= ${upTo} LIMIT ${eventsPerTransaction}
        ) RETURNING seq, time`
      if (gone.length === 0) return 0
      yield* dialect.search.remove(gone.map(placeInIndex))
      // History may go on after the last event that hooks saw.
      const last = Math.max(Math.min(until - 1, yield* Clock.currentTimeMillis), ...gone.map(({ time }) => time))
      yield* sql`
        UPDATE sessions SET stale = stale + 1, pruned_to = CASE WHEN pruned_to > ${last} THEN pruned_to ELSE ${last} END
        WHERE ref = ${ref}`
      return gone.length
    })
    for (let total = 0; ; ) {
      const count = yield* sql.withTransaction(step)
      total += count
      if (count < eventsPerTransaction) return total
    }
  })

/** Deletes events for good, and frees their space. What arrives meanwhile stays. */
export const prune = ({ dryRun, quick, upTo: place, ...filter }: PruneOptions): Query<Pruned> =>
  Effect.gen(function* () {
    const [sql, dialect] = [yield* SqlClient, yield* Dialect]
    const { until } = spanOf(filter)
    const upTo = place === undefined ? yield* logEnd : whole(place)
    // A fork that added nothing has no times of its own.
    const selected = sql.or([
      sessionsMatching(sql, filter),
      sql`s.started_at IS NULL AND ${sessionsMatching(sql, { ...filter, until: undefined })}`
    ])
    const old = yield* sql<OldSession>`
      SELECT s.ref, s.machine, count(*) FILTER (WHERE e.seq <= ${upTo}) AS count,
        count(*) FILTER (WHERE e.seq > ${upTo}) AS spared
      FROM sessions s CROSS JOIN events e WHERE ${selected} AND e.ref = s.ref AND e.time < ${until} GROUP BY s.ref`
    const due = old.filter(({ count }) => count > 0)
    const counts = dryRun
      ? due.map(({ count }) => count)
      : yield* Effect.forEach(due, (session) => pruneSession(session, until, upTo))
    if (!dryRun && due.length > 0) {
      yield* refresh
      if (!quick) yield* dialect.search.compact
      yield* dialect.reclaim
    }
    return {
      sessions: due.length,
      events: counts.reduce((sum, count) => sum + count, 0),
      spared: place === undefined ? 0 : old.reduce((sum, { spared }) => sum + spared, 0)
    }
  })
