import { SqlClient } from "@effect/sql/SqlClient"
import { deriveSession, type Event } from "@hookline/core"
import { countFresh, groupBy, settledLength } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import { eventsAt } from "../bodies/read.ts"
import { sharersOf } from "../forks.ts"
import { type EventRow, joinEvent, type Query, whole } from "../rows.ts"

/** A session's events up to a place in the log, without their content, each with its own place. */
export const headsUpTo = (ref: number, place: number): Query<ReadonlyMap<Event, number>> =>
  Effect.flatMap(
    SqlClient,
    (sql) => sql<EventRow>`SELECT seq, id, head FROM events WHERE ref = ${ref} AND seq <= ${whole(place)} ORDER BY seq`
  ).pipe(Effect.map((rows) => new Map(rows.map((row) => [joinEvent(row), row.seq]))))

const countedIn = (ref: number, from: number, to: number, isDone: (ref: number) => boolean) =>
  Effect.gen(function* () {
    const places = yield* headsUpTo(ref, to)
    const heads = [...places.keys()]
    const start = settledLength(heads.filter((event) => (places.get(event) ?? 0) <= from))
    const [earlier, fresh] = [heads.slice(0, start), heads.slice(start, settledLength(heads))]
    if (fresh.length === 0) return []
    // The end of a call that is still open takes its input from the request.
    const open = deriveSession(earlier).calls.flatMap((call) => (call.open ? call.events : []))
    const full = yield* eventsAt([...open, ...fresh].map((event) => places.get(event) ?? 0))
    const filled = (events: ReadonlyArray<Event>) => events.map((event) => full.get(places.get(event) ?? 0) ?? event)
    const sharers = yield* Effect.forEach((yield* sharersOf(ref)).keys(), (other) =>
      Effect.map(headsUpTo(other, isDone(other) ? to : from), (theirs) => [...theirs.keys()])
    )
    return countFresh(filled(fresh), { earlier: filled(earlier), sharers })
  })

/** What the events after one place in the log, and up to another, add to those before them: each thing once. */
export const countedBetween = (from: number, to: number): Query<ReadonlyArray<Event>> =>
  Effect.gen(function* () {
    const rows = yield* (yield* SqlClient)<{ ref: number }>`
      SELECT ref FROM events WHERE seq > ${whole(from)} AND seq <= ${whole(to)} ORDER BY seq`
    const refs = [...groupBy(rows, ({ ref }) => ref).keys()]
    const counted = yield* Effect.forEach(refs, (ref, place) =>
      countedIn(ref, from, to, (other) => refs.slice(0, place).includes(other))
    )
    return counted.flat()
  })
