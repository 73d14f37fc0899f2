// The index follows the log at its own pace, so that recording does not wait for it.

import { SqlClient } from "@effect/sql/SqlClient"
import { groupBy } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import { withBodies } from "../bodies/read.ts"
import { Dialect } from "../dialect/dialect.ts"
import { logEnd } from "../queries/events.ts"
import { type EventRow, joinEvent, type Query } from "../rows.ts"
import { bandOf, shelfOf, shelves, tableOf } from "./shelves.ts"
import { searchableText } from "./words.ts"

const pageSize = 1000

/** The place in the log up to which events can be found. */
export const indexedTo: Query<number> = Effect.map(
  Effect.flatMap(SqlClient, (sql) => sql<{ seq: number }>`SELECT seq FROM search_progress`),
  ([row]) => row?.seq ?? 0
)

/** What an event's place in the index follows from. */
interface Placed {
  readonly seq: number
  readonly ref: number
  readonly time: number
}

type Row = Required<EventRow> & Placed

const add = (rows: ReadonlyArray<Row>): Query<unknown> => {
  const entries = rows.flatMap((row) => {
    const event = joinEvent(row)
    const [shelf, text] = [shelfOf(event), searchableText(event)]
    return text === "" ? [] : { shelf, seq: row.seq, band: bandOf(shelf, row), text }
  })
  return Effect.flatMap(Dialect, ({ search }) =>
    Effect.forEach(
      groupBy(entries, ({ shelf }) => shelf),
      ([shelf, own]) => search.add(tableOf(shelf), own)
    )
  )
}

/** Removes the entries of some events, on whichever shelf. It needs the lock on the job `index`. */
export const unindex = (rows: ReadonlyArray<Placed>): Query<unknown> =>
  Effect.flatMap(Dialect, ({ search }) =>
    Effect.forEach(shelves, (shelf) =>
      search.remove(
        tableOf(shelf),
        rows.map((row) => ({ seq: row.seq, band: bandOf(shelf, row) }))
      )
    )
  )

/** Replaces the entries of events that have changed, which `before` has with their old times and sessions. It needs the lock on the job `index`. */
export const reindex = (rows: ReadonlyArray<Row>, before: ReadonlyArray<Row> = rows): Query<void> =>
  Effect.gen(function* () {
    const reached = yield* indexedTo
    const indexed = rows.filter(({ seq }) => seq <= reached)
    if (indexed.length === 0) return
    yield* unindex(before.filter(({ seq }) => seq <= reached))
    yield* add(indexed)
  })

/** Gives the place that it has reached. */
const indexPage = (end: number): Query<number> =>
  Effect.gen(function* () {
    const [sql, dialect] = [yield* SqlClient, yield* Dialect]
    yield* dialect.lockJob("index")
    const rows = yield* withBodies(sql<Row>`
      SELECT seq, id, ref, time, head, body FROM events WHERE seq > ${yield* indexedTo} AND seq <= ${end}
      ORDER BY seq LIMIT ${pageSize}`)
    yield* add(rows)
    const reached = rows[pageSize - 1]?.seq ?? end
    yield* sql`UPDATE search_progress SET seq = ${reached} WHERE seq < ${reached}`
    return reached
  })

/** Indexes the events that are new, in short transactions. With none, it takes no lock. */
export const indexEvents = (onProgress?: (done: number, total: number) => Effect.Effect<void>): Query<void> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const [start, end] = [yield* indexedTo, yield* logEnd]
    for (let done = start; done < end; ) {
      done = yield* sql.withTransaction(indexPage(end))
      if (onProgress) yield* onProgress(done - start, end - start)
    }
  })
