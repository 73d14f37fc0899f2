import { countAside } from "@hookline/hook-runtime"
import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { CliCommand } from "../command.ts"
import { historiesOf, importHistory } from "../history.ts"
import { sayAside } from "../output/aside.ts"
import { callColumns } from "../output/calls.ts"
import { print, printJson, say } from "../output/print.ts"
import { agentTable, headline, isEmpty } from "../output/stats.ts"
import { style } from "../output/style.ts"
import { table } from "../output/table.ts"
import { defineReader, sayEmpty } from "../reader.ts"

export const report: CliCommand = defineReader(
  {
    name: "report",
    summary: "One screen: what the agents did, and what failed",
    details: "It first imports any new history.",
    examples: ["hookline report", "hookline report --since 7d --project ."]
  },
  {},
  (filter, { json }) =>
    Effect.gen(function* () {
      const store = yield* Store
      const imports = yield* importHistory(yield* historiesOf(filter.agent ? [filter.agent] : []))
      for (const { message } of imports.flatMap(({ errors }) => errors))
        yield* say(`History is missing from this report: ${message}`)
      const totals = yield* store.stats(filter)
      const failures = Array.from(
        yield* Stream.runCollect(store.calls({ ...filter, outcome: "failed", limit: filter.limit ?? 8 }))
      )
      const keptAside = yield* countAside
      if (json) return yield* printJson({ ...totals, failures, keptAside })
      const { agent, tool, subject, error } = callColumns
      const failed = `${style.bold("Latest failures")}\n${table(failures, [agent, tool, subject, { ...error, optional: false }])}`
      const parts = [headline(totals), agentTable(totals), failures.length > 0 ? failed : "No call failed."]
      yield* isEmpty(totals) ? sayEmpty("sessions", filter) : print(parts.join("\n\n"))
      yield* sayAside(keptAside)
    })
)
