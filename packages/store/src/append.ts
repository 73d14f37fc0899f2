import { SqlClient } from "@effect/sql/SqlClient"
import { type Event, groupBy, type Origin } from "@hookline/core"
import * as Effect from "effect/Effect"
import { type Checkpoint, saveCheckpoint } from "./checkpoints.ts"
import { noteOriginals } from "./forks.ts"
import { inferSessions } from "./infer-sessions.ts"
import { column, insertAll, machineOf, type Query, splitEvent } from "./rows.ts"

interface SessionRow {
  readonly ref: number
  readonly pruned_to: number
}

const markStale = (events: ReadonlyArray<Event>): Query<SessionRow> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const first = events[0] as Event
    const known = (key: keyof Origin) => column(events.find(({ origin }) => origin?.[key])?.origin?.[key])
    const [row] = yield* sql<SessionRow>`
      INSERT INTO sessions (agent, session, machine, stale, username, host, repo)
      VALUES (${column(first.agent)}, ${column(first.session ?? "")}, ${column(machineOf(first))}, 1,
        ${known("user")}, ${known("host")}, ${known("repo")})
      ON CONFLICT (session, agent, machine) DO UPDATE SET stale = 1, username = coalesce(username, excluded.username),
        host = coalesce(host, excluded.host), repo = coalesce(repo, excluded.repo)
      RETURNING ref, pruned_to`
    return row as SessionRow
  })

/** The agent still has what was pruned here, and a backfill would bring it back. */
const wasPruned = ({ via, time }: Event, { pruned_to }: SessionRow): boolean =>
  via === "history" && Date.parse(time) <= pruned_to

/** Adds the events whose ids are new, in one transaction with the checkpoint after them, and says how many those were. */
export const append = (batch: ReadonlyArray<Event>, checkpoint?: Checkpoint): Query<number> =>
  Effect.flatMap(SqlClient, (sql) =>
    sql.withTransaction(
      Effect.gen(function* () {
        const events = yield* inferSessions(batch)
        const refs = new Map<Event, number>()
        for (const session of groupBy(events, (event) =>
          JSON.stringify([event.agent, event.session ?? "", machineOf(event)])
        ).values()) {
          const row = yield* markStale(session)
          for (const event of session) if (!wasPruned(event, row)) refs.set(event, row.ref)
        }
        const rows = events
          .filter((event) => refs.has(event))
          .map((event) => ({
            id: column(event.id),
            machine: column(machineOf(event)),
            ref: refs.get(event),
            time: Date.parse(event.time),
            ...splitEvent(event)
          }))
        yield* noteOriginals(refs)
        if (checkpoint) yield* saveCheckpoint(checkpoint)
        return yield* insertAll("events", rows)
      })
    )
  )
