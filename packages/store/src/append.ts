import { SqlClient } from "@effect/sql/SqlClient"
import type { Event } from "@hookline/core"
import { groupBy } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import { saveBodies } from "./bodies/write.ts"
import { type Checkpoint, saveCheckpoints } from "./checkpoints.ts"
import { correct, corrects, type Filed } from "./corrections.ts"
import { Dialect } from "./dialect/dialect.ts"
import { noteOriginals } from "./forks.ts"
import { inferSessions } from "./infer-sessions.ts"
import { bodiesIn, type Item, itemsIn, type Parcel, parcelOf } from "./parcel.ts"
import { type EventRow, inChunks, insertAll, joinEvent, machineOf, type Query, splitEvent } from "./rows.ts"
import { markStale, type SessionRow } from "./session-rows.ts"

type IsWanted = (event: Event, session: SessionRow) => boolean

/** An event without a real time gets a later one whenever it is sent, so only a session that is wholly gone tells. */
const wasPruned = ({ time, setAside }: Event, { pruned_to, ended_at }: SessionRow): boolean =>
  Date.parse(time) <= pruned_to || (setAside?.time !== undefined && pruned_to >= 0 && ended_at === null)

/** Pruned history is left out, since the agent still has it and a backfill would bring it back. */
const isNotPrunedHistory: IsWanted = (event, session) => event.via !== "history" || !wasPruned(event, session)

type Entry = Item & Filed

/** The wanted events of some parcels, each with its session. */
const file = (isWanted: IsWanted, parcels: ReadonlyArray<Parcel>): Query<ReadonlyArray<Entry>> =>
  Effect.gen(function* () {
    const given = parcels.flatMap(itemsIn)
    yield* (yield* Dialect).lockMachines([...new Set(given.map(({ event }) => machineOf(event)))])
    const events = yield* inferSessions(given.map(({ event }) => event))
    const sessions = yield* markStale(events)
    return given.flatMap(({ parcel, id, head, body, event: before }, index) => {
      const event = events[index] as Event
      const session = sessions.get(event) as SessionRow
      const { ref, machine } = session
      return isWanted(event, session)
        ? { parcel, id, head: event === before ? head : splitEvent(event).head, body, event, ref, machine }
        : []
    })
  })

/** Tells the events that are new from those that correct a stored one. Of two with one id, the first counts. */
const sortOut = (entries: ReadonlyArray<Entry>) =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const [firsts, newer] = [new Set<Entry>(), new Set<Entry>()]
    for (const [machine, own] of groupBy(entries, (entry) => entry.machine)) {
      const byId = new Map(own.toReversed().map((entry) => [entry.id, entry]))
      for (const entry of byId.values()) firsts.add(entry)
      const stored = yield* inChunks(
        [...byId.keys()],
        (ids) => sql<EventRow>`SELECT seq, id, head FROM events WHERE ${sql.in("id", ids)} AND machine = ${machine}`
      )
      for (const row of stored) {
        const entry = byId.get(row.id) as Entry
        firsts.delete(entry)
        if (corrects(entry.event, joinEvent(row))) newer.add(entry)
      }
    }
    return { fresh: entries.filter((entry) => firsts.has(entry)), newer: entries.filter((entry) => newer.has(entry)) }
  })

const insert = (entries: ReadonlyArray<Entry>): Query<void> =>
  Effect.gen(function* () {
    const rows = yield* Effect.forEach(
      groupBy(entries, ({ parcel }) => parcel),
      ([parcel, own]) =>
        Effect.map(
          saveBodies(
            parcel,
            own.map(({ body }) => body)
          ),
          (columns) =>
            own.map(({ event, ref, machine, id, head }, index) => {
              return { ref, machine, time: Date.parse(event.time), id, head, body: columns[index] }
            })
        )
    )
    yield* (yield* Dialect).announceAppend
    yield* insertAll("events", rows.flat())
  })

const withContent = (entries: ReadonlyArray<Entry>): ReadonlyArray<Filed> =>
  [...groupBy(entries, ({ parcel }) => parcel)].flatMap(([parcel, own]) => {
    const textOf = bodiesIn(parcel)
    return own.map((entry) => ({ ...entry, event: joinEvent({ ...entry, body: textOf(entry.body) }) }))
  })

/** Correcting takes a lock that must come first, so it has a transaction of its own, and the checkpoints wait for that. */
const appendWhere = (
  isWanted: IsWanted,
  parcels: ReadonlyArray<Parcel>,
  checkpoints: ReadonlyArray<Checkpoint> = []
): Query<ReadonlyArray<Event>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const { fresh, newer } = yield* sql.withTransaction(
      Effect.gen(function* () {
        const entries = yield* file(isWanted, parcels)
        yield* noteOriginals(entries)
        const sorted = yield* sortOut(entries)
        yield* insert(sorted.fresh)
        if (sorted.newer.length === 0) yield* saveCheckpoints(checkpoints)
        return sorted
      })
    )
    if (newer.length > 0)
      yield* sql.withTransaction(Effect.zipRight(correct(withContent(newer)), saveCheckpoints(checkpoints)))
    return fresh.map(({ event }) => event)
  })

/**
 * Adds the events whose ids are new, in one transaction with the checkpoints after them, and gives them without their
 * content. Those from a newer reader correct the stored ones.
 */
export const appendParcels = (
  parcels: ReadonlyArray<Parcel>,
  checkpoints: ReadonlyArray<Checkpoint>
): Query<ReadonlyArray<Event>> => appendWhere(isNotPrunedHistory, parcels, checkpoints)

const appendEvents = (isWanted: IsWanted, batch: ReadonlyArray<Event>, checkpoint?: Checkpoint): Query<number> =>
  Effect.gen(function* () {
    const parcel = parcelOf(batch, !(yield* Dialect).compressesItself)
    return (yield* appendWhere(isWanted, [parcel], checkpoint && [checkpoint])).length
  })

/** The same for one batch. It says how many were new. */
export const append = (batch: ReadonlyArray<Event>, checkpoint?: Checkpoint): Query<number> =>
  appendEvents(isNotPrunedHistory, batch, checkpoint)

/** The same for events from another store, which may still have all that was pruned here. */
export const merge = (batch: ReadonlyArray<Event>): Query<number> =>
  appendEvents((event, session) => !wasPruned(event, session), batch)
