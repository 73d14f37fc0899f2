import { SqlClient } from "@effect/sql/SqlClient"
import type { Event } from "@hookline/core"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { isNotUndefined } from "effect/Predicate"
import * as Stream from "effect/Stream"
import { withBodies } from "../bodies/read.ts"
import { Dialect } from "../dialect/dialect.ts"
import { eventMatches, eventsMatching, type Filter, inWorktreeOf } from "../filter.ts"
import { type EventRow, joinEvent, key, type Query, whole } from "../rows.ts"

/** Events after a place in the log, and the place to go on from. */
export interface EventPage {
  readonly events: ReadonlyArray<Event>
  /** Each event's own place. */
  readonly places: ReadonlyArray<number>
  readonly next: number
}

/**
 * The last place in the log. No event will appear at or before it later: a writer that has taken an earlier place,
 * and not yet committed, is waited for. So never ask within a transaction.
 */
export const logEnd: Query<number> = Effect.gen(function* () {
  const sql = yield* SqlClient
  const [row] = yield* sql<{ seq: number | null }>`SELECT max(seq) AS seq FROM events`
  yield* (yield* Dialect).awaitAppends
  return row?.seq ?? 0
})

/** The place before the last few events. Places have gaps, so they are counted. */
const placeBefore = (count: number, end: number): Query<number> =>
  Effect.flatMap(
    SqlClient,
    (sql) => sql<{ seq: number }>`SELECT seq FROM events WHERE seq <= ${end} ORDER BY seq DESC LIMIT 1 OFFSET ${count}`
  ).pipe(Effect.map(([row]) => row?.seq ?? 0))

/** A filter that few events pass looks no further in one statement, since nothing can stop one. */
const placesAtOnce = 20_000

/** The next events that pass a filter. A negative place counts back from the end of the log. */
export const eventsAfter = (place: number, filter: Filter, refresh: Query<void>, pageSize = 200): Query<EventPage> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const last = yield* logEnd
    const after = place < 0 ? yield* placeBefore(whole(-place), last) : whole(place)
    const { limit: _limit, outcome, ...ofEvent } = filter
    // After the end is known, so that every event up to it has its call and its project.
    if ((outcome ?? filter.project ?? filter.branch) !== undefined && after < last) yield* refresh
    const isScan =
      filter.session === undefined && (outcome ?? Object.values(ofEvent).find(isNotUndefined)) !== undefined
    const end = isScan ? Math.min(last, after + placesAtOnce) : last
    // CROSS JOIN keeps SQLite walking the log in order, unless one session is wanted.
    const rows = yield* withBodies(sql<Required<EventRow> & { elsewhere: number }>`
      SELECT e.seq, e.id, e.head, e.body, CASE WHEN ${inWorktreeOf(sql, filter)} THEN 1 ELSE 0 END AS elsewhere
      FROM events e ${sql.literal(filter.session === undefined ? "CROSS JOIN" : ",")} sessions s
      WHERE s.ref = e.ref AND e.seq > ${after} AND e.seq <= ${end} AND ${eventsMatching(sql, filter)}
      ORDER BY e.seq LIMIT ${pageSize}`)
    const found = rows
      .map((row) => ({ seq: row.seq, elsewhere: row.elsewhere, event: joinEvent(row) }))
      .filter(({ event, elsewhere }) =>
        eventMatches(elsewhere || event.type === "usage.reported" ? { ...ofEvent, project: undefined } : ofEvent, event)
      )
    return {
      events: found.map(({ event }) => event),
      places: found.map(({ seq }) => seq),
      next: rows[pageSize - 1]?.seq ?? Math.max(end, after)
    }
  })

/** Events in the order in which they were stored, in constant memory, from a store's `eventsAfter`. */
export const eventsOf = <E>(
  after: (place: number, filter: Filter) => Effect.Effect<EventPage, E>,
  filter: Filter
): Stream.Stream<Event, E> => {
  const all = Stream.paginateChunkEffect(0, (place) =>
    Effect.map(after(place, filter), (page) => [
      Chunk.unsafeFromArray(page.events),
      Option.liftPredicate(page.next, (next) => next > place)
    ])
  )
  return filter.limit ? Stream.take(all, filter.limit) : all
}

/** The last event that an agent's hooks delivered. */
export const lastHookEvent = (agent: string): Query<Event | undefined> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const [row] = yield* sql<EventRow>`
      SELECT seq, id, head FROM events WHERE seq = (SELECT max((
        SELECT max(e.seq) FROM events e WHERE e.ref = s.ref AND e.head LIKE '%"via":"hook"%'
      )) FROM sessions s WHERE s.agent = ${key(agent)})`
    return row && joinEvent(row)
  })
