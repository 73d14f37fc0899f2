// What it takes to say why work cost what it did, and where its time went.
import { SqlClient } from "@effect/sql/SqlClient"
import type { ConversationEvent } from "@hookline/core"
import * as Effect from "effect/Effect"
import { type Filter, isSubagentsSession, ownedBy, sessionsMatching } from "../filter.ts"
import { column, inChunks, key, type Query, type Result, type Run } from "../rows.ts"
import { type QuotaNote, quotaNotes } from "./quotas.ts"
import { type Coldness, type ColdRequest, coldRequests, type Spent, spentIn } from "./requests.ts"
import { ownConversation, type Session, type SessionKey, sessionsWhere } from "./sessions.ts"

/** The record, more finely than its totals. */
export interface ExplainingQueries {
  /** Every row of one session's usage. They add up to its total. */
  readonly spentIn: (key: SessionKey) => Result<ReadonlyArray<Spent>>
  readonly coldRequests: (filter: Filter, least: Coldness) => Result<ReadonlyArray<ColdRequest>>
  readonly quotaNotes: (filter: Filter) => Result<ReadonlyArray<QuotaNote>>
  /** A session's events with each thing once, and without what a fork has copied. */
  readonly ownConversation: (key: SessionKey) => Result<ReadonlyArray<ConversationEvent>>
  /** The sessions that are not a subagent's, unless the filter names that one. */
  readonly mainSessions: (filter: Filter) => Result<ReadonlyArray<SessionKey>>
  /** Those of a session's subagents that are sessions of their own. */
  readonly subagentSessions: (key: SessionKey) => Result<ReadonlyArray<Session>>
  /** The sessions with some ids. */
  readonly sessionsNamed: (ids: ReadonlyArray<string>, filter: Filter) => Result<ReadonlyArray<Session>>
}

const withSql = <A>(query: (sql: SqlClient) => Query<A>): Query<A> => Effect.flatMap(SqlClient, query)

const mainSessions = (filter: Filter) =>
  withSql(
    (sql) => sql<SessionKey>`
      SELECT s.agent, s.session, s.machine FROM sessions s
      WHERE s.session <> '' AND s.ended_at IS NOT NULL AND ${sessionsMatching(sql, filter)}
        AND ${sql.literal(filter.session === undefined ? `NOT ${isSubagentsSession}` : "1 = 1")} ORDER BY s.ref`
  )

const subagentSessions = ({ agent, session, machine = "" }: SessionKey) =>
  withSql((sql) =>
    sessionsWhere(sql`
      s.parent_session = ${column(session)} AND ${ownedBy(sql, { agent, machine })} AND ${sql.literal(isSubagentsSession)}`)
  )

const sessionsNamed = (ids: ReadonlyArray<string>, filter: Filter) =>
  withSql((sql) =>
    inChunks(ids.map(key), (chunk) => sessionsWhere(sql`${sql.in("s.session", chunk)} AND ${ownedBy(sql, filter)}`))
  )

export const explainingQueries = (read: Run): ExplainingQueries => ({
  spentIn: (session) => read(spentIn(session)),
  coldRequests: (filter, least) => read(coldRequests(filter, least)),
  quotaNotes: (filter) => read(quotaNotes(filter)),
  ownConversation: (session) => read(ownConversation(session)),
  mainSessions: (filter) => read(mainSessions(filter)),
  subagentSessions: (session) => read(subagentSessions(session)),
  sessionsNamed: (ids, filter) => read(sessionsNamed(ids, filter))
})
