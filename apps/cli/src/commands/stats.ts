import { countAside } from "@hookline/hook-runtime"
import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { sayAside } from "../output/aside.ts"
import { print, printJson } from "../output/print.ts"
import { agentTable, headline, isEmpty, toolTable } from "../output/stats.ts"
import { defineReader, sayEmpty } from "../reader.ts"

const topTools = 15

export const stats: CliCommand = defineReader(
  {
    name: "stats",
    summary: "Count sessions, calls and failures, by agent and by tool",
    examples: ["hookline stats --since 7d", "hookline stats --project . --json"]
  },
  {},
  (filter, { json }) =>
    Effect.gen(function* () {
      const totals = yield* (yield* Store).stats(filter)
      const keptAside = yield* countAside
      if (json) return yield* printJson({ ...totals, keptAside })
      const tools = totals.byTool.slice(0, (filter.limit ?? topTools) || undefined)
      const parts = [headline(totals), agentTable(totals), ...(tools.length > 0 ? [toolTable(tools)] : [])]
      yield* isEmpty(totals) ? sayEmpty("sessions", filter) : print(parts.join("\n\n"))
      yield* sayAside(keptAside)
    })
)
