import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { CliCommand } from "../command.ts"
import { callColumns } from "../output/calls.ts"
import { print, printJsonArray } from "../output/print.ts"
import { table } from "../output/table.ts"
import { defineReader, forTable, showRows } from "../reader.ts"

export const list: CliCommand = defineReader(
  {
    name: "list",
    summary: "List tool calls, newest first",
    examples: ["hookline list --outcome failed --since 7d", "hookline list --kind shell --project . --json"]
  },
  {},
  (filter, { json }) =>
    Effect.gen(function* () {
      const store = yield* Store
      if (json) return yield* printJsonArray(store.calls(filter))
      const calls = Array.from(yield* Stream.runCollect(store.calls(forTable(filter))))
      yield* showRows("calls", filter, calls, (rows) => print(table(rows, Object.values(callColumns))))
    })
)
