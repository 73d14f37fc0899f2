// Before format 6 each body lay in its event's row. Such a row stays readable, so this may stop and go on at any point.
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import { erase, noteDeletion } from "../erase.ts"
import { markOf, setMark } from "../marks.ts"
import type { OnProgress, Query } from "../rows.ts"
import { replaceEvents } from "./write.ts"

/** Short transactions, so that a writer never waits long. */
const placesAtOnce = 1000

/** Gives the place that it has reached. */
const packPage: Query<number> = Effect.gen(function* () {
  const sql = yield* SqlClient
  const [from, end] = [yield* markOf("packed_to"), yield* markOf("unpacked_to")]
  if (end === 0) return Number.POSITIVE_INFINITY
  const rows = yield* sql<{ seq: number; body: string }>`
    SELECT seq, body FROM events WHERE seq > ${from} AND seq <= ${end} AND body LIKE '{%'
    ORDER BY seq LIMIT ${placesAtOnce}`
  yield* replaceEvents(rows)
  const reached = rows[placesAtOnce - 1]?.seq ?? end
  yield* setMark("packed_to", reached)
  // The rows have left their pages nearly empty, and only rewriting the file gives that room back.
  if (reached === end) yield* Effect.zipRight(noteDeletion, setMark("unpacked_to", 0))
  return reached
})

/** Compresses the bodies that an earlier format stored, and shrinks the file. With none, it takes no lock. */
export const packOldBodies = (onProgress?: OnProgress): Query<void> =>
  Effect.gen(function* () {
    const [sql, end] = [yield* SqlClient, yield* markOf("unpacked_to")]
    if (end === 0) return
    for (let done = 0; done < end; ) {
      done = yield* sql.withTransaction(packPage)
      if (onProgress) yield* onProgress(Math.min(done, end), end)
    }
    yield* erase
  })
