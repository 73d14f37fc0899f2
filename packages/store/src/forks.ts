// A fork starts with a copy of another session's history. Both keep their events, and one of them counts each record.
import { SqlClient } from "@effect/sql/SqlClient"
import type { Event } from "@hookline/core"
import { forkedAt, groupBy, isTotal, isWork, ownPartOf, totalsAtFork } from "@hookline/core/derive"
import { hashText } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { type EventRow, inChunks, insertAny, joinEvent, machineOf, type Query } from "./rows.ts"

/** A record's key among the machine's sessions of one agent. */
export const keyOf = (machine: string, { agent, merge }: Event): string =>
  hashText(JSON.stringify([machine, agent, merge?.original]))

/** Notes which records each session holds, and marks every session that shares one for deriving again. */
export const noteOriginals = (events: ReadonlyArray<{ readonly event: Event; readonly ref: number }>): Query<void> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = events.flatMap(({ event, ref }) =>
      event.merge?.original
        ? {
            ref,
            original: keyOf(machineOf(event), event),
            live: Number(event.via !== "history"),
            of_subagent: Number(event.subagent !== undefined)
          }
        : []
    )
    const gained = (yield* insertAny("originals", rows)) ? rows : []
    yield* inChunks(
      [...new Set(gained.map(({ original }) => original))],
      (keys) => sql`
        UPDATE sessions SET shares = 1 WHERE ref IN (
          SELECT a.ref FROM originals a JOIN originals b ON b.original = a.original AND b.ref <> a.ref
          WHERE ${sql.in("a.original", keys)})`
    )
    // A running total may be what a fork has inherited.
    const changed = [...gained, ...events.filter(({ event }) => event.via === "history" && isTotal(event))]
    yield* inChunks(
      [...new Set(changed.map(({ ref }) => ref))],
      (refs) => sql`
        UPDATE sessions SET stale = stale + 1 WHERE ref IN (
          SELECT b.ref FROM sessions s CROSS JOIN originals a CROSS JOIN originals b
          WHERE ${sql.in("s.ref", refs)} AND s.shares = 1 AND a.ref = s.ref AND b.original = a.original AND b.ref <> a.ref)`
    )
  })

/**
 * Of sessions that share records, the original is the one in which they were seen live. Failing that, it is the one that
 * began first, then one that names no parent, then the shortest that has nothing of its own, since a fork is made to go on.
 * Only then is it the one stored first.
 */
export const inOrderOfClaim = (refs: ReadonlyArray<number>): Query<ReadonlyArray<number>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* inChunks(
      refs,
      (chunk) => sql<Record<"ref" | "live" | "first_at" | "has_parent" | "size", number>>`
        SELECT s.ref, coalesce(s.first_at, ${Number.MAX_SAFE_INTEGER}) AS first_at, s.has_parent, CASE WHEN EXISTS (
          SELECT 1 FROM originals a JOIN originals b ON b.original = a.original AND b.ref <> a.ref
          WHERE a.ref = s.ref AND a.live = 1
        ) THEN 1 ELSE 0 END AS live, CASE WHEN EXISTS (
          SELECT 1 FROM originals a WHERE a.ref = s.ref AND a.of_subagent = 0 AND NOT EXISTS (
            SELECT 1 FROM originals b WHERE b.original = a.original AND b.ref <> a.ref)
        ) THEN ${sql.literal(String(Number.MAX_SAFE_INTEGER))} ELSE (
          SELECT count(DISTINCT original) FROM originals a WHERE a.ref = s.ref AND a.of_subagent = 0
        ) END AS size FROM sessions s WHERE ${sql.in("s.ref", chunk)}`
    )
    return rows
      .toSorted(
        (a, b) =>
          b.live - a.live || a.first_at - b.first_at || a.has_parent - b.has_parent || a.size - b.size || a.ref - b.ref
      )
      .map(({ ref }) => ref)
  })

const headsOf = (ref: number): Query<ReadonlyArray<Event>> =>
  Effect.flatMap(SqlClient, (sql) => sql<EventRow>`SELECT seq, id, head FROM events WHERE ref = ${ref}`).pipe(
    Effect.map((rows) => rows.map(joinEvent))
  )

/** The other sessions that hold some of one's records, each with the keys of those. */
export const sharersOf = (ref: number): Query<ReadonlyMap<number, ReadonlySet<string>>> =>
  Effect.gen(function* () {
    const rows = yield* (yield* SqlClient)<{ ref: number; original: string }>`
      SELECT b.ref, b.original FROM originals a JOIN originals b ON b.original = a.original AND b.ref <> a.ref
      WHERE a.ref = ${ref}`
    const groups = groupBy(rows, (row) => row.ref)
    return new Map(Array.from(groups, ([other, own]) => [other, new Set(own.map(({ original }) => original))]))
  })

/** A session's events without its copies, and its totals without what they inherited from its parent. */
export const withoutInherited = (
  events: ReadonlyArray<Event>,
  isCopied: (event: Event) => boolean,
  parent: { readonly ref: number; readonly isShared: (event: Event) => boolean }
): Query<ReadonlyArray<Event>> =>
  Effect.gen(function* () {
    const rest = events.filter((event) => !(event.via === "history" && isCopied(event)) && !isTotal(event))
    if (!rest.some(isWork)) return []
    const [totals, copies] = [events.filter(isTotal), totalsAtFork(events, isCopied)]
    const inherited =
      copies.length > 0 || totals.length === 0 ? copies : totalsAtFork(yield* headsOf(parent.ref), parent.isShared)
    return [...rest, ...totals.flatMap((total) => ownPartOf(total, inherited))]
  })

/** A session's events without the history that it copied. A fork that has added nothing has none. */
export const withoutCopies = (
  ref: number,
  machine: string,
  events: ReadonlyArray<Event>
): Query<ReadonlyArray<Event>> =>
  Effect.gen(function* () {
    if (!events.some(({ merge }) => merge?.original)) return events
    const sharers = yield* sharersOf(ref)
    if (sharers.size === 0) return events
    const claims = yield* inOrderOfClaim([ref, ...sharers.keys()])
    const ahead = claims.slice(0, claims.indexOf(ref))
    const among = (keys: ReadonlySet<string> | undefined) => (event: Event) => keys?.has(keyOf(machine, event)) === true
    const isCopied = among(new Set(ahead.flatMap((other) => [...(sharers.get(other) ?? [])])))
    const isCopy = (event: Event) => event.via === "history" && isCopied(event)
    const totals = events.filter(isTotal)

    if (!events.some(isCopy)) {
      // Where nothing tells them apart, this may be the fork. Its totals then take in the original's subagents, which count there.
      for (const [other, keys] of totals.length > 0 ? sharers : []) {
        const [parting, isShared] = [forkedAt(events, among(keys)), among(keys)]
        const isTakenIn = (event: Event) => event.subagent && event.usage && event.time < parting && !isShared(event)
        if ((yield* headsOf(other)).some(isTakenIn)) return events.filter((event) => !isTotal(event))
      }
      return events
    }

    // Its parent is the one with which it shares the most.
    const [parent = ref] = ahead.toSorted((a, b) => (sharers.get(b)?.size ?? 0) - (sharers.get(a)?.size ?? 0))
    return yield* withoutInherited(events, isCopied, { ref: parent, isShared: among(sharers.get(parent)) })
  })
