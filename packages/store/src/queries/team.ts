import { SqlClient } from "@effect/sql/SqlClient"
import { groupBy, largest } from "@hookline/core/derive"
import { compact } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { callsMatching, type Filter, repoOfSession, sessionsMatching, usageMatching } from "../filter.ts"
import { isoOf, type Query } from "../rows.ts"
import { talliesOf } from "../tallies.ts"
import { callSums } from "./activity.ts"
import { UsageShape } from "./shapes.ts"
import { type UsageRow, usageOf, usageSums } from "./usage.ts"

export const teamColumns = { user: "s.username", machine: "s.machine", repo: repoOfSession } as const

/** What a team's work can be grouped by. */
export type TeamGrouping = keyof typeof teamColumns
/** What a team's figures can be grouped by. */
export const teamGroupings = Object.keys(teamColumns) as ReadonlyArray<TeamGrouping>

/** The work of one user, machine or repository. The entry with no name holds the sessions that name none. */
export const TeamShare = Schema.Struct({
  name: Schema.optional(Schema.String),
  sessions: Schema.Int,
  prompts: Schema.Int,
  calls: Schema.Int,
  failed: Schema.Int,
  denied: Schema.Int,
  usage: UsageShape,
  agents: Schema.Array(Schema.String),
  lastEventAt: Schema.String
})
export type TeamShare = typeof TeamShare.Type

type Named<Row> = Row & { readonly name: string }

const byName = <Row>(rows: ReadonlyArray<Named<Row>>): ReadonlyMap<string, Row> =>
  new Map(rows.map((row) => [row.name, row]))

/** Busiest first. */
export const team = (by: TeamGrouping, filter: Filter): Query<ReadonlyArray<TeamShare>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const name = sql.literal(`coalesce(${teamColumns[by]}, '') AS name`)
    const inSessions = sessionsMatching(sql, filter)
    const sessions = yield* sql<Named<{ agent: string; count: number; last: number }>>`
      SELECT ${name}, s.agent, count(*) FILTER (WHERE s.session <> '') AS count, max(s.ended_at) AS last
      FROM sessions s WHERE s.ended_at IS NOT NULL AND ${inSessions} GROUP BY 1, 2 ORDER BY 1, 2`
    const calls = byName(
      yield* sql<Named<Pick<TeamShare, "calls" | "failed" | "denied">>>`
        SELECT ${name}, ${sql.literal(callSums)}
        FROM ${talliesOf(sql, "calls", filter)} c JOIN sessions s ON s.ref = c.ref WHERE ${callsMatching(sql, filter)} GROUP BY 1`
    )
    const prompts = byName(
      yield* sql<Named<{ count: number }>>`
        SELECT ${name}, sum(t.count) AS count FROM ${talliesOf(sql, "texts", filter)} t JOIN sessions s ON s.ref = t.ref
        WHERE t.type <> 'message' AND ${inSessions} GROUP BY 1`
    )
    const usage = byName(
      yield* sql<Named<UsageRow>>`
        SELECT ${name}, ${sql.literal(usageSums)} FROM ${talliesOf(sql, "usage", filter)} u JOIN sessions s ON s.ref = u.ref
        WHERE ${usageMatching(sql, filter)} GROUP BY 1`
    )
    const shares = Array.from(
      groupBy(sessions, (row) => row.name),
      ([name, rows]): TeamShare =>
        compact({
          name: name || undefined,
          sessions: rows.reduce((sum, { count }) => sum + count, 0),
          prompts: prompts.get(name)?.count ?? 0,
          calls: calls.get(name)?.calls ?? 0,
          failed: calls.get(name)?.failed ?? 0,
          denied: calls.get(name)?.denied ?? 0,
          usage: usageOf(usage.get(name)),
          agents: rows.map(({ agent }) => agent),
          lastEventAt: isoOf(largest(rows.map(({ last }) => last)))
        })
    )
    return shares.sort((a, b) => b.calls - a.calls || b.sessions - a.sessions).slice(0, filter.limit || undefined)
  })
