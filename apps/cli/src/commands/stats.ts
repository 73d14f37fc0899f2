import { countAside } from "@hookline/hook-runtime"
import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { sayAside } from "../output/aside.ts"
import { print, printJson } from "../output/print.ts"
import { agentTable, headline, isEmpty, longestTurns, loops, slowestTools, toolTable } from "../output/stats.ts"
import { defineReader, sayEmpty } from "../reader.ts"

const topTools = 15

export const stats: CliCommand = defineReader(
  {
    name: "stats",
    summary: "Failure rates by agent and tool, slow tools, long turns and loops",
    examples: ["hookline stats --since 7d", "hookline stats --project . --json"]
  },
  {},
  (filter, { json }) =>
    Effect.gen(function* () {
      const totals = yield* (yield* Store).stats(filter)
      const keptAside = yield* countAside
      if (json) return yield* printJson({ ...totals, keptAside })
      const tools = totals.byTool.slice(0, (filter.limit ?? topTools) || undefined)
      const parts = [
        headline(totals),
        agentTable(totals),
        ...(tools.length > 0 ? [toolTable(tools)] : []),
        ...slowestTools(totals),
        ...longestTurns(totals),
        ...loops(totals.loops)
      ]
      yield* isEmpty(totals) ? sayEmpty("sessions", filter) : print(parts.join("\n\n"))
      yield* sayAside(keptAside)
    })
)
