import { SqlClient } from "@effect/sql/SqlClient"
import type { Event, Origin } from "@hookline/core"
import { groupBy } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import { type Checkpoint, saveCheckpoint } from "./checkpoints.ts"
import { correct, mayCorrect } from "./corrections.ts"
import { Dialect } from "./dialect/dialect.ts"
import { noteOriginals } from "./forks.ts"
import { inferSessions } from "./infer-sessions.ts"
import { column, inChunks, insertAll, key, machineOf, millisOf, type Query, splitEvent } from "./rows.ts"

type SessionName = Readonly<Record<"agent" | "session" | "machine", string>>

interface SessionRow extends SessionName {
  readonly ref: number
  readonly pruned_to: number
}

const nameOf = (event: Event): SessionName => ({
  agent: key(event.agent),
  session: key(event.session ?? ""),
  machine: machineOf(event)
})

/** No part holds a NUL. */
const joined = ({ agent, session, machine }: SessionName): string => `${agent}\0${session}\0${machine}`

/** The first such event says when a session's history begins, copies included. A subagent's file may be read first. */
const opensHistory = ({ via, subagent, timeInferred }: Event): boolean =>
  via === "history" && !subagent && !timeInferred

/** Gives each event's session, which is made if need be and marked as stale. The first origin that it is told stays. */
const markStale = (events: ReadonlyArray<Event>): Query<ReadonlyMap<Event, SessionRow>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const sessions = groupBy(events, (event) => joined(nameOf(event)))
    const rows = Array.from(sessions.values(), (own) => {
      const known = (field: keyof Origin) => column(own.find(({ origin }) => origin?.[field])?.origin?.[field])
      return {
        ...{ ...nameOf(own[0] as Event), stale: 1, grown: 1, username: known("user"), host: known("host") },
        ...{ repo: known("repo"), branch: known("branch"), checkout: known("checkout") },
        first_at: millisOf(own.find(opensHistory)?.time),
        has_parent: Number(own.some(({ parentSession }) => parentSession))
      }
    })
    const stored = yield* inChunks(
      rows,
      (chunk) => sql<SessionRow>`
        INSERT INTO sessions AS s ${sql.insert(chunk)} ON CONFLICT (session, agent, machine) DO UPDATE
        SET stale = s.stale + 1, grown = s.grown + 1, username = coalesce(s.username, excluded.username),
          host = coalesce(s.host, excluded.host), repo = coalesce(s.repo, excluded.repo),
          branch = coalesce(s.branch, excluded.branch), checkout = coalesce(s.checkout, excluded.checkout),
          project = CASE WHEN (s.repo IS NULL AND excluded.repo IS NOT NULL)
            OR (s.checkout IS NULL AND excluded.checkout IS NOT NULL) THEN NULL ELSE s.project END,
          first_at = coalesce(s.first_at, excluded.first_at),
          has_parent = s.has_parent | excluded.has_parent
        RETURNING ref, agent, session, machine, pruned_to`
    )
    return new Map(stored.flatMap((row) => sessions.get(joined(row))?.map((event) => [event, row] as const) ?? []))
  })

type IsWanted = (event: Event, session: SessionRow) => boolean

const wasPruned = ({ time }: Event, { pruned_to }: SessionRow): boolean => Date.parse(time) <= pruned_to

/** Gives the number of new events and, if some were known, those that may correct them. */
const insert = (isWanted: IsWanted, batch: ReadonlyArray<Event>, checkpoint: Checkpoint | undefined) =>
  Effect.gen(function* () {
    const dialect = yield* Dialect
    yield* dialect.lockMachines([...new Set(batch.map(machineOf))])
    const events = yield* inferSessions(batch)
    const sessions = yield* markStale(events)
    const kept = events.flatMap((event) => {
      const session = sessions.get(event) as SessionRow
      return isWanted(event, session) ? { event, ref: session.ref, machine: session.machine } : []
    })
    const rows = kept.map(({ event, ...owner }) => ({ ...owner, time: Date.parse(event.time), ...splitEvent(event) }))
    yield* noteOriginals(kept)
    yield* dialect.announceAppend
    const added = yield* insertAll("events", rows)
    const newer = added < rows.length ? kept.filter(({ event }) => mayCorrect(event)) : []
    if (checkpoint && newer.length === 0) yield* saveCheckpoint(checkpoint)
    return { added, newer }
  })

/** Correcting takes a lock that must come first, so it has a transaction of its own, and the checkpoint waits for that. */
const appendWhere = (isWanted: IsWanted, batch: ReadonlyArray<Event>, checkpoint?: Checkpoint): Query<number> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const { added, newer } = yield* sql.withTransaction(insert(isWanted, batch, checkpoint))
    if (newer.length > 0)
      yield* sql.withTransaction(Effect.zipRight(correct(newer), checkpoint ? saveCheckpoint(checkpoint) : Effect.void))
    return added
  })

/**
 * Adds the events whose ids are new, in one transaction with the checkpoint after them, and says how many those were.
 * Those from a newer reader correct the stored ones. Pruned history is left out, since the agent still has it and a backfill would bring it back.
 */
export const append = (batch: ReadonlyArray<Event>, checkpoint?: Checkpoint): Query<number> =>
  appendWhere((event, session) => event.via !== "history" || !wasPruned(event, session), batch, checkpoint)

/** The same for events from another store, which may still have all that was pruned here. */
export const merge = (batch: ReadonlyArray<Event>): Query<number> =>
  appendWhere((event, session) => !wasPruned(event, session), batch)
