// The one change that a stored event can have: a newer reader of the history says more exactly what its record meant.
// It keeps its place in the log, so no Sink gets it twice. A log of the corrections leads a relay to them.

import { isDeepStrictEqual } from "node:util"
import { SqlClient } from "@effect/sql/SqlClient"
import type { Event } from "@hookline/core"
import { groupBy } from "@hookline/core/derive"
import { withoutContent } from "@hookline/core/redact"
import * as Effect from "effect/Effect"
import { withBodies } from "./bodies/read.ts"
import { replaceEvents } from "./bodies/write.ts"
import { Dialect } from "./dialect/dialect.ts"
import { type EventRow, inChunks, insertAll, joinEvent, key, type Query, splitEvent } from "./rows.ts"
import { reindex } from "./search/index-events.ts"
import { shelfOf } from "./search/shelves.ts"
import { searchableText } from "./search/words.ts"

/** An event, and the session in which it belongs. */
export interface Filed {
  readonly event: Event
  readonly ref: number
  readonly machine: string
}

type Row = Required<EventRow> & { readonly ref: number; readonly time: number }

/** Stands for the reader of history whose content was lost to damage. Any other corrects it, and brings that back. */
export const lostReader = 0

const readerOf = ({ via, merge }: Event): number => (via === "history" ? (merge?.reader ?? 1) : Number.NaN)

/** Whether an event comes from a newer reader than the stored one with its id. What hooks saw never changes. */
export const corrects = (given: Event, old: Event): boolean => readerOf(given) > readerOf(old)

const stored = (event: Event): Event => joinEvent(splitEvent(event))

const isBare = (event: Event): boolean => isDeepStrictEqual(event, withoutContent(event))

/** Who recorded it, and when, stays. Content neither comes nor goes, where `capture` or forwarding has changed since. */
const amend = (old: Event, given: Event): Event => {
  const worded = (isBare(old) && readerOf(old) !== lostReader) || isBare(given) ? old : given
  const { repo, branch, checkout } = given.origin ?? {}
  return stored({
    ...joinEvent({ ...splitEvent(given), body: splitEvent(worded).body }),
    title: worded.title,
    receivedAt: old.receivedAt,
    // A borrowed time, or none of its own, may be that of the reading.
    time: (given.timeInferred && old.timeInferred) || given.time === given.receivedAt ? old.time : given.time,
    merge: { ...given.merge, revision: old.merge?.revision ?? given.merge?.revision },
    origin: old.origin
      ? { ...old.origin, repo: old.origin.repo ?? repo, branch, checkout: old.origin.checkout ?? checkout }
      : given.origin
  })
}

const differs = (a: Event, b: Event): boolean =>
  !isDeepStrictEqual({ ...a, merge: { ...a.merge, reader: 0 } }, { ...b, merge: { ...b.merge, reader: 0 } })

const storedRows = (machine: string, events: ReadonlyArray<Filed>): Query<ReadonlyArray<Row>> =>
  Effect.flatMap(SqlClient, (sql) =>
    inChunks([...new Set(events.map(({ event }) => key(event.id)))], (ids) =>
      withBodies(sql<Row>`
          SELECT seq, id, ref, time, head, body FROM events WHERE ${sql.in("id", ids)} AND machine = ${machine}`)
    )
  )

const changesFor = (machine: string, events: ReadonlyArray<Filed>) =>
  Effect.map(storedRows(machine, events), (rows) => {
    // Of two with one id, the first would have been stored.
    const byId = new Map(events.toReversed().map((filed) => [key(filed.event.id), filed]))
    return rows.flatMap((was) => {
      const [old, { event: given, ref }] = [joinEvent(was), byId.get(was.id) as Filed]
      if (!corrects(given, old)) return []
      const event = amend(old, stored(given))
      const now = { seq: was.seq, ref, time: Date.parse(event.time), ...splitEvent(event) }
      const isElsewhere = now.time !== was.time || ref !== was.ref || shelfOf(event) !== shelfOf(old)
      const movesInIndex = isElsewhere || searchableText(event) !== searchableText(old)
      return { was, now, movesInIndex, isChanged: was.ref !== ref || differs(event, old) }
    })
  })

/** Replaces the stored events that an older reader gave with these, where they differ. Run it in a transaction. */
export const correct = (events: ReadonlyArray<Filed>): Query<void> =>
  Effect.gen(function* () {
    const [sql, dialect] = [yield* SqlClient, yield* Dialect]
    const byMachine = groupBy(events, ({ machine }) => machine)
    yield* dialect.lockJob("index")
    yield* dialect.lockMachines([...byMachine.keys()])
    const rewritten = (yield* Effect.forEach(byMachine, ([machine, own]) => changesFor(machine, own))).flat()
    const rows = rewritten.map(({ now: { id: _, ...row } }) => row)
    yield* replaceEvents(rows.toSorted((a, b) => a.seq - b.seq))
    // The others only name the newer reader, which keeps the first of two records with one id.
    const changes = rewritten.filter(({ isChanged }) => isChanged)
    const moved = changes.filter(({ movesInIndex }) => movesInIndex)
    yield* reindex(
      moved.map(({ now }) => now),
      moved.map(({ was }) => was)
    )
    yield* insertAll(
      "corrections",
      changes.map(({ now }) => ({ seq: now.seq }))
    )
    yield* inChunks(
      [...new Set(changes.flatMap(({ was, now }) => [was.ref, now.ref]))],
      (refs) => sql`UPDATE sessions SET stale = stale + 1 WHERE ${sql.in("ref", refs)}`
    )
  })

/** The last place in the log of corrections. Its places commit in order, since one lock covers them all. */
export const lastCorrection: Query<number> = Effect.map(
  Effect.flatMap(SqlClient, (sql) => sql<{ place: number | null }>`SELECT max(place) AS place FROM corrections`),
  ([row]) => row?.place ?? 0
)

/** Corrected events, and the place in the log of corrections to go on from. */
export interface CorrectionPage {
  readonly events: ReadonlyArray<Event>
  readonly next: number
}

/** The next events that were corrected after a place in that log, of those up to a place in the log of events. */
export const correctionsAfter = (place: number, upTo: number, size: number): Query<CorrectionPage> =>
  Effect.gen(function* () {
    const [sql, end] = [yield* SqlClient, yield* lastCorrection]
    const rows = yield* withBodies(sql<Required<EventRow> & { place: number }>`
      SELECT c.place, e.seq, e.id, e.head, e.body FROM corrections c CROSS JOIN events e
      WHERE c.place > ${place} AND c.place <= ${end} AND c.seq <= ${upTo} AND e.seq = c.seq
      ORDER BY c.place LIMIT ${size}`)
    return { events: rows.map(joinEvent), next: rows[size - 1]?.place ?? Math.max(end, place) }
  })
