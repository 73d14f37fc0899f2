import { SqlClient } from "@effect/sql/SqlClient"
import { type Event, groupBy } from "@hookline/core"
import * as Effect from "effect/Effect"
import { type Checkpoint, saveCheckpoint } from "./checkpoints.ts"
import { noteOriginals } from "./forks.ts"
import { inferSessions } from "./infer-sessions.ts"
import { column, insertAll, type Query, splitEvent } from "./rows.ts"

const markStale = ({ agent, session = "" }: Event): Query<number> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const [row] = yield* sql<{ ref: number }>`
      INSERT INTO sessions (agent, session, stale) VALUES (${column(agent)}, ${column(session)}, 1)
      ON CONFLICT (session, agent) DO UPDATE SET stale = 1 RETURNING ref`
    return row?.ref as number
  })

/** Adds the events whose ids are new, in one transaction with the checkpoint after them, and says how many those were. */
export const append = (batch: ReadonlyArray<Event>, checkpoint?: Checkpoint): Query<number> =>
  Effect.flatMap(SqlClient, (sql) =>
    sql.withTransaction(
      Effect.gen(function* () {
        const events = yield* inferSessions(batch)
        const refs = new Map<Event, number>()
        for (const session of groupBy(events, ({ agent, session = "" }) => `${agent}\n${session}`).values()) {
          const ref = yield* markStale(session[0] as Event)
          for (const event of session) refs.set(event, ref)
        }
        const rows = events.map((event) => ({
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
