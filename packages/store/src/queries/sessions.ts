import { SqlClient } from "@effect/sql/SqlClient"
import type { Fragment } from "@effect/sql/Statement"
import { type ConversationEvent, conversationOf, deriveSession, type Entry, entriesOf } from "@hookline/core"
import { compact } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { withBodies } from "../bodies/read.ts"
import { type Filter, ownedBy, sessionsMatching } from "../filter.ts"
import { withoutCopies } from "../forks.ts"
import { type EventRow, inChunks, joinEvent, key, type Query } from "../rows.ts"
import { following, type Key, type Listing, upTo } from "./pages.ts"
import { UsageShape } from "./shapes.ts"
import { withTitles } from "./titles.ts"
import { type UsageRow, usageOf, usageSums } from "./usage.ts"

/** Names one session. */
export interface SessionKey {
  readonly agent: string
  readonly session: string
  /** The name of the token that sent it to a relay. A local session has none. */
  readonly machine?: string | undefined
}

const text = Schema.optional(Schema.String)

/** A session, with each thing in it counted once. */
export const Session = Schema.Struct({
  agent: Schema.String,
  session: Schema.String,
  machine: text,
  user: text,
  host: text,
  repo: text,
  /** The first that its history names. */
  branch: text,
  parentSession: text,
  cwd: text,
  /** The main folder of its repository, or else `cwd`. */
  project: text,
  /** The agent's, or else from the first prompt that tells the work. */
  title: text,
  startedAt: Schema.String,
  /** The last activity. */
  endedAt: Schema.String,
  prompts: Schema.Int,
  messages: Schema.Int,
  calls: Schema.Int,
  failed: Schema.Int,
  denied: Schema.Int,
  usage: UsageShape
})
export type Session = typeof Session.Type

interface SessionRow extends Key, Pick<Session, "agent" | "session" | "prompts" | "messages" | "calls" | "failed"> {
  readonly ref: number
  readonly machine: string
  readonly username: string | null
  readonly host: string | null
  readonly repo: string | null
  readonly branch: string | null
  readonly project: string | null
  readonly project_repo: string | null
  readonly parent_session: string | null
  readonly cwd: string | null
  readonly title: string | null
  readonly started_at: number
  readonly ended_at: number
}

const toSession = (row: SessionRow, usage: UsageRow | undefined, denied = 0): Session =>
  compact({
    agent: row.agent,
    session: row.session,
    machine: row.machine || undefined,
    user: row.username ?? undefined,
    host: row.host ?? undefined,
    repo: row.repo ?? row.project_repo ?? undefined,
    branch: row.branch ?? undefined,
    parentSession: row.parent_session ?? undefined,
    cwd: row.cwd ?? undefined,
    project: row.project ?? row.cwd ?? undefined,
    title: row.title ?? undefined,
    startedAt: new Date(row.started_at).toISOString(),
    endedAt: new Date(row.ended_at).toISOString(),
    prompts: row.prompts,
    messages: row.messages,
    calls: row.calls,
    failed: row.failed,
    denied,
    usage: usageOf(usage)
  })

/** Most recently active first. */
export const sessionListing = (filter: Filter): Listing<SessionRow, Session> => ({
  rows: (after, size) =>
    Effect.flatMap(
      SqlClient,
      (sql) => sql<SessionRow>`
        SELECT s.*, s.ended_at AS time, s.ref AS seq FROM sessions s
        WHERE s.session <> '' AND s.ended_at IS NOT NULL AND ${sessionsMatching(sql, filter)}
          AND ${following(sql, after, "s.ended_at", "s.ref")}
        ORDER BY s.ended_at DESC, s.ref DESC LIMIT ${size}`
    ).pipe(Effect.map(upTo(size))),
  load: (rows) =>
    Effect.gen(function* () {
      const [sql, refs] = [yield* SqlClient, rows.map(({ ref }) => ref)]
      const sums = yield* sql<UsageRow & { ref: number }>`
        SELECT u.ref, ${sql.literal(usageSums)} FROM usage_tallies u WHERE ${sql.in("u.ref", refs)} GROUP BY u.ref`
      const usage = new Map(sums.map((row) => [row.ref, row]))
      const denials = yield* sql<{ ref: number; count: number }>`
        SELECT c.ref, sum(c.count) AS count FROM calls_tallies c
        WHERE ${sql.in("c.ref", refs)} AND c.outcome = 'denied' GROUP BY c.ref`
      const denied = new Map(denials.map(({ ref, count }) => [ref, count]))
      return (yield* withTitles(rows)).map(
        (row) => [row, toSession(row, usage.get(row.ref), denied.get(row.ref))] as const
      )
    })
})

/** The sessions that meet a condition on `sessions s`, oldest first. */
export const sessionsWhere = (condition: Fragment): Query<ReadonlyArray<Session>> =>
  Effect.gen(function* () {
    const rows = yield* (yield* SqlClient)<SessionRow>`
      SELECT s.* FROM sessions s WHERE s.ended_at IS NOT NULL AND ${condition} ORDER BY s.started_at, s.ref`
    return (yield* inChunks(rows, sessionListing({}).load)).map(([, session]) => session)
  })

/** The sessions with exactly this id or, failing that, those whose ids start with it. */
export const findSessions = (prefix: string, owner: Omit<Filter, "session">): Query<ReadonlyArray<SessionKey>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const start = key(prefix)
    const found = yield* sql<SessionKey>`
      SELECT agent, session, machine FROM sessions s
      WHERE s.session <> '' AND s.ended_at IS NOT NULL AND substr(s.session, 1, length(${start})) = ${start} AND ${ownedBy(sql, owner)}
      ORDER BY s.session, s.agent, s.machine`
    const exact = found.filter(({ session }) => session === start)
    return (exact.length > 0 ? exact : found).map((one) => compact({ ...one, machine: one.machine || undefined }))
  })

/** In the order in which they were stored, which decides the ids of things. */
const storedEvents = ({ agent, session, machine = "" }: SessionKey) =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* withBodies(sql<Required<EventRow> & { ref: number; machine: string }>`
      SELECT e.seq, e.id, e.head, e.body, e.ref, e.machine FROM events e JOIN sessions s ON s.ref = e.ref
      WHERE ${ownedBy(sql, { agent, session, machine })} ORDER BY e.seq`)
    return { owner: rows[0], events: rows.map(joinEvent) }
  })

/** A session's events in order, with each thing once. */
export const conversation = (key: SessionKey): Query<ReadonlyArray<ConversationEvent>> =>
  Effect.map(storedEvents(key), ({ events }) => conversationOf(deriveSession(events)))

/** The same without what a fork has copied, and with each call as its request and its end. */
export const ownConversation = (key: SessionKey): Query<ReadonlyArray<ConversationEvent>> =>
  Effect.gen(function* () {
    const { owner, events } = yield* storedEvents(key)
    return conversationOf(deriveSession(owner ? yield* withoutCopies(owner.ref, owner.machine, events) : []))
  })

/** The same as entries, with a mark on those that the session's counts leave out. */
export const entries = (key: SessionKey): Query<ReadonlyArray<Entry>> =>
  Effect.gen(function* () {
    const { owner, events } = yield* storedEvents(key)
    const own = new Set(owner && (yield* withoutCopies(owner.ref, owner.machine, events)))
    const copies = new Set(events.flatMap((event) => (own.has(event) ? [] : event.id)))
    return entriesOf(deriveSession(events)).map((entry) =>
      entry.eventIds.every((id) => copies.has(id)) ? { ...entry, inherited: true } : entry
    )
  })
