// What it takes to tell what sessions are doing now, at a cost that does not grow with their length.
import { SqlClient } from "@effect/sql/SqlClient"
import type { Event } from "@hookline/core"
import * as Effect from "effect/Effect"
import { withBodies } from "../bodies/read.ts"
import { type Filter, isSubagentsSession, ownedBy, sessionsMatching } from "../filter.ts"
import { type EventRow, joinEvent, key, type Query, type Result, type Run } from "../rows.ts"
import { type Session, type SessionKey, sessionsWhere } from "./sessions.ts"

/** A session, and those of its subagents that are sessions of their own, however deep. */
export interface Family {
  readonly main: Session
  readonly subagents: ReadonlyArray<Session>
}

/** The end of a session's log, without content. */
export interface LatestEvents {
  /** What hooks, streams and ACP saw of its last few turns, as it arrived. */
  readonly live: ReadonlyArray<Event>
  /** The last that its history has, by time. */
  readonly history: ReadonlyArray<Event>
}

/** The sessions of the moment. */
export interface LiveQueries {
  /** The sessions that pass a filter, each subagent's under the one that started it. */
  readonly families: (filter: Filter) => Result<ReadonlyArray<Family>>
  readonly latestEvents: (session: SessionKey) => Result<LatestEvents>
  /** This machine's event with an id, with its content. */
  readonly localEvent: (id: string) => Result<Event | undefined>
}

const nameOf = (agent: string, session = "", machine = ""): string => JSON.stringify([agent, session, machine])

/** Deeper than any agent nests its subagents. */
const depthLimit = 8

const families = (filter: Filter): Query<ReadonlyArray<Family>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const isChild = sql.literal(isSubagentsSession)
    // Upward first, since a session is silent while its subagent works.
    const kin = sql`
      WITH RECURSIVE up (ref, depth) AS (
        SELECT s.ref, 0 FROM sessions s WHERE s.session <> '' AND ${sessionsMatching(sql, filter)}
        UNION SELECT o.ref, up.depth + 1 FROM up JOIN sessions s ON s.ref = up.ref
          JOIN sessions o ON o.session = s.parent_session AND o.agent = s.agent AND o.machine = s.machine
          WHERE up.depth < ${depthLimit} AND ${isChild}
      ), down (ref, root, depth) AS (
        SELECT s.ref, s.ref, 0 FROM sessions s WHERE s.ref IN (SELECT ref FROM up) AND NOT ${isChild}
        UNION SELECT s.ref, down.root, down.depth + 1 FROM down JOIN sessions o ON o.ref = down.ref
          JOIN sessions s ON s.parent_session = o.session AND s.agent = o.agent AND s.machine = o.machine
          WHERE down.depth < ${depthLimit} AND ${isChild}
      )`
    const links = yield* sql<Required<SessionKey> & { readonly root: string }>`
      ${kin} SELECT s.agent, s.session, s.machine, r.session AS root
      FROM down JOIN sessions s ON s.ref = down.ref JOIN sessions r ON r.ref = down.root`
    const rootOf = new Map(links.map(({ agent, session, machine, root }) => [nameOf(agent, session, machine), root]))
    const found = new Map<string, { main?: Session; readonly subagents: Array<Session> }>()
    for (const one of yield* sessionsWhere(sql`s.ref IN (${kin} SELECT ref FROM down)`)) {
      const root = rootOf.get(nameOf(one.agent, one.session, one.machine)) ?? one.session
      const name = nameOf(one.agent, root, one.machine)
      const family = found.get(name) ?? { subagents: [] }
      if (root === one.session) family.main = one
      else family.subagents.push(one)
      found.set(name, family)
    }
    return [...found.values()].flatMap(({ main, subagents }) => (main ? { main, subagents } : []))
  })

/** Enough endings for a few turns that two hooks each report, and enough events for the longest of turns. */
const reach = { endings: 8, live: 5000, history: 200 }

const latestEvents = ({ agent, session, machine = "" }: SessionKey): Query<LatestEvents> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const own = sql`ref = (SELECT s.ref FROM sessions s WHERE ${ownedBy(sql, { agent, session, machine })})`
    const isHistory = sql.literal(`head LIKE '%"via":"history"%'`)
    const live = yield* sql<EventRow>`
      SELECT seq, id, head FROM events WHERE ${own} AND NOT ${isHistory} AND seq >= coalesce((
        SELECT seq FROM events WHERE ${own} AND NOT ${isHistory} AND head LIKE '%"type":"turn.ended"%'
        ORDER BY seq DESC LIMIT 1 OFFSET ${reach.endings}), 0)
      ORDER BY seq DESC LIMIT ${reach.live}`
    const history = yield* sql<EventRow>`
      SELECT seq, id, head FROM (
        SELECT seq, id, head, time FROM events WHERE ${own} AND ${isHistory} ORDER BY seq DESC LIMIT ${reach.history}
      ) latest ORDER BY time, seq`
    return { live: live.map(joinEvent).reverse(), history: history.map(joinEvent) }
  })

const localEvent = (id: string): Query<Event | undefined> =>
  Effect.flatMap(SqlClient, (sql) =>
    withBodies(sql<Required<EventRow>>`SELECT seq, id, head, body FROM events WHERE id = ${key(id)} AND machine = ''`)
  ).pipe(Effect.map(([row]) => row && joinEvent(row)))

export const liveQueries = (read: Run, run: Run): LiveQueries => ({
  families: (filter) => read(families(filter)),
  latestEvents: (session) => run(latestEvents(session)),
  localEvent: (id) => run(localEvent(id))
})
