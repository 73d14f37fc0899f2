import { SqlClient } from "@effect/sql/SqlClient"
import { compact, conversationOf, deriveSession, type Event, type UsageTotals } from "@hookline/core"
import * as Effect from "effect/Effect"
import { type Filter, limitOf, ownedBy, sessionsMatching } from "../filter.ts"
import { type EventRow, joinEvent, type Query } from "../rows.ts"
import { type UsageRow, usageOf, usageSums } from "./usage.ts"

/** Names one session. */
export interface SessionKey {
  readonly agent: string
  readonly session: string
}

export interface Session extends SessionKey {
  readonly parentSession?: string | undefined
  readonly cwd?: string | undefined
  readonly title?: string | undefined
  readonly startedAt: string
  /** The last activity. */
  readonly endedAt: string
  readonly prompts: number
  readonly messages: number
  readonly calls: number
  readonly failed: number
  readonly usage: UsageTotals
}

interface SessionRow
  extends UsageRow,
    Pick<Session, "agent" | "session" | "prompts" | "messages" | "calls" | "failed"> {
  readonly parent_session: string | null
  readonly cwd: string | null
  readonly title: string | null
  readonly started_at: number
  readonly ended_at: number
}

const toSession = (row: SessionRow): Session =>
  compact({
    agent: row.agent,
    session: row.session,
    parentSession: row.parent_session ?? undefined,
    cwd: row.cwd ?? undefined,
    title: row.title ?? undefined,
    startedAt: new Date(row.started_at).toISOString(),
    endedAt: new Date(row.ended_at).toISOString(),
    prompts: row.prompts,
    messages: row.messages,
    calls: row.calls,
    failed: row.failed,
    usage: usageOf(row)
  })

/** Most recently active first. */
export const sessions = (filter: Filter): Query<ReadonlyArray<Session>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* sql<SessionRow>`
      SELECT s.*, ${sql.literal(usageSums)} FROM (
        SELECT * FROM sessions s WHERE s.session <> '' AND s.ended_at IS NOT NULL AND ${sessionsMatching(sql, filter)}
        ORDER BY s.ended_at DESC, s.ref DESC ${limitOf(sql, filter)}
      ) s LEFT JOIN usage u ON u.ref = s.ref GROUP BY s.ref ORDER BY s.ended_at DESC, s.ref DESC`
    return rows.map(toSession)
  })

/** The sessions with exactly this id or, failing that, those whose ids start with it. */
export const findSessions = (prefix: string, agent?: string): Query<ReadonlyArray<SessionKey>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const found = yield* sql<SessionKey>`
      SELECT agent, session FROM sessions s
      WHERE s.session <> '' AND s.ended_at IS NOT NULL AND substr(s.session, 1, length(${prefix})) = ${prefix} AND ${ownedBy(sql, { agent })}
      ORDER BY s.session`
    const exact = found.filter(({ session }) => session === prefix)
    return exact.length > 0 ? exact : found
  })

/** A session's events in order, with each thing once. */
export const conversation = (key: SessionKey): Query<ReadonlyArray<Event>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* sql<EventRow>`
      SELECT e.seq, e.id, e.head, e.body FROM events e JOIN sessions s ON s.ref = e.ref
      WHERE ${ownedBy(sql, key)} ORDER BY e.seq`
    return conversationOf(deriveSession(rows.map(joinEvent)))
  })
