import { queries, rowsOf } from "@hookline/record"
import type { CliCommand } from "../command.ts"
import { callColumns } from "../output/calls.ts"
import { defineReader, showTable } from "../reader.ts"

export const list: CliCommand = defineReader(queries.calls, {
  examples: ["hookline list --outcome failed --since 7d", "hookline list --kind shell --project . --json"],
  show: ({ filter }) =>
    showTable("calls", filter, (some) => rowsOf(queries.calls, some, {}), Object.values(callColumns))
})
