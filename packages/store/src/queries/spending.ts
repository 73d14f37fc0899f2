// Usage is summed as far as it can be before it is priced: only tokens that have the same rates are added up.
import { SqlClient } from "@effect/sql/SqlClient"
import type { Fragment } from "@effect/sql/Statement"
import type { Event } from "@hookline/core"
import { groupBy, type UsageTotals } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import { during, type Filter, isSubagentsSession, repoOfSession, usageMatching } from "../filter.ts"
import { inChunks, key, machineOf, type Query, type Result, type Run } from "../rows.ts"
import { quarterOf, spanStartOf, talliesOf } from "../tallies.ts"
import { readTerms, type ServedModel, type SharedTerms } from "../terms.ts"
import { isPeriod, offsetsAt, type Period, periodNamed, periods } from "./local-time.ts"
import type { SessionKey } from "./sessions.ts"
import { type TeamGrouping, teamColumns } from "./team.ts"
import { type UsageRow, usageSums } from "./usage.ts"

const groupings = {
  agent: "s.agent",
  model: "u.model",
  project: "coalesce(s.project, s.cwd)",
  repo: repoOfSession,
  branch: "coalesce(u.branch, s.branch)",
  session: "s.session"
} as const

/** Ways to divide usage that only other queries ask for. An hour is its start in epoch milliseconds. */
const divisions = {
  hour: spanStartOf("u.time", 60 * 60_000),
  worker: `CASE WHEN u.subagent <> '' OR ${isSubagentsSession} THEN 'subagent' ELSE 'main' END`
} as const

/** What usage can be grouped by. */
export type UsageGrouping = Period | keyof typeof groupings
/** What tokens and cost can be grouped by. */
export const usageGroupings = [...periods, ...Object.keys(groupings)] as ReadonlyArray<UsageGrouping>

type Key = UsageGrouping | TeamGrouping | keyof typeof divisions

/** One thing to group usage by, or two. */
export type Grouping = Key | readonly [Key, Key]

/** Usage within one group that has the same terms. */
export interface UsageShare extends UsageTotals {
  readonly group: string | undefined
  /** By the second of two things. */
  readonly subgroup?: string | undefined
  readonly terms: SharedTerms
  /** The quarter hours of these two times hold its first and its last tokens. */
  readonly first: number
  readonly last: number
  readonly cacheWriteHour: number
  /** The part of `cacheRead` that lay beyond {@link longContext} in its request. */
  readonly longRead?: number | undefined
  /** How many events had a value that cannot be real. Such a share has no tokens. */
  readonly setAside?: number | undefined
}

/** Asks for some models alone, with their usage divided into spans of time. `spanMs` is made of whole quarter hours. */
export interface Detail {
  readonly models: ReadonlyArray<string>
  readonly spanMs: number
}

type Name = string | number | null

/** The columns of a {@link UsageShare}. */
export interface ShareRow extends UsageRow {
  /** By a period, it is its day's start as if that were in UTC. */
  readonly name?: Name
  readonly subname?: Name
  readonly terms: string
  readonly first: number
  readonly last: number
  readonly cache_write_hour: number
  readonly long_read?: number
}

const nameOf = (by: Key | undefined, name: Name | undefined): string | undefined =>
  isPeriod(by) ? periodNamed(by, Number(name)) : name?.toString()

export const shareOf = (row: ShareRow, [by, thenBy]: ReadonlyArray<Key> = []): UsageShare => ({
  group: nameOf(by, row.name),
  ...(thenBy && { subgroup: nameOf(thenBy, row.subname) }),
  terms: readTerms(row.terms),
  first: row.first,
  last: row.last,
  input: row.input ?? 0,
  output: row.output ?? 0,
  cacheRead: row.cache_read ?? 0,
  cacheWrite: row.cache_write ?? 0,
  cacheWriteHour: row.cache_write_hour,
  longRead: row.long_read,
  costUsd: row.cost_usd ?? undefined
})

const noUsage = {
  ...{ terms: "[0,0]", input: 0, output: 0, cache_read: 0, cache_write: 0 },
  ...{ cache_write_hour: 0, cost_usd: null }
}

const figures = `u.terms, min(u.time) AS first, max(u.time) AS last, ${usageSums}, sum(u.cache_write_hour) AS cache_write_hour`
const dayMs = 24 * 60 * 60_000

/** The end of a statement: a last condition, and the grouping by its first few columns. */
const grouped = (sql: SqlClient, columns: string, detail: Detail | undefined): Fragment =>
  detail
    ? sql`AND ${sql.in("u.model", detail.models)} GROUP BY ${sql.literal(`${columns}, ${spanStartOf("u.time", detail.spanMs)}`)}`
    : sql`GROUP BY ${sql.literal(columns)}`

/** SQL for the local day of one of some rows. The offsets are this process's, so the database's time zone plays no part. */
const localDay = (rows: Fragment): Query<string> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const quarters = yield* sql<{ time: number }>`
      SELECT DISTINCT ${sql.literal(quarterOf("time"))} AS time FROM ${rows} u ORDER BY 1 DESC`
    const offsets = offsetsAt(quarters.map(({ time }) => time))
    const cases = offsets.map(({ from, offsetMs }) => `WHEN u.time >= ${from} THEN ${offsetMs}`).join(" ")
    return spanStartOf(cases ? `(u.time + CASE ${cases} ELSE 0 END)` : "u.time", dayMs)
  })

/** SQL for the names of a row's group and subgroup. */
const namesIn = (rows: Fragment, keys: ReadonlyArray<Key>): Query<readonly [string, string]> =>
  Effect.map(keys.some(isPeriod) ? localDay(rows) : Effect.succeed(""), (day) => {
    const [name = "NULL", subname = "NULL"] = keys.map((key) =>
      isPeriod(key) ? day : { ...teamColumns, ...groupings, ...divisions }[key]
    )
    return [name, subname]
  })

const byGroup = (by: Grouping, filter: Filter, detail: Detail | undefined): Query<ReadonlyArray<UsageShare>> =>
  Effect.gen(function* () {
    const [sql, keys] = [yield* SqlClient, [by].flat()]
    const tallies = talliesOf(sql, "usage", filter)
    const [name, subname] = yield* namesIn(tallies, keys)
    const rows = yield* sql<ShareRow>`
      SELECT ${sql.literal(`${name} AS name, ${figures}, sum(u.long_read) AS long_read, ${subname} AS subname`)}
      FROM ${tallies} u JOIN sessions s ON s.ref = u.ref
      WHERE ${usageMatching(sql, filter)} ${grouped(sql, keys.length > 1 ? `1, 2, ${subname}` : "1, 2", detail)}
      ORDER BY 1 NULLS FIRST, 2`
    return rows.map((row) => shareOf(row, keys))
  })

const setAside = (by: Grouping, filter: Filter): Query<ReadonlyArray<UsageShare>> =>
  Effect.gen(function* () {
    const [sql, keys] = [yield* SqlClient, [by].flat()]
    const events = sql`(
      SELECT ref, time, model, '' AS subagent, CAST(NULL AS TEXT) AS branch FROM set_aside WHERE ${during(sql, filter, "time")})`
    const [name, subname] = yield* namesIn(events, keys)
    const rows = yield* sql<Pick<ShareRow, "name" | "subname" | "first" | "last"> & { count: number }>`
      SELECT ${sql.literal(`${name} AS name, ${subname} AS subname`)}, min(u.time) AS first, max(u.time) AS last, count(*) AS count
      FROM ${events} u JOIN sessions s ON s.ref = u.ref WHERE ${usageMatching(sql, filter)} GROUP BY 1, 2
      ORDER BY 1 NULLS FIRST, 2 NULLS FIRST`
    return rows.map((row) => ({ ...shareOf({ ...row, ...noUsage }, keys), setAside: row.count }))
  })

/** The shares of each of some things, in their order. */
type SharesOfEach = ReadonlyArray<ReadonlyArray<UsageShare>>

type OwnedRow = ShareRow & Readonly<Record<"machine" | "agent", string>>

/** A thing is known by its machine, its agent and its name. */
const sharesOfEach = (rows: ReadonlyArray<OwnedRow>, things: ReadonlyArray<ReadonlyArray<string>>): SharesOfEach => {
  const owned = groupBy(rows, ({ machine, agent, name }) => JSON.stringify([machine, agent, name]))
  return things.map((thing) => (owned.get(JSON.stringify(thing)) ?? []).map((row) => shareOf(row)))
}

const ofSessions = (sessions: ReadonlyArray<SessionKey>, detail: Detail | undefined): Query<SharesOfEach> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* inChunks(
      [...new Set(sessions.map(({ session }) => key(session)))],
      (names) => sql<OwnedRow>`
        SELECT s.session AS name, s.machine, s.agent, ${sql.literal(figures)}
        FROM sessions s JOIN usage_tallies u ON u.ref = s.ref WHERE ${sql.in("s.session", names)}
        ${grouped(sql, "1, 2, 3, 4", detail)}`
    )
    return sharesOfEach(
      rows,
      sessions.map(({ machine = "", agent, session }) => [machine, agent, session].map(key))
    )
  })

const ofEvents = (events: ReadonlyArray<Event>): Query<SharesOfEach> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    // The time leads to the row through an index.
    const rows = yield* inChunks(
      [...new Set(events.flatMap(({ id, usage }) => (usage ? key(id) : [])))],
      (ids) => sql<OwnedRow>`
        SELECT e.id AS name, e.machine, s.agent, ${sql.literal(figures)}
        FROM events e JOIN usage u ON u.time = e.time AND u.seq = e.seq JOIN sessions s ON s.ref = e.ref
        WHERE ${sql.in("e.id", ids)} GROUP BY 1, 2, 3, 4`
    )
    return sharesOfEach(
      rows,
      events.map((event) => [machineOf(event), key(event.agent), key(event.id)])
    )
  })

const models: Query<ReadonlyArray<ServedModel>> = Effect.flatMap(
  SqlClient,
  (sql) => sql<{ terms: string }>`SELECT DISTINCT terms FROM usage_tallies`
).pipe(Effect.map((rows) => rows.map(({ terms }) => readTerms(terms))))

/** Usage that is ready to be priced. */
export interface UsageQueries {
  /** Usage by group, in the order of the groups' names. */
  readonly usage: (by: Grouping, filter?: Filter, detail?: Detail) => Result<ReadonlyArray<UsageShare>>
  /** The events with a value that cannot be real, counted by the same groups. */
  readonly setAside: (by: Grouping, filter?: Filter) => Result<ReadonlyArray<UsageShare>>
  /** The usage of each of some sessions. */
  readonly usageOfSessions: (sessions: ReadonlyArray<SessionKey>, detail?: Detail) => Result<SharesOfEach>
  /** The usage that is counted at each of some events. A report that only restates others has none. */
  readonly usageOfEvents: (events: ReadonlyArray<Event>) => Result<SharesOfEach>
  /** Every model that has usage, some of them more than once. */
  readonly models: Result<ReadonlyArray<ServedModel>>
}

export const usageQueries = (read: Run): UsageQueries => ({
  usage: (by, filter = {}, detail) => read(byGroup(by, filter, detail)),
  setAside: (by, filter = {}) => read(setAside(by, filter)),
  usageOfSessions: (sessions, detail) => read(ofSessions(sessions, detail)),
  usageOfEvents: (events) => read(ofEvents(events)),
  models: read(models)
})
