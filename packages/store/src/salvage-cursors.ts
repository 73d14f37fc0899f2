// Places in another store's log mean nothing here. But while this log holds only what came from there, in the same order,
// each has its match, and the outlets need not be sent everything again.
import { SqlClient } from "@effect/sql/SqlClient"
import type { Row } from "@hookline/sqlite"
import * as Effect from "effect/Effect"
import { insertAll, insertAny, type Query } from "./rows.ts"

/** Puts another store's cursors at the end of this log, if that holds `added` events and so none from elsewhere. */
export const carryCursors = (cursors: ReadonlyArray<Row>, added: number): Query<void> =>
  Effect.gen(function* () {
    if (cursors.length === 0) return
    const sql = yield* SqlClient
    const [log] = yield* sql<{ count: number; place: number }>`
      SELECT count(*) AS count, coalesce(max(seq), 0) AS place FROM events`
    if (log?.count !== added) return
    for (const { name, refused, refusal } of cursors) {
      const isNew = yield* insertAny("cursors", [{ name, place: log.place, refused, refusal, failures: 0 }])
      if (isNew && Number(refused) > 0) yield* insertAll("refusals", [{ name, from_place: 0, to_place: log.place }])
    }
  })
