import { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import type { Event } from "@hookline/core"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { during, eventMatches, type Filter, ownedBy } from "../filter.ts"
import { type EventRow, joinEvent, type Query } from "../rows.ts"

/** Events after a place in the log, and the place to go on from. */
export interface EventPage {
  readonly events: ReadonlyArray<Event>
  /** Each event's own place. */
  readonly places: ReadonlyArray<number>
  readonly next: number
}

/** The last place in the log. */
export const logEnd: Query<number> = Effect.map(
  Effect.flatMap(SqlClient, (sql) => sql<{ seq: number | null }>`SELECT max(seq) AS seq FROM events`),
  ([row]) => row?.seq ?? 0
)

/** The next events that pass a filter. A negative place counts back from the end of the log. */
export const eventsAfter = (place: number, filter: Filter, pageSize = 200): Query<EventPage> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const end = yield* logEnd
    const after = place < 0 ? Math.max(0, end + place) : place
    // CROSS JOIN keeps SQLite walking the log in order, unless one session is wanted.
    const rows = yield* sql<EventRow>`
      SELECT e.seq, e.id, e.head, e.body
      FROM events e ${sql.literal(filter.session === undefined ? "CROSS JOIN" : "JOIN")} sessions s
      WHERE s.ref = e.ref AND e.seq > ${after} AND e.seq <= ${end} AND ${ownedBy(sql, filter)} AND ${during(sql, filter, "e.time")}
      ORDER BY e.seq LIMIT ${pageSize}`
    const found = rows
      .map((row) => ({ seq: row.seq, event: joinEvent(row) }))
      .filter(({ event }) => eventMatches(filter, event))
    return {
      events: found.map(({ event }) => event),
      places: found.map(({ seq }) => seq),
      next: rows[pageSize - 1]?.seq ?? Math.max(end, after)
    }
  })

/** Events in the order in which they were stored, in constant memory. */
export const events = (filter: Filter): Stream.Stream<Event, SqlError, SqlClient> => {
  const all = Stream.paginateChunkEffect(0, (place) =>
    Effect.map(eventsAfter(place, filter), (page) => [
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
      )) FROM sessions s WHERE s.agent = ${agent})`
    return row && joinEvent(row)
  })
