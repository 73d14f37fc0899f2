// Before format 8, an event was stored with whatever time it claimed.
import { SqlClient } from "@effect/sql/SqlClient"
import { plausibleSpan, withPlausibleTimes } from "@hookline/core/derive"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { withBodies } from "./bodies/read.ts"
import { type EventRow, inChunks, joinEvent, type Query, splitEvent } from "./rows.ts"
import { reindex } from "./search/index-events.ts"

type Row = Required<EventRow> & Readonly<Record<"ref" | "time", number>>

/** This runs once, so it must not take the last days' work for the future where the clock happens to be behind. */
const clockSlackMs = 366 * 24 * 60 * 60_000

/** The event before it in the log tells best when one was recorded. The present would add old work to today's budget. */
const redate = (row: Row, now: number): Query<Row> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const [last] = yield* sql<EventRow>`SELECT id, head FROM events WHERE seq < ${row.seq} ORDER BY seq DESC LIMIT 1`
    const recordedAt = last ? Date.parse(withPlausibleTimes(joinEvent(last), now + clockSlackMs, now).receivedAt) : now
    const event = withPlausibleTimes(joinEvent(row), now + clockSlackMs, recordedAt)
    const changes = { time: Date.parse(event.time), head: splitEvent(event).head }
    yield* sql`UPDATE events SET ${sql.update(changes)} WHERE seq = ${row.seq}`
    return { ...row, ...changes }
  })

/** Sets aside the stored times that cannot be real. The sessions must be marked as stale in the same transaction. */
export const redateStoredEvents: Query<void> = Effect.gen(function* () {
  const [sql, now] = [yield* SqlClient, yield* Clock.currentTimeMillis]
  const [from, to] = plausibleSpan(now + clockSlackMs)
  const found = yield* sql<{ seq: number }>`SELECT seq FROM events WHERE time < ${from} OR time > ${to} ORDER BY seq`
  const places = found.map(({ seq }) => seq)
  yield* inChunks(places, (seqs) =>
    Effect.gen(function* () {
      const rows = yield* withBodies(
        sql<Row>`SELECT seq, id, ref, time, head, body FROM events WHERE ${sql.in("seq", seqs)} ORDER BY seq`
      )
      yield* reindex(yield* Effect.forEach(rows, (row) => redate(row, now)), rows)
      return []
    })
  )
})
