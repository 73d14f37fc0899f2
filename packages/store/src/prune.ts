import { SqlClient } from "@effect/sql/SqlClient"
import type { Fragment } from "@effect/sql/Statement"
import { compact } from "@hookline/core/support"
import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { releaseBodies } from "./bodies/write.ts"
import { Dialect } from "./dialect/dialect.ts"
import { erase, eraseIfDue, noteDeletion, type Unerased } from "./erase.ts"
import { isDiskFull } from "./errors.ts"
import { type Filter, sessionsMatching, spanOf } from "./filter.ts"
import { logEnd } from "./queries/events.ts"
import { refresh } from "./refresh.ts"
import { type Query, whole } from "./rows.ts"
import { unindex } from "./search/index-events.ts"

/** What to delete: the events before `until`, or all, of the sessions that the rest selects. */
export interface PruneOptions
  extends Pick<Filter, "agent" | "session" | "machine" | "user" | "repo" | "project" | "spellings" | "until"> {
  /** A place in the log. The events after it are spared, and so are the batches of which a receiver refused a part. */
  readonly upTo?: number | undefined
  readonly dryRun?: boolean | undefined
  /** Rewrite a large store at most once a day. Until then, its search index keeps the deleted words. */
  readonly quick?: boolean | undefined
}

/** What pruning removed, and what it spared. */
export interface Pruned {
  readonly sessions: number
  readonly events: number
  /** The events that only `upTo` kept. */
  readonly spared: number
  /** Why traces of deleted text may still be in a SQLite file. */
  readonly unerased?: Unerased | undefined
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
const deleteSome = ({ ref, machine }: OldSession, until: number, mayGo: Fragment, limit: number): Query<number> =>
  Effect.gen(function* () {
    const [sql, dialect] = [yield* SqlClient, yield* Dialect]
    yield* dialect.lockJob("index")
    yield* dialect.lockMachines([machine])
    const gone = yield* sql<{ seq: number; time: number; body: string }>`
      DELETE FROM events WHERE seq IN (
        SELECT seq FROM events e WHERE ref = ${ref} AND time < ${until} AND ${mayGo} LIMIT ${limit}
      ) RETURNING seq, time, CASE WHEN body LIKE '[%' THEN body ELSE '' END AS body`
    if (gone.length === 0) return 0
    yield* releaseBodies(gone.map(({ body }) => body))
    yield* unindex(gone.map((row) => ({ ...row, ref })))
    yield* noteDeletion
    // History may go on after the last event that hooks saw.
    const last = Math.max(Math.min(until - 1, yield* Clock.currentTimeMillis), ...gone.map(({ time }) => time))
    yield* sql`
      UPDATE sessions SET stale = stale + 1, pruned_to = CASE WHEN pruned_to > ${last} THEN pruned_to ELSE ${last} END
      WHERE ref = ${ref}`
    return gone.length
  })

/** Deleting takes room in the log before it frees any, so on a full disk it goes in ever smaller steps. */
const pruneSession = (session: OldSession, until: number, mayGo: Fragment): Query<number> =>
  Effect.gen(function* () {
    const [sql, dialect] = [yield* SqlClient, yield* Dialect]
    for (let [total, limit] = [0, eventsPerTransaction]; ; ) {
      const step = sql.withTransaction(deleteSome(session, until, mayGo, limit))
      // A commit that fails is a defect, not an error.
      const count = yield* Effect.catchAllCause(step, (cause) =>
        limit > 1 && isDiskFull(Cause.squash(cause)) ? Effect.succeed(undefined) : Effect.failCause(cause)
      )
      total += count ?? 0
      if (count === undefined) limit = Math.ceil(limit / 4)
      else if (count < limit) return total
      if (limit < eventsPerTransaction) yield* dialect.reclaim
    }
  })

/** Deletes events for good, erases their text and frees their space. What arrives meanwhile stays. */
export const prune = ({ dryRun, quick, upTo: place, ...given }: PruneOptions): Query<Pruned> =>
  Effect.gen(function* () {
    const [sql, dialect] = [yield* SqlClient, yield* Dialect]
    // What is deleted for good is never found by a guess.
    const filter = { ...given, folderOnly: true }
    const { until } = spanOf(filter)
    const mayGo = sql.and([
      sql`e.seq <= ${Math.min(whole(place ?? Number.POSITIVE_INFINITY), yield* logEnd)}`,
      ...(place === undefined
        ? []
        : [sql`NOT EXISTS (SELECT 1 FROM refusals r WHERE e.seq > r.from_place AND e.seq <= r.to_place)`])
    ])
    // A fork that added nothing has no times of its own.
    const selected = sql.or([
      sessionsMatching(sql, filter),
      sql`s.started_at IS NULL AND ${sessionsMatching(sql, { ...filter, until: undefined })}`
    ])
    const old = yield* sql<OldSession>`
      SELECT s.ref, s.machine, count(*) FILTER (WHERE ${mayGo}) AS count, count(*) FILTER (WHERE NOT (${mayGo})) AS spared
      FROM sessions s CROSS JOIN events e WHERE ${selected} AND e.ref = s.ref AND e.time < ${until} GROUP BY s.ref`
    const due = old.filter(({ count }) => count > 0)
    const counts = dryRun
      ? due.map(({ count }) => count)
      : yield* Effect.forEach(due, (session) => pruneSession(session, until, mayGo))
    if (!dryRun && due.length > 0) yield* Effect.all([dialect.reclaim, refresh, dialect.reclaim])
    return compact({
      sessions: due.length,
      events: counts.reduce((sum, count) => sum + count, 0),
      spared: place === undefined ? 0 : old.reduce((sum, { spared }) => sum + spared, 0),
      unerased: dryRun ? undefined : yield* quick ? eraseIfDue : erase
    })
  })
