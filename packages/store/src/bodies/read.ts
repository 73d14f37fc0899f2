import { SqlClient } from "@effect/sql/SqlClient"
import { SqlError } from "@effect/sql/SqlError"
import type { Event } from "@hookline/core"
import * as Effect from "effect/Effect"
import { type EventRow, inChunks, joinEvent, type Query } from "../rows.ts"
import { makeUnpacker, placeIn } from "./pack.ts"

type WithBody = { readonly body: string }

/** Gives nothing if a body is not in its place. */
const unpackRows = <Row extends WithBody>(rows: ReadonlyArray<Row>): Query<ReadonlyArray<Row> | undefined> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const packed = rows.flatMap((row) => {
      const place = placeIn(row.body)
      return place ? { row, place } : []
    })
    if (packed.length === 0) return rows
    const blocks = yield* inChunks(
      [...new Set(packed.map(({ place: [block] }) => block))],
      (chunk) =>
        sql<{ block: number; data: Uint8Array }>`SELECT block, data FROM blocks WHERE ${sql.in("block", chunk)}`
    )
    const byNumber = new Map(blocks.map(({ block, data }) => [block, data]))
    const unpack = makeUnpacker((block) => byNumber.get(block))
    const inOrder = packed.toSorted((a, b) => a.place[0] - b.place[0])
    const bodies = new Map(inOrder.map(({ row, place }) => [row, unpack(place)]))
    return [...bodies.values()].every(Boolean)
      ? rows.map((row) => ({ ...row, body: bodies.get(row) ?? row.body }))
      : undefined
  })

/** Another process may prune or correct an event between the reading of its row and that of its block. */
const mostAttempts = 10

/** Runs a query that selects `body` of events, and gives its rows with each body as JSON text, wherever that is kept. */
export const withBodies = <Row extends WithBody>(select: Query<ReadonlyArray<Row>>): Query<ReadonlyArray<Row>> =>
  Effect.gen(function* () {
    for (let attempt = 0; attempt < mostAttempts; attempt++) {
      const rows = yield* unpackRows(yield* select)
      if (rows) return rows
    }
    return yield* new SqlError({ message: "the text of some events is damaged" })
  })

/** The whole rows at some places in the log. */
export const rowsAt = (seqs: ReadonlyArray<number>): Query<ReadonlyArray<Required<EventRow>>> =>
  Effect.flatMap(SqlClient, (sql) =>
    inChunks(
      // Neighbours share a block.
      seqs.toSorted((a, b) => a - b),
      (chunk) =>
        withBodies(sql<Required<EventRow>>`SELECT seq, id, head, body FROM events WHERE ${sql.in("seq", chunk)}`)
    )
  )

/** The whole events there. */
export const eventsAt = (seqs: ReadonlyArray<number>): Query<ReadonlyMap<number, Event>> =>
  Effect.map(rowsAt(seqs), (rows) => new Map(rows.map((row) => [row.seq, joinEvent(row)])))
