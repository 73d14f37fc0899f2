import { allRowsOf, type MachineState, problemCodes, queries } from "@hookline/record"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { type CsvColumns, csvOf, fieldCells } from "../output/csv.ts"
import { count, minuteOr, plural } from "../output/format.ts"
import { print, say, write } from "../output/print.ts"
import { style } from "../output/style.ts"
import { type Column, table } from "../output/table.ts"
import { defineReader, refuseTwoFormats, tableOrCsv } from "../reader.ts"

const idsOf = (agents: MachineState["agents"]): string => agents.map(({ id }) => id).join(", ")
const allAgents = ({ agents }: MachineState): string => idsOf(agents)
const unguardedAgents = ({ agents }: MachineState): string => idsOf(agents.filter(({ guarded }) => !guarded))

const columns: ReadonlyArray<Column<MachineState>> = [
  { title: "machine", cell: ({ machine }) => machine },
  {
    title: "guarded",
    cell: ({ guarded }) => (guarded ? "yes" : "no"),
    paint: (cell) => (cell === "yes" ? style.green : style.red)(cell)
  },
  { title: "problems", cell: ({ problems }) => problems.join(", ") },
  { title: "last contact", cell: ({ lastContactAt }) => minuteOr(lastContactAt, "never") },
  { title: "user", cell: ({ user = "" }) => user, optional: true },
  { title: "unguarded agents", cell: unguardedAgents, optional: true },
  { title: "all agents", cell: allAgents, optional: true },
  { title: "version", cell: ({ version = "" }) => version, optional: true },
  { title: "policy", cell: ({ policyHash = "" }) => policyHash.slice(0, 8), optional: true, paint: style.dim },
  { title: "paused until", cell: ({ pausedUntil }) => minuteOr(pausedUntil, ""), optional: true },
  { title: "backlog", cell: ({ backlog }) => (backlog ? count(backlog) : ""), right: true, optional: true }
]

const cells: CsvColumns<MachineState> = {
  machine: ({ machine }) => machine,
  user: ({ user }) => user,
  guarded: ({ guarded }) => String(guarded),
  problems: ({ problems }) => problems.join(", "),
  agents: allAgents,
  unguardedAgents,
  ...fieldCells(["version", "policyHash", "lastContactAt", "reportedAt", "pausedUntil", "backlog"])
}

const legendOf = (rows: ReadonlyArray<MachineState>): ReadonlyArray<string> =>
  Object.entries(problemCodes).flatMap(([code, meaning]) =>
    rows.some(({ problems }) => problems.includes(code)) ? `${code}: ${meaning}` : []
  )

const ownWord = "This is each machine's own word: a user who controls one can make it say anything."

export const machines: CliCommand = defineReader(queries.machines, {
  details: `A machine is guarded if each of its agents is under the team's current policy, and it has reported within a day. ${ownWord}`,
  examples: ["hookline machines", "hookline machines --user ana --json"],
  flags: { format: tableOrCsv },
  before: refuseTwoFormats,
  show: ({ filter, format }) =>
    Effect.gen(function* () {
      const all = yield* allRowsOf(queries.machines, { ...filter, limit: 0 }, {})
      const shown = all.slice(0, filter.limit || undefined)
      if (format === "csv") yield* write(csvOf(shown, cells, true))
      if (all.length === 0)
        return yield* say(
          Object.values({ ...filter, limit: undefined }).every((value) => value === undefined)
            ? "No machine has a token here. Name the team's relay with --relay, or make one with `hookline token create`."
            : "No machines match. Try fewer filters."
        )
      if (format !== "csv") yield* print(table(shown, columns))
      const tally = `Guarded: ${count(all.filter(({ guarded }) => guarded).length)} of ${plural(all.length, "machine")}.`
      yield* say(["", ...legendOf(shown), `${tally} ${ownWord}`].join("\n"))
    })
})
