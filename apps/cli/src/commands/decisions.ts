import { allRowsOf, queries, rowsOf } from "@hookline/record"
import type { DecisionGrouping, DecisionTotals, Filter, RuleDecision, Verdict } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { CliCommand } from "../command.ts"
import { type CsvColumns, fieldCells, writeCsv } from "../output/csv.ts"
import { count, localMinute, localTime, plural, subjectOf } from "../output/format.ts"
import { say } from "../output/print.ts"
import { paintOutcome, style } from "../output/style.ts"
import type { Column } from "../output/table.ts"
import { oneLine } from "../output/text.ts"
import { defineReader, refuseTwoFormats, showTable, tableOrCsv } from "../reader.ts"

type Row = RuleDecision | DecisionTotals

const isDecision = (row: Row): row is RuleDecision => "verdict" in row
const isTotals = (row: Row): row is DecisionTotals => !isDecision(row)

const verdictText = ({ verdict, action }: RuleDecision): string => {
  if (verdict === "audited") return action === "pass" ? "audited" : `would ${action}`
  return { denied: "denied", asked: "asked", allowed: "allowed once", unenforced: `could not ${action}` }[verdict]
}

const columns: ReadonlyArray<Column<RuleDecision>> = [
  { title: "time", cell: ({ time }) => localTime(time).slice(5), paint: style.dim },
  { title: "user", cell: ({ user = "" }) => user },
  { title: "rule", cell: ({ rule = "" }) => rule },
  { title: "verdict", cell: verdictText, paint: paintOutcome },
  { title: "what", cell: ({ tool, cwd }) => (tool ? subjectOf(tool, cwd) || tool.name : "(no call)") },
  { title: "machine", cell: ({ machine = "" }) => machine, optional: true },
  { title: "agent", cell: ({ agent }) => agent, optional: true },
  { title: "repo", cell: ({ repo = "" }) => repo, optional: true },
  { title: "session", cell: ({ session = "" }) => session.slice(0, 13), optional: true, paint: style.dim }
]

const cells: CsvColumns<RuleDecision> = {
  ...fieldCells(["time", "agent", "session", "user", "machine", "repo", "rule", "verdict", "action", "applied"]),
  tool: ({ tool }) => tool?.name,
  command: ({ tool }) => tool?.command,
  paths: ({ tool }) => tool?.paths?.join("\n"),
  outcome: ({ tool }) => tool?.outcome,
  ...fieldCells(["reason", "cwd", "id"])
}

const counts = {
  denied: "denied",
  asked: "asked",
  allowed: "allowed once",
  unenforced: "not enforced",
  audited: "audited",
  wouldDeny: "would deny",
  wouldAsk: "would ask"
} as const
const countNames = Object.keys(counts) as ReadonlyArray<keyof typeof counts>

const totalsColumns = (by: ReadonlyArray<DecisionGrouping>): ReadonlyArray<Column<DecisionTotals>> => [
  ...by.map((name) => ({
    title: name,
    cell: (row: DecisionTotals) => row[name] ?? (name === "machine" ? "(local)" : "(unknown)")
  })),
  ...countNames.map((name) => ({
    title: counts[name],
    cell: (row: DecisionTotals) => (row[name] > 0 ? count(row[name]) : ""),
    right: true
  })),
  { title: "last", cell: ({ lastAt }) => localMinute(lastAt), optional: true, paint: style.dim }
]

const sayNone = say("No decisions match. A rule is listed once it has denied, asked about or audited something.")

/** The table may show only the latest rows, and this is over all of them. */
const sayWhatAuditsWouldStop = (filter: Filter) =>
  Effect.gen(function* () {
    const byRule = yield* allRowsOf(queries.decisions, { ...filter, limit: 0 }, { by: ["rule"], verdict: "audited" })
    for (const { rule = "a guard", wouldDeny, wouldAsk } of byRule.filter(isTotals)) {
      const effects = [wouldDeny > 0 && plural(wouldDeny, "denial"), wouldAsk > 0 && plural(wouldAsk, "question")]
      if (effects.some(Boolean))
        yield* say(`Enforcing ${oneLine(rule)} would have meant ${effects.filter(Boolean).join(" and ")}.`)
    }
  })

const showAs = <A extends Row>(
  { filter, input, format }: Asked,
  isRow: (row: Row) => row is A,
  [inTable, inCsv]: readonly [ReadonlyArray<Column<A>>, CsvColumns<A>]
) => {
  const rows = (some: Filter) => Stream.filter(rowsOf(queries.decisions, some, input), isRow)
  return format === "csv"
    ? writeCsv(rows(filter), inCsv)
    : showTable(input.by ? "groups" : "decisions", filter, rows, inTable, sayNone)
}

interface Asked {
  readonly filter: Filter
  readonly input: { readonly by?: ReadonlyArray<DecisionGrouping> | undefined; readonly verdict?: Verdict | undefined }
  readonly format: string | undefined
}

export const decisions: CliCommand = defineReader(queries.decisions, {
  details:
    "A call is listed under the rule that decided. For a rule in audit mode, it shows what enforcing would have stopped.",
  examples: [
    "hookline decisions --since 7d",
    "hookline decisions --by rule,user",
    "hookline decisions --verdict audited --rule no-publish --format csv > audit.csv"
  ],
  flags: { format: tableOrCsv },
  before: refuseTwoFormats,
  show: (asked) =>
    Effect.gen(function* () {
      const { by, verdict = "audited" } = asked.input
      if (by) return yield* showAs(asked, isTotals, [totalsColumns(by), fieldCells([...by, ...countNames, "lastAt"])])
      yield* showAs(asked, isDecision, [columns, cells])
      if (asked.format !== "csv" && verdict === "audited") yield* sayWhatAuditsWouldStop(asked.filter)
    })
})
