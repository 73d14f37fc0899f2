// Reads the log of a store's file, however damaged.
import { Event, messageOf } from "@hookline/core"
import { decodeRecord } from "@hookline/core/adapter"
import { unlessThrown } from "@hookline/core/support"
import type { Database, Row } from "@hookline/sqlite"
import * as Either from "effect/Either"
import { linesIn, makeUnpacker, placeIn } from "./bodies/pack.ts"
import { type Carved, carve } from "./carve.ts"
import { lostReader } from "./corrections.ts"
import { type EventRow, joinEvent } from "./rows.ts"

const lastPlace = 2 ** 31

export const isLocked = (error: unknown): boolean => /locked|busy/.test(messageOf(error))

/** The rows that come before any damage. */
export const rowsUntilDamage = function* (
  database: Database,
  query: string,
  ...parameters: Array<number>
): Generator<Row> {
  try {
    yield* database.prepare(query).iterate(...parameters)
  } catch (error) {
    if (isLocked(error)) throw error
  }
}

/** An event and its place in the log. */
export type Placed = readonly [seq: number, event: Event]

type StoredRow = Required<EventRow>
type Place = (row: StoredRow) => Placed | undefined

/** Makes events of rows. `blocks` gives what may be the block with a number, and `onLoss` hears of each lost body. */
const makePlace = (blocks: (block: number) => Iterable<Uint8Array>, onLoss: () => void): Place => {
  const unpack = makeUnpacker((block) => {
    for (const data of blocks(block)) if (data instanceof Uint8Array && linesIn(data).length > 0) return data
    return undefined
  })
  const eventIn = (row: EventRow) => {
    const event = unlessThrown(() => joinEvent(row))
    return event && Either.isRight(decodeRecord(Event, event)) ? event : undefined
  }
  return (row) => {
    const place = unlessThrown(() => placeIn(row.body))
    const body = place ? unlessThrown(() => unpack(place)) : row.body
    const whole = body && eventIn({ ...row, body })
    if (whole) return [row.seq, whole]
    const bare = place && eventIn({ seq: row.seq, id: row.id, head: row.head })
    if (!bare) return undefined
    onLoss()
    return [row.seq, bare.via === "history" ? { ...bare, merge: { ...bare.merge, reader: lostReader } } : bare]
  }
}

/** Reads up to each damaged page, then feels for the next sound one, in steps that grow slowly. */
const queriedEvents = function* (database: Database, placedIn: Place): Generator<Placed> {
  for (let [place, lastRead] = [0, 0]; place < lastPlace; place += 1 + Math.floor((place - lastRead) / 1000)) {
    for (const row of rowsUntilDamage(
      database,
      "SELECT seq, id, head, body FROM events WHERE seq >= ? ORDER BY seq",
      place
    )) {
      const placed = placedIn(row as unknown as StoredRow)
      if (!placed || placed[0] <= lastRead) continue
      place = lastRead = placed[0]
      yield placed
    }
  }
}

/** Fills the gaps in what SQLite gave with carved rows. Only SQLite sees the write-ahead log. */
const inOrder = function* (queried: Iterator<Placed>, carved: Iterable<StoredRow>, placedIn: Place): Generator<Placed> {
  let [next, lastRead] = [queried.next(), 0]
  const queriedUpTo = function* (seq: number): Generator<Placed> {
    for (; !next.done && next.value[0] <= seq; next = queried.next()) {
      lastRead = next.value[0]
      yield next.value
    }
  }
  for (const row of carved) {
    yield* queriedUpTo(row.seq)
    const placed = row.seq > lastRead && placedIn(row)
    if (!placed) continue
    lastRead = row.seq
    yield placed
  }
  yield* queriedUpTo(Number.POSITIVE_INFINITY)
}

/** The events that can be had, in order. `file` is the same file, opened plainly. `onLoss` hears of each without its content. */
export const readLog = (database: Database, file: number, isWhole: boolean, onLoss: () => void): Iterator<Placed> => {
  let carved: Carved | undefined
  const carvedOnce = () => (carved ??= carve(file))
  const blocks = function* (block: number) {
    for (const { data } of rowsUntilDamage(database, "SELECT data FROM blocks WHERE block = ?", block))
      yield data as Uint8Array
    yield* carvedOnce().blocks(block)
  }
  const placedIn = makePlace(blocks, onLoss)
  return inOrder(queriedEvents(database, placedIn), isWhole ? [] : carvedOnce().events, placedIn)
}
