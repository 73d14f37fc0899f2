// The index holds no text of its own, and follows the log at its own pace, so that recording does not wait for it.
// A row's id is its event's minute above its `seq`, which lets a search walk from the newest and stop early.
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import { type EventRow, joinEvent, type Query } from "../rows.ts"
import { searchableText, toWords } from "./words.ts"

/** The bits of a row id that hold the `seq`. */
export const seqBits = 31

const pageSize = 1000

const indexedTo: Query<number> = Effect.map(
  Effect.flatMap(SqlClient, (sql) => sql<{ seq: number }>`SELECT seq FROM search_progress`),
  ([row]) => row?.seq ?? 0
)

const indexPage: Query<number> = Effect.gen(function* () {
  const sql = yield* SqlClient
  const rows = yield* sql<EventRow & { time: number }>`
    SELECT seq, id, time, head, body FROM events WHERE seq > ${yield* indexedTo} ORDER BY seq LIMIT ${pageSize}`
  // FTS5 writes a new segment whenever a row id is lower than the one before.
  const entries = rows
    .map(
      (row) => [Math.max(0, Math.floor(row.time / 60_000)), row.seq, toWords(searchableText(joinEvent(row)))] as const
    )
    .filter(([, , words]) => words !== "")
    .sort((a, b) => a[0] - b[0] || a[1] - b[1])
  if (entries.length > 0) {
    const values = entries.map(() => `((? << ${seqBits}) | ?, ?)`).join()
    yield* sql.unsafe(`INSERT INTO search (rowid, words) VALUES ${values}`, entries.flat())
  }
  const last = rows.at(-1)?.seq
  if (last !== undefined) yield* sql`UPDATE search_progress SET seq = ${last}`
  return last ?? Number.POSITIVE_INFINITY
})

/** Indexes the events that are new, in short transactions. With none, it takes no lock. */
export const indexEvents = (onProgress?: (done: number, total: number) => Effect.Effect<void>): Query<void> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const start = yield* indexedTo
    const end = (yield* sql<{ seq: number | null }>`SELECT max(seq) AS seq FROM events`)[0]?.seq ?? 0
    for (let done = start; done < end; ) {
      done = yield* sql.withTransaction(indexPage)
      if (onProgress) yield* onProgress(done - start, end - start)
    }
  })

/** Takes a session's events before a time out of the index. */
export const unindex = (ref: number, until: number, upTo: number): Query<unknown> =>
  Effect.flatMap(
    SqlClient,
    (sql) => sql`
      DELETE FROM search WHERE rowid IN (
        SELECT (max(0, time / 60000) << ${seqBits}) | seq FROM events WHERE ref = ${ref} AND time < ${until} AND seq <= ${upTo})`
  )

/** Rewrites the index without the words of deleted events. */
export const compactIndex: Query<unknown> = Effect.flatMap(
  SqlClient,
  (sql) => sql`INSERT INTO search (search) VALUES ('optimize')`
)
