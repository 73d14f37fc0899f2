import { SqlClient } from "@effect/sql/SqlClient"
import { groupBy } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import { Dialect } from "../dialect/dialect.ts"
import { inChunks, type Query } from "../rows.ts"
import { type Packed, pack, placeIn, thinned, unpacked } from "./pack.ts"

/** Stores the blocks that some of their bodies need, with no other's text, and gives each one's `body` column. */
export const saveBodies = ({ bodies, blocks }: Packed, wanted: Packed["bodies"] = bodies): Query<Array<string>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const byBlock = (some: Packed["bodies"]) =>
      groupBy(
        some.filter((body) => typeof body !== "string"),
        ([block]) => block
      )
    const [all, numbers] = [byBlock(bodies), new Map<number, number | undefined>()]
    for (const [block, places] of byBlock(wanted)) {
      const [whole, lines] = [blocks[block] as Uint8Array, new Set(places.map(([, line]) => line))]
      const data = lines.size === all.get(block)?.length ? whole : thinned(whole, (line) => lines.has(line))
      const [row] = yield* sql<{ block: number }>`INSERT INTO blocks (data) VALUES (${data}) RETURNING block`
      numbers.set(block, row?.block)
    }
    return wanted.map((body) => (typeof body === "string" ? body : `[${numbers.get(body[0])},${body[1]}]`))
  })

/** Takes the text out of the blocks, for the `body` columns of events that this transaction deletes or replaces. */
export const releaseBodies = (columns: ReadonlyArray<string>): Query<void> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const places = columns.map(placeIn).filter((place) => place !== undefined)
    for (const [block, own] of groupBy(places, ([block]) => block)) {
      const lines = new Set(own.map(([, line]) => line))
      const [row] = yield* sql<{ data: Uint8Array }>`SELECT data FROM blocks WHERE block = ${block}`
      const data = row && thinned(row.data, (line) => !lines.has(line))
      yield* data
        ? sql`UPDATE blocks SET data = ${data} WHERE block = ${block}`
        : sql`DELETE FROM blocks WHERE block = ${block}`
    }
  })

/** An event's place in the log, its new body, and any other columns to set. */
type Replacement = Readonly<Record<string, unknown>> & { readonly seq: number; readonly body: string }

/** Changes events in their places in the log. Run it in a transaction. */
export const replaceEvents = (replacements: ReadonlyArray<Replacement>): Query<void> =>
  Effect.gen(function* () {
    const [sql, { compressesItself }] = [yield* SqlClient, yield* Dialect]
    const old = yield* inChunks(
      replacements.map(({ seq }) => seq),
      (seqs) => sql<{ body: string }>`SELECT body FROM events WHERE ${sql.in("seq", seqs)} AND body LIKE '[%'`
    )
    yield* releaseBodies(old.map(({ body }) => body))
    const columns = yield* saveBodies((compressesItself ? unpacked : pack)(replacements.map(({ body }) => body)))
    for (const [index, { seq, ...row }] of replacements.entries())
      yield* sql`UPDATE events SET ${sql.update({ ...row, body: columns[index] })} WHERE seq = ${seq}`
  })
