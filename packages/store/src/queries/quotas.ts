import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import { during, type Filter, spendersMatching } from "../filter.ts"
import type { Query } from "../rows.ts"

/** What an agent noted of a subscription's allowance. Times are epoch milliseconds. */
export interface QuotaNote {
  readonly agent: string
  /** Empty for this one. */
  readonly machine: string
  readonly time: number
  readonly name: string
  readonly plan: string | null
  readonly used: number | null
  readonly usedPercent: number | null
  readonly windowMinutes: number | null
  readonly resetsAt: number | null
}

/** Oldest first. */
export const quotaNotes = (filter: Filter): Query<ReadonlyArray<QuotaNote>> =>
  Effect.flatMap(
    SqlClient,
    (sql) => sql<QuotaNote>`
      SELECT s.agent, s.machine, q.time, q.name, q.plan, q.used, q.used_percent AS "usedPercent",
        q.window_minutes AS "windowMinutes", q.resets_at AS "resetsAt"
      FROM quotas q JOIN sessions s ON s.ref = q.ref
      WHERE ${spendersMatching(sql, filter)} AND ${during(sql, filter, "q.time")} ORDER BY q.time, q.seq`
  )
