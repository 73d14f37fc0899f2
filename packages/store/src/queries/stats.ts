import { SqlClient } from "@effect/sql/SqlClient"
import { groupBy, type Outcome, outcomes, sumUsage, type UsageTotals } from "@hookline/core"
import * as Effect from "effect/Effect"
import { callsMatching, during, type Filter, sessionsMatching } from "../filter.ts"
import type { Query } from "../rows.ts"
import { type UsageRow, usageOf, usageSums } from "./usage.ts"

/** The outcomes add up to `calls`. A call that is still open is `unknown`. */
export interface CallCounts {
  readonly calls: number
  readonly outcomes: Readonly<Record<Outcome, number>>
}

export interface Totals extends CallCounts {
  readonly sessions: number
  readonly prompts: number
  readonly messages: number
  readonly usage: UsageTotals
}

export interface Stats extends Totals {
  /** Busiest first. */
  readonly byAgent: ReadonlyArray<Totals & { readonly agent: string }>
  readonly byTool: ReadonlyArray<CallCounts & { readonly tool: string; readonly kind: string }>
}

type Counted<Key extends string> = Readonly<Record<"agent" | Key, string>> & { readonly count: number }

const total = (rows: ReadonlyArray<{ readonly count: number }>): number =>
  rows.reduce((sum, { count }) => sum + count, 0)

const countCalls = (rows: ReadonlyArray<Counted<"outcome">>): CallCounts => ({
  calls: total(rows),
  outcomes: Object.fromEntries(
    outcomes.map((outcome) => [outcome, total(rows.filter((row) => row.outcome === outcome))])
  ) as CallCounts["outcomes"]
})

const busiestFirst = (a: CallCounts, b: CallCounts): number => b.calls - a.calls

export const stats = (filter: Filter): Query<Stats> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const inSessions = sessionsMatching(sql, filter)
    const sessions = yield* sql<Counted<never>>`
      SELECT s.agent, count(*) AS count FROM sessions s
      WHERE s.session <> '' AND s.ended_at IS NOT NULL AND ${inSessions} GROUP BY 1`
    const calls = yield* sql<Counted<"tool" | "kind" | "outcome">>`
      SELECT s.agent, c.tool, c.kind, c.outcome, count(*) AS count FROM sessions s JOIN calls c ON c.ref = s.ref
      WHERE ${callsMatching(sql, filter)} GROUP BY 2, 3, 4, 1`
    const texts = yield* sql<Counted<"type">>`
      SELECT s.agent, t.type, count(*) AS count FROM sessions s JOIN texts t ON t.ref = s.ref
      WHERE ${inSessions} AND ${during(sql, filter, "t.time")} GROUP BY 1, 2`
    const usage = yield* sql<UsageRow & { agent: string }>`
      SELECT s.agent, ${sql.literal(usageSums)} FROM sessions s JOIN usage u ON u.ref = s.ref
      WHERE ${inSessions} AND ${during(sql, filter, "u.time")} GROUP BY 1`

    const totalsOf = (only?: string): Totals => {
      const own = <A extends { readonly agent: string }>(rows: ReadonlyArray<A>) =>
        rows.filter(({ agent }) => agent === (only ?? agent))
      return {
        sessions: total(own(sessions)),
        prompts: total(own(texts).filter(({ type }) => type === "prompt.submitted")),
        messages: total(own(texts).filter(({ type }) => type === "message")),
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
          ...countCalls(rows)
        })
      ).sort(busiestFirst)
    }
  })
