import { SqlClient } from "@effect/sql/SqlClient"
import { outcomes } from "@hookline/core"
import { groupBy, largest, sumUsage } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { callsMatching, type Filter, sessionsMatching, usageMatching } from "../filter.ts"
import type { Query } from "../rows.ts"
import { talliesOf } from "../tallies.ts"
import { LongTurn, longestTurns, RepeatedCall, repeatedCalls } from "./highlights.ts"
import { RuleStats, ruleStats } from "./runs.ts"
import { UsageShape } from "./shapes.ts"
import { type UsageRow, usageOf, usageSums } from "./usage.ts"

/** The outcomes add up to `calls`. A call that is still open is `unknown`. */
export const CallCounts = Schema.Struct({
  calls: Schema.Int,
  outcomes: Schema.Record({ key: Schema.Literal(...outcomes), value: Schema.Int })
})
export type CallCounts = typeof CallCounts.Type

/** What some sessions come to, with each thing counted once. */
export const Totals = Schema.Struct({
  sessions: Schema.Int,
  prompts: Schema.Int,
  messages: Schema.Int,
  ...CallCounts.fields,
  usage: UsageShape
})
export type Totals = typeof Totals.Type

/** How one tool's calls ended. */
export const ToolStats = Schema.Struct({
  tool: Schema.String,
  kind: Schema.String,
  ...CallCounts.fields,
  /** Over the calls whose duration the agent reported. */
  meanMs: Schema.optional(Schema.Number),
  maxMs: Schema.optional(Schema.Number)
})
export type ToolStats = typeof ToolStats.Type

/** The totals, also by agent and by tool, busiest first. */
export const Stats = Schema.Struct({
  ...Totals.fields,
  byAgent: Schema.Array(Schema.Struct({ agent: Schema.String, ...Totals.fields })),
  byTool: Schema.Array(ToolStats),
  byRule: Schema.Array(RuleStats),
  longestTurns: Schema.Array(LongTurn),
  loops: Schema.Array(RepeatedCall)
})
export type Stats = typeof Stats.Type

type Counted<Key extends string> = Readonly<Record<"agent" | Key, string>> & { readonly count: number }

const total = (rows: ReadonlyArray<{ readonly count: number }>): number =>
  rows.reduce((sum, { count }) => sum + count, 0)

const countCalls = (rows: ReadonlyArray<Counted<"outcome">>): CallCounts => ({
  calls: total(rows),
  outcomes: Object.fromEntries(
    outcomes.map((outcome) => [outcome, total(rows.filter((row) => row.outcome === outcome))])
  ) as CallCounts["outcomes"]
})

interface Tally extends Counted<"tool" | "kind" | "outcome"> {
  readonly timed: number
  readonly total_ms: number | null
  readonly max_ms: number | null
}

interface TextCounts extends Pick<Totals, "prompts" | "messages"> {
  readonly agent: string
}

const durationsOf = (rows: ReadonlyArray<Tally>): Pick<ToolStats, "meanMs" | "maxMs"> => {
  const timed = rows.reduce((sum, row) => sum + row.timed, 0)
  const meanMs = Math.round(rows.reduce((sum, row) => sum + (row.total_ms ?? 0), 0) / timed)
  return timed === 0 ? {} : { meanMs, maxMs: largest(rows.map((row) => row.max_ms ?? 0)) }
}

const busiestFirst = (a: CallCounts, b: CallCounts): number => b.calls - a.calls

export const stats = (filter: Filter): Query<Stats> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const inSessions = sessionsMatching(sql, filter)
    const sessions = yield* sql<Counted<never>>`
      SELECT s.agent, count(*) AS count FROM sessions s
      WHERE s.session <> '' AND s.ended_at IS NOT NULL AND ${inSessions} GROUP BY 1`
    const calls = yield* sql<Tally>`
      SELECT s.agent, c.tool, c.kind, c.outcome, sum(c.count) AS count, sum(c.timed) AS timed,
        sum(c.total_ms) AS total_ms, max(c.max_ms) AS max_ms
      FROM ${talliesOf(sql, "calls", filter)} c JOIN sessions s ON s.ref = c.ref
      WHERE ${callsMatching(sql, filter)} GROUP BY 2, 3, 4, 1 ORDER BY 2, 3, 4, 1`
    const texts = yield* sql<TextCounts>`
      SELECT s.agent, sum(CASE t.type WHEN 'message' THEN 0 ELSE t.count END) AS prompts,
        sum(CASE t.type WHEN 'message' THEN t.count ELSE 0 END) AS messages
      FROM ${talliesOf(sql, "texts", filter)} t JOIN sessions s ON s.ref = t.ref WHERE ${inSessions} GROUP BY 1`
    const usage = yield* sql<UsageRow & { agent: string }>`
      SELECT s.agent, ${sql.literal(usageSums)} FROM ${talliesOf(sql, "usage", filter)} u JOIN sessions s ON s.ref = u.ref
      WHERE ${usageMatching(sql, filter)} GROUP BY 1 ORDER BY 1`

    const totalsOf = (only?: string): Totals => {
      const own = <A extends { readonly agent: string }>(rows: ReadonlyArray<A>) =>
        rows.filter(({ agent }) => agent === (only ?? agent))
      return {
        sessions: total(own(sessions)),
        prompts: own(texts).reduce((sum, { prompts }) => sum + prompts, 0),
        messages: own(texts).reduce((sum, { messages }) => sum + messages, 0),
        ...countCalls(own(calls)),
        usage: sumUsage(own(usage).map(usageOf))
      }
    }
    const agents = [...new Set([...sessions, ...calls, ...texts].map(({ agent }) => agent))].sort()
    return {
      ...totalsOf(),
      byAgent: agents.map((agent) => ({ agent, ...totalsOf(agent) })).sort(busiestFirst),
      byTool: Array.from(
        groupBy(calls, ({ tool }) => tool),
        ([tool, rows]) => ({
          tool,
          kind: rows[0]?.kind ?? "other",
          ...countCalls(rows),
          ...durationsOf(rows)
        })
      ).sort(busiestFirst),
      byRule: yield* ruleStats(filter),
      longestTurns: yield* longestTurns(filter),
      loops: yield* repeatedCalls(filter)
    }
  })
