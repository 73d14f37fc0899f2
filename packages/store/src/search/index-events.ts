// The index follows the log at its own pace, so that recording does not wait for it.

import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import { withBodies } from "../bodies/read.ts"
import type { IndexEntry } from "../dialect/contract.ts"
import { Dialect } from "../dialect/dialect.ts"
import { logEnd } from "../queries/events.ts"
import { type EventRow, joinEvent, type Query } from "../rows.ts"
import { searchableText } from "./words.ts"

const pageSize = 1000

export const placeInIndex = ({
  seq,
  time
}: {
  readonly seq: number
  readonly time: number
}): Omit<IndexEntry, "text"> => ({
  seq,
  minute: Math.max(0, Math.floor(time / 60_000))
})

/** The place in the log up to which events can be found. */
export const indexedTo: Query<number> = Effect.map(
  Effect.flatMap(SqlClient, (sql) => sql<{ seq: number }>`SELECT seq FROM search_progress`),
  ([row]) => row?.seq ?? 0
)

type Row = Required<EventRow> & { readonly time: number }

const add = (rows: ReadonlyArray<Row>): Query<unknown> => {
  const entries = rows
    .map((row) => ({ ...placeInIndex(row), text: searchableText(joinEvent(row)) }))
    .filter(({ text }) => text !== "")
  return entries.length > 0 ? Effect.flatMap(Dialect, ({ search }) => search.add(entries)) : Effect.void
}

/** Replaces the entries of events that have changed, which `before` has with their old times. It needs the lock on the job `index`. */
export const reindex = (rows: ReadonlyArray<Row>, before: ReadonlyArray<Row> = rows): Query<void> =>
  Effect.gen(function* () {
    const reached = yield* indexedTo
    const indexed = rows.filter(({ seq }) => seq <= reached)
    if (indexed.length === 0) return
    yield* (yield* Dialect).search.remove(before.filter(({ seq }) => seq <= reached).map(placeInIndex))
    yield* add(indexed)
  })

/** Gives the place that it has reached. */
const indexPage = (end: number): Query<number> =>
  Effect.gen(function* () {
    const [sql, dialect] = [yield* SqlClient, yield* Dialect]
    yield* dialect.lockJob("index")
    const rows = yield* withBodies(sql<Row>`
      SELECT seq, id, time, head, body FROM events WHERE seq > ${yield* indexedTo} AND seq <= ${end}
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
