import { type PricedSession, queries, rowsOf } from "@hookline/record"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { costText } from "../output/cost.ts"
import { type CsvColumns, fieldCells, spendingCells, writeCsv } from "../output/csv.ts"
import { count, localMinute, tokens } from "../output/format.ts"
import { say } from "../output/print.ts"
import { style } from "../output/style.ts"
import type { Column } from "../output/table.ts"
import { shortPath } from "../output/text.ts"
import { defineReader, refuseTwoFormats, showTable, tableOrCsv } from "../reader.ts"

/** The start of an id names its session, so that is cut before the title, the project or the cost goes. */
const columns: ReadonlyArray<Column<PricedSession>> = [
  { title: "last active", cell: ({ endedAt }) => localMinute(endedAt), paint: style.dim },
  { title: "agent", cell: ({ agent }) => agent },
  { title: "machine", cell: ({ machine = "" }) => machine },
  { title: "session", cell: ({ session }) => session },
  { title: "cost", cell: ({ usage }) => costText(usage), right: true },
  { title: "title", cell: ({ title = "" }) => title },
  { title: "project", cell: ({ project = "" }) => shortPath(project), optional: true },
  { title: "calls", cell: ({ calls }) => count(calls), right: true, optional: true },
  { title: "failed", cell: ({ failed }) => count(failed), right: true, optional: true },
  { title: "prompts", cell: ({ prompts }) => count(prompts), right: true, optional: true },
  { title: "tokens", cell: ({ usage }) => tokens(usage), right: true, optional: true }
]

const cells: CsvColumns<PricedSession> = {
  ...fieldCells(["agent", "session", "title", "project", "repo", "branch", "user", "machine"]),
  ...fieldCells(["startedAt", "endedAt", "prompts", "calls", "failed", "denied"]),
  ...spendingCells(({ usage }: PricedSession) => usage)
}

export const sessions: CliCommand = defineReader(queries.sessions, {
  examples: [
    "hookline sessions --since yesterday",
    "hookline sessions --sort cost --since 4w",
    "hookline sessions --outcome failed --json"
  ],
  flags: { format: tableOrCsv },
  before: refuseTwoFormats,
  show: ({ filter, input, format }) =>
    format === "csv"
      ? writeCsv(rowsOf(queries.sessions, filter, input), cells)
      : Effect.zipRight(
          showTable("sessions", filter, (some) => rowsOf(queries.sessions, some, input), columns),
          input.sort === "cost" && (filter.since ?? filter.until) !== undefined
            ? say(
                "Each cost is the whole session's. `hookline usage --by session` counts only the time that you ask for."
              )
            : Effect.void
        )
})
