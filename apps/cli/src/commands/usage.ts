import { totalTokens } from "@hookline/core/derive"
import { sumSpending } from "@hookline/insights"
import { type AnswerTo, allRowsOf, queries } from "@hookline/record"
import type { UsageGrouping } from "@hookline/store"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { costText, sayGaps, sayStrayPrices } from "../output/cost.ts"
import { csvOf, spendingCells } from "../output/csv.ts"
import { count } from "../output/format.ts"
import { print, say, write } from "../output/print.ts"
import { type Column, table } from "../output/table.ts"
import { shortPath } from "../output/text.ts"
import { defineReader, refuseTwoFormats, tableOrCsv } from "../reader.ts"

type Row = AnswerTo<"usage">[number] & { readonly total?: string }
type Name = UsageGrouping | "title" | "total"

/** What a session's row says besides its id. */
const besides = (by: ReadonlyArray<Name>): ReadonlyArray<Name> =>
  by.includes("session") ? (["title", "project", "agent"] as const).filter((name) => !by.includes(name)) : []

const columns = (by: ReadonlyArray<Name>): ReadonlyArray<Column<Row>> => {
  const isWide = by.includes("session")
  return [
    ...by.map((name, place): Column<Row> => {
      const cell = ({ total, ...row }: Row) =>
        total ? (place === 0 ? total : "") : shortPath((row as Row)[name] ?? "unknown")
      return { title: name, cell }
    }),
    ...besides(by).map(
      (name): Column<Row> => ({ title: name, cell: (row) => shortPath(row[name] ?? ""), optional: name !== "title" })
    ),
    { title: "input", cell: ({ input }) => count(input), right: true, optional: isWide },
    { title: "output", cell: ({ output }) => count(output), right: true, optional: isWide },
    { title: "cache read", cell: ({ cacheRead }) => count(cacheRead), right: true, optional: true },
    { title: "cache write", cell: ({ cacheWrite }) => count(cacheWrite), right: true, optional: true },
    { title: "cost", cell: costText, right: true }
  ]
}

const cellsFor = (by: ReadonlyArray<Name>) => ({
  ...Object.fromEntries(
    [...by, ...besides(by)].flatMap((name) => (name === "total" ? [] : [[name, (row: Row) => row[name]] as const]))
  ),
  ...spendingCells((row: Row) => row)
})

export const usage: CliCommand = defineReader(queries.usage, {
  details:
    "A cost is the vendor's own where it reported one. Otherwise it is estimated from list prices, and marked ~.",
  examples: [
    "hookline usage --since 4w",
    "hookline usage --by week,model",
    "hookline usage --by month,repo --format csv > spending.csv"
  ],
  flags: { format: tableOrCsv },
  before: (asked) => Effect.zipRight(refuseTwoFormats(asked), sayStrayPrices),
  show: ({ filter, format, input: { by = ["day"] as const } }) =>
    Effect.gen(function* () {
      // The total is that of all rows, whatever the limit.
      const rows = yield* allRowsOf(queries.usage, { ...filter, limit: 0 }, { by })
      const total = sumSpending(rows)
      const [shown, isTotal] = [rows.slice(0, filter.limit || undefined), by.includes("total")]
      if (format === "csv") yield* write(csvOf(shown, cellsFor(by), true))
      if (!isTotal && totalTokens(total) === 0 && total.costUsd === undefined && !total.setAside)
        return yield* say(
          "No tokens are recorded. Most agents keep them only in their history: run `hookline backfill`."
        )
      if (format !== "csv") {
        yield* print(table([...(isTotal ? [] : shown), { ...total, total: "total" }], columns(by)))
        if (total.estimated)
          yield* say("\n~ is an estimate from list prices. For a subscription, see `hookline limits`.")
      }
      if (by.includes("repo") && rows.some(({ repo }) => !repo))
        yield* say("Some sessions name no remote. --by project tells them apart by folder.")
      yield* sayGaps(total)
    })
})
