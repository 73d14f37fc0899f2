import * as Args from "@effect/cli/Args"
import { type SearchHit, Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { localTime } from "../output/format.ts"
import { print, printJson, say } from "../output/print.ts"
import { progressBar } from "../output/progress.ts"
import { style } from "../output/style.ts"
import { type Column, table } from "../output/table.ts"
import { defineReader, forTable, showRows } from "../reader.ts"

const columns: ReadonlyArray<Column<SearchHit>> = [
  { title: "time", cell: ({ time }) => localTime(time).slice(0, 16), paint: style.dim, optional: true },
  { title: "agent", cell: ({ agent }) => agent },
  { title: "session", cell: ({ session = "" }) => session.slice(0, 13), paint: style.dim },
  { title: "in", cell: ({ type, tool }) => tool ?? type, optional: true },
  { title: "text", cell: ({ snippet }) => snippet }
]

export const search: CliCommand = defineReader(
  {
    name: "search",
    summary: "Find text in prompts, messages, commands, output and errors",
    details: "Every word must be there, or start a word that is. Case, accents and punctuation make no difference.",
    examples: ["hookline search ECONNREFUSED", "hookline search rate limit --since 4w --source cursor"]
  },
  { words: Args.text({ name: "text" }).pipe(Args.withDescription("The words to find"), Args.atLeast(1)) },
  (filter, { words, json }) =>
    Effect.gen(function* () {
      const store = yield* Store
      const text = words.join(" ")
      yield* Effect.scoped(Effect.flatMap(progressBar("Indexing"), store.index))
      const hits = yield* store.search(text, json ? filter : forTable(filter))
      if (json) return yield* printJson(hits)
      if (hits.length === 0)
        return yield* say(`Nothing holds "${text}". Try fewer words or filters; \`hookline backfill\` adds history.`)
      yield* showRows("matches", filter, hits, (rows) => print(table(rows, columns)))
    })
)
