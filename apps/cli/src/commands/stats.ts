import { answerOf, queries } from "@hookline/record"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { sayAside } from "../output/aside.ts"
import { sayGaps } from "../output/cost.ts"
import { print } from "../output/print.ts"
import {
  agentTable,
  headline,
  isEmpty,
  longestTurns,
  loops,
  ruleWaits,
  slowestTools,
  toolTable
} from "../output/stats.ts"
import { defineReader, sayEmpty } from "../reader.ts"

const topTools = 15

export const stats: CliCommand = defineReader(queries.stats, {
  examples: ["hookline stats --since 7d", "hookline stats --project . --json"],
  show: ({ filter }) =>
    Effect.gen(function* () {
      const totals = yield* answerOf(queries.stats, filter, {})
      const tools = totals.byTool.slice(0, filter.limit === undefined ? topTools : undefined)
      const parts = [
        headline(totals),
        agentTable(totals),
        ...(tools.length > 0 ? [toolTable(tools)] : []),
        ...slowestTools(totals),
        ...ruleWaits(totals),
        ...longestTurns(totals),
        ...loops(totals.loops)
      ]
      yield* isEmpty(totals) ? sayEmpty("sessions", filter) : print(parts.join("\n\n"))
      yield* sayGaps(totals.usage)
      yield* sayAside(totals.keptAside)
    })
})
