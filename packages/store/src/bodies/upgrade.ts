// Before format 6 each body lay in its event's row. Such a row stays readable, so this may stop and go on at any point.
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import { Dialect } from "../dialect/dialect.ts"
import { markOf, setMark } from "../marks.ts"
import type { OnProgress, Query } from "../rows.ts"
import { replaceEvents } from "./write.ts"

/** How to compress a store. */
export interface CompressOptions {
  readonly onProgress?: OnProgress | undefined
  /** The room on the store's disk. A step that might use it up is left for another time. */
  readonly freeBytes?: Effect.Effect<number> | undefined
}

/** Short transactions, so that a writer never waits long. */
const placesAtOnce = 1000

/** What is left free for the hooks, whatever happens here. */
const spareBytes = 16 * 1024 * 1024

type HasRoom = (bytes: number) => Effect.Effect<boolean>

/** Gives the place that it has reached, or nothing if the disk has no room. */
const packPage = (end: number, hasRoom: HasRoom): Query<number | undefined> =>
  Effect.gen(function* () {
    const [sql, from] = [yield* SqlClient, yield* markOf("packed_to")]
    const rows = yield* sql<{ seq: number; body: string }>`
      SELECT seq, body FROM events WHERE seq > ${from} AND seq <= ${end} AND body LIKE '{%'
      ORDER BY seq LIMIT ${placesAtOnce}`
    // Each page goes through the log, and again when the file is made shorter.
    if (!(yield* hasRoom(3 * rows.reduce((sum, { body }) => sum + body.length, 0)))) return undefined
    // Only damage puts a line break there, and in a block it would shift all the bodies after it.
    yield* replaceEvents(rows.filter(({ body }) => !body.includes("\n")))
    const reached = rows[placesAtOnce - 1]?.seq ?? end
    yield* setMark("packed_to", reached)
    return reached
  })

/** Compresses the bodies that an earlier format stored, and shrinks the file. With none, it takes no lock. */
export const packOldBodies = ({
  onProgress,
  freeBytes = Effect.succeed(Infinity)
}: CompressOptions = {}): Query<void> =>
  Effect.gen(function* () {
    const [sql, dialect, end] = [yield* SqlClient, yield* Dialect, yield* markOf("unpacked_to")]
    if (end === 0) return
    const hasRoom: HasRoom = (bytes) => Effect.map(freeBytes, (free) => free >= bytes + spareBytes)
    for (let done: number | undefined = yield* markOf("packed_to"); done < end; ) {
      done = (yield* hasRoom(0)) ? yield* sql.withTransaction(packPage(end, hasRoom)) : undefined
      if (done === undefined) return
      yield* dialect.reclaim
      if (onProgress) yield* onProgress(done, end)
    }
    // The rows have left their pages nearly empty, and only rewriting the file gives that room back.
    if ((yield* markOf("unpacked_to")) === 0 || !(yield* hasRoom(yield* dialect.fileBytes))) return
    yield* dialect.rewrite
    yield* setMark("unpacked_to", 0)
  })
