import { SqlClient } from "@effect/sql/SqlClient"
import { ToolFields } from "@hookline/core"
import { compact } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { eventsAt } from "../bodies/read.ts"
import { callsMatching, during, type Filter, sessionsMatching } from "../filter.ts"
import type { Query } from "../rows.ts"
import { type CallRow, withCalls } from "./calls.ts"
import { CallShape } from "./shapes.ts"

/** A turn that stands out for the time it took. */
export const LongTurn = Schema.Struct({
  agent: Schema.String,
  session: Schema.String,
  time: Schema.String,
  durationMs: Schema.Number,
  /** The start of its prompt. */
  prompt: Schema.optional(Schema.String)
})
export type LongTurn = typeof LongTurn.Type

/** A call that an agent made over and over. */
export const RepeatedCall = Schema.Struct({
  ...CallShape.pick("agent", "session", "time", "cwd").fields,
  tool: ToolFields.pick("name", "kind", "command", "paths"),
  count: Schema.Int,
  failed: Schema.Int
})
export type RepeatedCall = typeof RepeatedCall.Type

const top = 5
const promptLength = 200

export const longestTurns = (filter: Filter): Query<ReadonlyArray<LongTurn>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* sql<{ agent: string; session: string; seq: number; time: number; duration_ms: number }>`
      SELECT s.agent, s.session, t.seq, t.time, t.duration_ms FROM turns t JOIN sessions s ON s.ref = t.ref
      WHERE ${sessionsMatching(sql, filter)} AND ${during(sql, filter, "t.time")}
      ORDER BY t.duration_ms DESC, t.time DESC, t.seq DESC LIMIT ${top}`
    const events = yield* eventsAt(rows.map(({ seq }) => seq))
    return rows.map(({ agent, session, seq, time, duration_ms: durationMs }) =>
      compact({
        agent,
        session,
        time: new Date(time).toISOString(),
        durationMs,
        prompt: events.get(seq)?.text?.slice(0, promptLength)
      })
    )
  })

export const repeatedCalls = (filter: Filter): Query<ReadonlyArray<RepeatedCall>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* sql<CallRow & { count: number; failed: number }>`
      SELECT c.events, c.outcome, c.open, l.count, l.failed FROM loops l CROSS JOIN calls c CROSS JOIN sessions s
      WHERE c.ref = l.ref AND c.seq = l.seq AND s.ref = l.ref AND ${callsMatching(sql, filter)}
      ORDER BY l.count DESC, l.failed DESC, c.time DESC, c.seq DESC LIMIT ${top}`
    return (yield* withCalls(rows)).map(([{ count, failed }, { agent, session, time, cwd, tool }]) => {
      const { name, kind, command, paths } = tool
      return compact({ agent, session, time, cwd, tool: compact({ name, kind, command, paths }), count, failed })
    })
  })
