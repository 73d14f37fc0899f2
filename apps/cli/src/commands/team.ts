import { type AnswerTo, queries, rowsOf, whyNoCost } from "@hookline/record"
import type { TeamGrouping } from "@hookline/store"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { spendingColumns } from "../output/cost.ts"
import { count, localMinute } from "../output/format.ts"
import { say } from "../output/print.ts"
import type { Column } from "../output/table.ts"
import { defineReader, showTable } from "../reader.ts"

const minute = (time: string | undefined): string => (time === undefined ? "" : localMinute(time))

const columns = (by: TeamGrouping = "machine"): ReadonlyArray<Column<AnswerTo<"team">[number]>> => [
  { title: by, cell: ({ name }) => name ?? (by === "machine" ? "(local)" : "(unknown)") },
  { title: "sessions", cell: ({ sessions }) => count(sessions), right: true },
  { title: "calls", cell: ({ calls }) => count(calls), right: true },
  { title: "failed", cell: ({ failed }) => count(failed), right: true },
  { title: "denied", cell: ({ denied }) => count(denied), right: true },
  { title: "last contact", cell: ({ lastContactAt }) => minute(lastContactAt) },
  { title: "last active", cell: ({ lastEventAt }) => minute(lastEventAt), optional: true },
  ...spendingColumns,
  { title: "agents", cell: ({ agents }) => agents.join(", "), optional: true }
]

export const team: CliCommand = defineReader(queries.team, {
  details: "A machine is the token with which a relay received the work. Its last contact is that token's last use.",
  examples: ["hookline team --since 7d", "hookline team --by repo --user ana --json"],
  show: ({ filter, input }) =>
    Effect.gen(function* () {
      yield* showTable("sessions", filter, (some) => rowsOf(queries.team, some, input), columns(input.by))
      const omitted = whyNoCost(filter)
      if (omitted) yield* say(omitted)
    })
})
