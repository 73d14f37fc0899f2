import { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import type { Event } from "@hookline/core"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { during, eventMatches, type Filter, ownedBy } from "../filter.ts"
import { type EventRow, joinEvent, type Query } from "../rows.ts"

const pageSize = 200

/** Events in the order in which they were stored, in constant memory. */
export const events = (filter: Filter): Stream.Stream<Event, SqlError, SqlClient> => {
  const page = (after: number) =>
    Effect.gen(function* () {
      const sql = yield* SqlClient
      // CROSS JOIN keeps SQLite walking the log in order, unless one session is wanted.
      const rows = yield* sql<EventRow>`
        SELECT e.seq, e.id, e.head, e.body
        FROM events e ${sql.literal(filter.session === undefined ? "CROSS JOIN" : "JOIN")} sessions s
        WHERE s.ref = e.ref AND e.seq > ${after} AND ${ownedBy(sql, filter)} AND ${during(sql, filter, "e.time")}
        ORDER BY e.seq LIMIT ${pageSize}`
      const matching = rows.map(joinEvent).filter((event) => eventMatches(filter, event))
      return [Chunk.unsafeFromArray(matching), Option.fromNullable(rows[pageSize - 1]?.seq)] as const
    })
  const all = Stream.paginateChunkEffect(0, page)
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
