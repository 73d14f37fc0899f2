import { SqlClient } from "@effect/sql/SqlClient"
import { type Event, groupBy } from "@hookline/core"
import * as Effect from "effect/Effect"
import { type Checkpoint, saveCheckpoint } from "./checkpoints.ts"
import { noteOriginals } from "./forks.ts"
import { inferSessions } from "./infer-sessions.ts"
import { column, insertAll, type Query, splitEvent } from "./rows.ts"

interface SessionRow {
  readonly ref: number
  readonly pruned_to: number
}

const markStale = ({ agent, session = "" }: Event): Query<SessionRow> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const [row] = yield* sql<SessionRow>`
      INSERT INTO sessions (agent, session, stale) VALUES (${column(agent)}, ${column(session)}, 1)
      ON CONFLICT (session, agent) DO UPDATE SET stale = 1 RETURNING ref, pruned_to`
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
        for (const session of groupBy(events, ({ agent, session = "" }) => `${agent}\n${session}`).values()) {
          const row = yield* markStale(session[0] as Event)
          for (const event of session) if (!wasPruned(event, row)) refs.set(event, row.ref)
        }
        const rows = events
          .filter((event) => refs.has(event))
          .map((event) => ({
            id: column(event.id),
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
