import { SqlClient } from "@effect/sql/SqlClient"
import type { Event, Origin } from "@hookline/core"
import { groupBy } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import { column, inChunks, key, machineOf, millisOf, type Query } from "./rows.ts"

type SessionName = Readonly<Record<"agent" | "session" | "machine", string>>

export interface SessionRow extends SessionName {
  readonly ref: number
  readonly pruned_to: number
  readonly ended_at: number | null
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
export const markStale = (events: ReadonlyArray<Event>): Query<ReadonlyMap<Event, SessionRow>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const sessions = groupBy(events, (event) => joined(nameOf(event)))
    const rows = Array.from(sessions.values(), (own) => {
      const known = (field: keyof Origin) => column(own.find(({ origin }) => origin?.[field])?.origin?.[field])
      return {
        ...{ ...nameOf(own[0] as Event), stale: 1, grown: 1, username: known("user"), host: known("host") },
        ...{ repo: known("repo"), branch: known("branch"), checkout: known("checkout") },
        switched: Number(new Set(own.flatMap(({ origin }) => origin?.branch ?? [])).size > 1),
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
          switched = CASE WHEN s.branch <> excluded.branch THEN 1 ELSE s.switched | excluded.switched END,
          first_at = coalesce(s.first_at, excluded.first_at),
          has_parent = s.has_parent | excluded.has_parent
        RETURNING ref, agent, session, machine, pruned_to, ended_at`
    )
    return new Map(stored.flatMap((row) => sessions.get(joined(row))?.map((event) => [event, row] as const) ?? []))
  })
