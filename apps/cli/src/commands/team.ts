import { type AnswerTo, queries, rowsOf, whyNoCost } from "@hookline/record"
import type { Filter, TeamGrouping } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { CliCommand } from "../command.ts"
import { saySetAside, spendingColumns } from "../output/cost.ts"
import { count, minuteOr } from "../output/format.ts"
import { say } from "../output/print.ts"
import type { Column } from "../output/table.ts"
import { oneLine } from "../output/text.ts"
import { defineReader, showTable } from "../reader.ts"

type Row = AnswerTo<"team">[number]

const nameOf = ({ name }: Row, by: TeamGrouping = "machine"): string =>
  name ?? (by === "machine" ? "(local)" : "(unknown)")

const columns = (by: TeamGrouping = "machine"): ReadonlyArray<Column<Row>> => [
  { title: by, cell: (row) => nameOf(row, by) },
  { title: "sessions", cell: ({ sessions }) => count(sessions), right: true },
  { title: "calls", cell: ({ calls }) => count(calls), right: true },
  { title: "failed", cell: ({ failed }) => count(failed), right: true },
  { title: "denied", cell: ({ denied }) => count(denied), right: true },
  { title: "last contact", cell: ({ lastContactAt }) => minuteOr(lastContactAt, "") },
  { title: "last active", cell: ({ lastEventAt }) => minuteOr(lastEventAt, ""), optional: true },
  ...spendingColumns,
  { title: "agents", cell: ({ agents }) => agents.join(", "), optional: true }
]

export const team: CliCommand = defineReader(queries.team, {
  details: "A machine is the token with which a relay received the work. Its last contact is that token's last use.",
  examples: ["hookline team --since 7d", "hookline team --by repo --user ana --json"],
  show: ({ filter, input }) =>
    Effect.gen(function* () {
      const doubted: Array<Row> = []
      const note = (row: Row) => Effect.sync(() => row.usage.setAside && doubted.push(row))
      const rows = (some: Filter) => Stream.tap(rowsOf(queries.team, some, input), note)
      yield* showTable("sessions", filter, rows, columns(input.by))
      yield* saySetAside(
        doubted.reduce((sum, { usage }) => sum + (usage.setAside ?? 0), 0),
        ` (${doubted.map((row) => `${row.usage.setAside} of ${oneLine(nameOf(row, input.by))}`).join(", ")})`
      )
      const omitted = whyNoCost(filter)
      if (omitted) yield* say(omitted)
    })
})
