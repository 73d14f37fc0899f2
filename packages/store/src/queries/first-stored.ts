// A receiver cannot give back what it was sent. So for it a record stays with the session that stored it first, though
// the store's own figures pass it to the original when that arrives after its fork.
import { SqlClient } from "@effect/sql/SqlClient"
import type { Event } from "@hookline/core"
import { forkedAt, isTotal } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import { inOrderOfClaim, keyOf, sharersOf, withoutInherited } from "../forks.ts"
import { machineOf, type Query } from "../rows.ts"
import { headsUpTo } from "./counted.ts"

/** The place in the log at which each record first came. */
const firstPlaces = (machine: string, heads: ReadonlyMap<Event, number>): ReadonlyMap<string, number> =>
  new Map(
    [...heads].reverse().flatMap(([event, place]) => (event.merge?.original ? [[keyOf(machine, event), place]] : []))
  )

/** The keys of the records that other sessions had first, and those sessions. */
const heldBefore = (ref: number, machine: string, own: ReadonlyMap<string, number>) =>
  Effect.gen(function* () {
    const [sql, sharers] = [yield* SqlClient, yield* sharersOf(ref)]
    const claims = yield* inOrderOfClaim([ref, ...sharers.keys()])
    const [copied, holders] = [new Set<string>(), [] as Array<{ other: number; keys: ReadonlySet<string> }>]
    for (const [other, keys] of [...sharers].sort(([a, one], [b, two]) => two.size - one.size || a - b)) {
      const [row] = yield* sql<{ began: number | null; pruned_to: number }>`
        SELECT pruned_to, (SELECT min(seq) FROM events WHERE ref = ${other}) AS began FROM sessions WHERE ref = ${other}`
      // What was pruned has no place any more, so the store's own order decides.
      const prunedAt = Number(row?.pruned_to) >= 0 && claims.indexOf(other) < claims.indexOf(ref) ? 0 : Infinity
      const began = Math.min(prunedAt, row?.began ?? Infinity)
      const open = [...keys].filter((key) => !copied.has(key) && (own.get(key) ?? 0) > began)
      if (open.length === 0) continue
      const theirs = firstPlaces(machine, yield* headsUpTo(other, Infinity))
      const earlier = open.filter((key) => (theirs.get(key) ?? prunedAt) < (own.get(key) ?? 0))
      for (const key of earlier) copied.add(key)
      if (earlier.length > 0) holders.push({ other, keys })
    }
    return { copied, holders }
  })

const ownHeads = (ref: number, machine: string): Query<ReadonlyArray<Event>> =>
  Effect.gen(function* () {
    const places = yield* headsUpTo(ref, Infinity)
    const heads = [...places.keys()]
    const { copied, holders } = yield* heldBefore(ref, machine, firstPlaces(machine, places))
    if (!holders[0]) return heads
    const { other, keys } = holders[0]
    const isShared = (event: Event) => keys.has(keyOf(machine, event))
    const own = yield* withoutInherited(heads, (event) => copied.has(keyOf(machine, event)), { ref: other, isShared })
    // If this is the original, then its fork's totals have taken in its subagents.
    const parting = forkedAt(heads, isShared)
    const isTakenIn = (event: Event) => event.subagent && event.usage && event.time < parting && !isShared(event)
    if (!own.some(isTakenIn)) return own
    const hasTotal = [...(yield* headsUpTo(other, Infinity)).keys()].some(
      (event) => isTotal(event) && event.time >= parting
    )
    return hasTotal ? own.flatMap((event) => (isTakenIn(event) ? withoutUsage(event) : event)) : own
  })

const withoutUsage = ({ usage: _, ...event }: Event): ReadonlyArray<Event> =>
  event.type === "usage.reported" ? [] : [event as Event]

/** Some stored events of one session, without the history that another session had stored first. */
export const firstStored = (events: ReadonlyArray<Event>): Query<ReadonlyArray<Event>> =>
  Effect.gen(function* () {
    const [sql, [first]] = [yield* SqlClient, events]
    if (!first) return events
    const [session] = yield* sql<{ ref: number }>`
      SELECT s.ref FROM events e JOIN sessions s ON s.ref = e.ref
      WHERE e.id = ${first.id} AND e.machine = ${machineOf(first)} AND s.shares = 1`
    if (!session) return events
    const own = new Map((yield* ownHeads(session.ref, machineOf(first))).map((head) => [head.id, head]))
    return events.flatMap((event) => {
      const head = own.get(event.id)
      return !head ? [] : event.usage ? ({ ...event, usage: head.usage } as Event) : event
    })
  })
