// Format 1 may hold events that were never redacted: those of chats, and those that came from another store's file.

import { SqlClient } from "@effect/sql/SqlClient"
import type { Event } from "@hookline/core"
import * as Effect from "effect/Effect"
import { withBodies } from "./bodies/read.ts"
import { replaceEvents } from "./bodies/write.ts"
import { Dialect } from "./dialect/dialect.ts"
import { erase, noteDeletion } from "./erase.ts"
import { markOf, setMark } from "./marks.ts"
import { refresh } from "./refresh.ts"
import { type EventRow, inChunks, joinEvent, type Query, splitEvent } from "./rows.ts"
import { reindex } from "./search/index-events.ts"

type Row = Required<EventRow> & { readonly ref: number; readonly machine: string; readonly time: number }

const pageSize = 500

/** Gives the number of events that it changed, or nothing if no page was left. */
const scrubPage = (clean: (event: Event) => Event): Query<number | undefined> =>
  Effect.gen(function* () {
    const [sql, dialect] = [yield* SqlClient, yield* Dialect]
    yield* dialect.lockJob("index")
    const rows = yield* withBodies(sql<Row>`
      SELECT seq, id, ref, machine, time, head, body FROM events WHERE seq <= ${yield* markOf("unscrubbed_to")}
      ORDER BY seq DESC LIMIT ${pageSize}`)
    const last = rows.at(-1)
    if (!last) return undefined
    const changed = rows.flatMap((row) => {
      const event = joinEvent(row)
      const cleaned = clean(event)
      return cleaned === event ? [] : { ...row, ...splitEvent(cleaned) }
    })
    if (changed.length > 0) yield* dialect.lockMachines(changed.map(({ machine }) => machine))
    yield* replaceEvents(changed.map(({ seq, head, body }) => ({ seq, head, body })))
    yield* reindex(changed)
    yield* inChunks(
      [...new Set(changed.map(({ ref }) => ref))],
      (refs) => sql`UPDATE sessions SET stale = stale + 1 WHERE ${sql.in("ref", refs)}`
    )
    // Never to 0, which would say that the erasing is done too.
    yield* setMark("unscrubbed_to", last.seq - 1 || -1)
    return changed.length
  })

/** Whether the store has events from format 1 that are yet to be scrubbed. */
export const needsScrub: Query<boolean> = Effect.map(markOf("unscrubbed_to"), (place) => place !== 0)

/** Replaces each event of format 1 with its clean form, and erases the old text. It goes on where it stopped. */
export const scrub = (clean: (event: Event) => Event): Query<number> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const next = sql.withTransaction(scrubPage(clean))
    let total = 0
    for (let count = yield* next; count !== undefined; count = yield* next) total += count
    yield* refresh
    // Also where nothing changed: format 1 left the text of what it pruned.
    yield* sql.withTransaction(Effect.zipRight(noteDeletion, setMark("unscrubbed_to", 0)))
    yield* erase
    return total
  })
