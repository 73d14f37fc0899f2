import { SqlClient } from "@effect/sql/SqlClient"
import { groupBy, largest } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { during, type Filter, sessionsMatching } from "../filter.ts"
import { joinEvent, type Query } from "../rows.ts"

/** How one rule's command fared. */
export const RuleStats = Schema.Struct({
  rule: Schema.String,
  runs: Schema.Int,
  failed: Schema.Int,
  /** How long agents waited for it in all, and at most. Runs in the background do not count. */
  waitedMs: Schema.Number,
  longestWaitMs: Schema.Number
})
export type RuleStats = typeof RuleStats.Type

/** The longest wait first. The condition on the head is that of the index `events_of_runs`. */
export const ruleStats = (filter: Filter): Query<ReadonlyArray<RuleStats>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* sql<{ head: string }>`
      SELECT e.head FROM events e CROSS JOIN sessions s
      WHERE e.head LIKE '%"type":"command.ran"%' AND ${during(sql, filter, "e.time")}
        AND s.ref = e.ref AND ${sessionsMatching(sql, filter)}`
    const runs = rows.flatMap(({ head }) => {
      const { type, run, status } = joinEvent({ id: "", head })
      return type === "command.ran" && run ? { ...run, status } : []
    })
    return Array.from(
      groupBy(runs, ({ rule }) => rule),
      ([rule, own]) => {
        const waits = own.map(({ background, durationMs }) => (background ? 0 : durationMs))
        const failed = own.filter(({ status }) => status === "failed").length
        return {
          rule,
          runs: own.length,
          failed,
          waitedMs: waits.reduce((a, b) => a + b),
          longestWaitMs: largest(waits)
        }
      }
    ).sort((a, b) => b.waitedMs - a.waitedMs || (a.rule < b.rule ? -1 : 1))
  })
