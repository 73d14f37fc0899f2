// What is happening now, as core derives it. A reader keeps each entry by its id, and pairs nothing.
import { SqlClient } from "@effect/sql/SqlClient"
import { deriveSession, type Entry, type Event, entriesOf } from "@hookline/core"
import * as Effect from "effect/Effect"
import { eventsAt } from "../bodies/read.ts"
import { eventMatches, type Filter, inWorktreeOf, type OnPath, ownedBy, sessionsMatching } from "../filter.ts"
import { type EventRow, joinEvent, key, type Query, whole } from "../rows.ts"
import { logEnd } from "./events.ts"

/** What has changed in one session. */
export interface SessionNews {
  /** Tells the session from all others in the store. */
  readonly key: number
  /** The ids of its latest entries that pass the filter, in order. Any other has been merged away, or no longer passes. */
  readonly ids: ReadonlyArray<string>
  /** Those of them that are new, or may have changed. They have no `raw`. */
  readonly entries: ReadonlyArray<Entry>
}

/** What has changed up to a place in the log, and that place. */
export interface Feed {
  readonly sessions: ReadonlyArray<SessionNews>
  readonly place: number
  /** These are all the latest entries, and replace any that were given before. */
  readonly isWhole: boolean
  /** Every agent in the record, whatever the filter. */
  readonly agents: ReadonlyArray<string>
}

/** How many of the latest entries a feed reaches back, and in how many sessions it looks for them. */
const [feedSize, mostSessions] = [300, 200]

/** History that is read within this time of its writing is being watched. Any other is an import, and no news. */
const watchedWithinMs = 60_000

const isLive = ({ via, time, receivedAt }: Event): boolean =>
  via !== "history" || Date.parse(receivedAt) - Date.parse(time) < watchedWithinMs

interface Candidate {
  readonly ref: number
  readonly ended_at: number
  readonly elsewhere: number
}

/** A session's latest entries that pass a filter. They are derived without content, which few of them need. */
const latestOf = ({ ref, elsewhere }: Candidate, filter: Filter) =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* sql<EventRow>`SELECT seq, id, head FROM events WHERE ref = ${ref} ORDER BY seq`
    const stored = new Map(rows.map((row) => [row.id, row] as const))
    const heads = rows.map(joinEvent)
    const live = new Set(heads.filter(isLive).map(({ id }) => id))
    if (live.size === 0) return undefined
    // A head has no paths.
    const wanted = { ...filter, path: undefined, ...(elsewhere && { project: undefined }) }
    const [onPath, seqOf] = [filter.path && new Set(filter.path.calls), (id: string) => stored.get(key(id))?.seq ?? 0]
    const entries = entriesOf(deriveSession(heads))
      .filter((entry) => entry.type !== "other" && entry.eventIds.some((id) => live.has(id)))
      .filter((entry) => eventMatches(wanted, entry) && (!onPath || entry.eventIds.some((id) => onPath.has(seqOf(id)))))
      .slice(-feedSize)
    return { ref, heads, entries, seqOf }
  })
type Latest = NonNullable<Effect.Effect.Success<ReturnType<typeof latestOf>>>

const newsOf = ({ ref, heads, entries, seqOf }: Latest, after: number, oldest: number): Query<SessionNews> =>
  Effect.gen(function* () {
    const shown = entries.filter(({ time }) => Date.parse(time) >= oldest)
    const results = new Set(heads.flatMap(({ id, type }) => (type === "tool.finished" ? id : [])))
    // A call without a result of its own ends with its turn, and so changes without a new event.
    const changed = shown.filter(
      ({ tool, eventIds }) =>
        eventIds.some((id) => seqOf(id) > after) || (tool && !eventIds.some((id) => results.has(id)))
    )
    const bodies = yield* eventsAt(changed.flatMap(({ eventIds }) => eventIds.map(seqOf)))
    const ids = new Set(changed.map(({ id }) => id))
    const events = heads.map((head) => bodies.get(seqOf(head.id)) ?? head)
    const full = ids.size > 0 ? entriesOf(deriveSession(events)).filter(({ id }) => ids.has(id)) : []
    return { key: ref, ids: shown.map(({ id }) => id), entries: full.map(({ raw: _, ...entry }) => entry) }
  })

/** The latest entries that pass a filter or, after a place in the log, what has changed among them since. */
export const feed = (
  asked: Filter,
  after: number | undefined,
  refresh: Query<void>,
  onPath: (pattern: string) => Query<OnPath>
): Query<Feed> =>
  Effect.gen(function* () {
    const [sql, place] = [yield* SqlClient, yield* logEnd]
    // After the end is known, so that the sessions' rows take in every event up to it.
    yield* refresh
    const filter = asked.path ? { ...asked, path: yield* onPath(asked.path.pattern) } : asked
    // A place beyond the end is from a store that has since been replaced.
    const from = after === undefined || after > place ? undefined : whole(after)
    const matching =
      from === undefined
        ? sessionsMatching(sql, filter)
        : sql`${ownedBy(sql, filter)} AND s.ref IN (SELECT ref FROM events WHERE seq > ${from})`
    const candidates = yield* sql<Candidate>`
      SELECT s.ref, s.ended_at, CASE WHEN ${inWorktreeOf(sql, filter)} THEN 1 ELSE 0 END AS elsewhere FROM sessions s
      WHERE s.ended_at IS NOT NULL AND ${matching} ORDER BY s.ended_at DESC, s.ref DESC LIMIT ${mostSessions}`
    const found: Array<Latest> = []
    let [times, oldest] = [[] as Array<number>, -Infinity]
    for (const candidate of candidates) {
      if (candidate.ended_at < oldest) break
      const latest = yield* latestOf(candidate, filter)
      if (!latest || (from === undefined && latest.entries.length === 0)) continue
      found.push(latest)
      times = [...times, ...latest.entries.map(({ time }) => Date.parse(time))].sort((a, b) => b - a)
      oldest = times[feedSize - 1] ?? oldest
    }
    const sessions = yield* Effect.forEach(found, (latest) => newsOf(latest, from ?? 0, oldest))
    const agents = yield* sql<{ agent: string }>`SELECT DISTINCT agent FROM sessions ORDER BY agent`
    return { sessions, place, isWhole: from === undefined, agents: agents.map(({ agent }) => agent) }
  })
