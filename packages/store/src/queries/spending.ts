import { SqlClient } from "@effect/sql/SqlClient"
import type { UsageTotals } from "@hookline/core"
import * as Effect from "effect/Effect"
import { during, type Filter, sessionsMatching } from "../filter.ts"
import type { Query } from "../rows.ts"
import { type UsageRow, usageOf, usageSums } from "./usage.ts"

const groupings = {
  day: "date(u.time / 1000, 'unixepoch', 'localtime')",
  agent: "s.agent",
  model: "u.model",
  project: "s.cwd",
  session: "s.session"
} as const

/** What usage can be grouped by. Days are local. */
export type UsageGrouping = keyof typeof groupings
export const usageGroupings = Object.keys(groupings) as ReadonlyArray<UsageGrouping>

/** One model's usage within one group. */
export interface UsageShare extends UsageTotals {
  readonly group: string | undefined
  readonly model: string | undefined
  /** The vendor reported a cost that takes in these tokens, here or in another share. */
  readonly covered: boolean
}

export const usageShares = (by: UsageGrouping, filter: Filter): Query<ReadonlyArray<UsageShare>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* sql<UsageRow & { name: string | null; model: string | null; covered: number }>`
      SELECT ${sql.literal(groupings[by])} AS name, u.model, u.covered, ${sql.literal(usageSums)}
      FROM sessions s JOIN usage u ON u.ref = s.ref
      WHERE ${sessionsMatching(sql, filter)} AND ${during(sql, filter, "u.time")} GROUP BY 1, 2, 3`
    return rows.map((row) => ({
      group: row.name ?? undefined,
      model: row.model ?? undefined,
      covered: row.covered === 1,
      ...usageOf(row)
    }))
  })
