import { outcomes } from "@hookline/core"
import { totalTokens } from "@hookline/core/derive"
import type { AnswerTo } from "@hookline/record"
import type { CallCounts, Stats } from "@hookline/store"
import { costText, spendingColumns } from "./cost.ts"
import { count, duration, percent, plural, subjectOf } from "./format.ts"
import { paintOutcome, style } from "./style.ts"
import { type Column, section, table } from "./table.ts"
import { oneLine } from "./text.ts"

export const isEmpty = ({ sessions, calls, prompts }: Stats): boolean => sessions + calls + prompts === 0

type Figures = Omit<AnswerTo<"stats">, "keptAside">

/** The totals, in a few lines. */
export const headline = ({ sessions, prompts, calls, outcomes: ended, usage, costOmitted }: Figures): string =>
  [
    style.bold([plural(sessions, "session"), plural(prompts, "prompt"), plural(calls, "call")].join(", ")),
    outcomes
      .filter((outcome) => ended[outcome] > 0)
      .map((outcome) => `${count(ended[outcome])} ${paintOutcome(outcome)}`)
      .join(", "),
    !costOmitted &&
      totalTokens(usage) > 0 &&
      `Tokens: ${count(usage.input)} in, ${count(usage.output)} out, ${count(usage.cacheRead + usage.cacheWrite)} cached`,
    oneLine(costOmitted ?? "") || (costText(usage) && `Cost: ${costText(usage)}`)
  ]
    .filter(Boolean)
    .join("\n")

/** The unknown share stands beside the failure rate, since it says how far that rate can be trusted. */
const outcomeColumns: ReadonlyArray<Column<CallCounts>> = [
  { title: "calls", cell: ({ calls }) => count(calls), right: true },
  ...(["failed", "denied", "unknown"] as const).map((outcome) => ({
    title: outcome,
    right: true,
    cell: ({ calls, outcomes: ended }: CallCounts) =>
      ended[outcome] === 0 ? "0" : `${count(ended[outcome])} (${percent(ended[outcome], calls)})`
  }))
]

export const agentTable = ({ byAgent, costOmitted }: Figures): string =>
  table<Figures["byAgent"][number]>(byAgent, [
    { title: "agent", cell: ({ agent }) => agent },
    { title: "sessions", cell: ({ sessions }) => count(sessions), right: true },
    { title: "prompts", cell: ({ prompts }) => count(prompts), right: true, optional: true },
    ...outcomeColumns,
    ...(costOmitted ? [] : spendingColumns)
  ])

export const toolTable = (tools: Stats["byTool"]): string =>
  table(tools, [
    { title: "tool", cell: ({ tool }) => tool },
    { title: "kind", cell: ({ kind }) => kind, optional: true, paint: style.dim },
    ...outcomeColumns
  ])

const slowestShown = 8

/** Its time is that of a person, or of other calls. */
const onlyWaits = ({ tool, kind }: Stats["byTool"][number]): boolean =>
  kind === "subagent" ||
  (kind === "other" &&
    /(^|[^a-z])(ask|wait|await|sleep|plan|question)|Plan|Question|user_input|Output$|^read_/.test(tool))

export const slowestTools = ({ byTool }: Stats): ReadonlyArray<string> =>
  section(
    "Slowest tools",
    byTool
      .filter((one) => one.meanMs !== undefined && !onlyWaits(one))
      .sort((a, b) => (b.meanMs ?? 0) - (a.meanMs ?? 0))
      .slice(0, slowestShown),
    [
      { title: "tool", cell: ({ tool }) => tool },
      { title: "mean", cell: ({ meanMs }) => duration(meanMs), right: true },
      { title: "longest", cell: ({ maxMs }) => duration(maxMs), right: true }
    ]
  )

export const ruleWaits = ({ byRule }: Stats): ReadonlyArray<string> =>
  section("Rules that run commands", byRule, [
    { title: "rule", cell: ({ rule }) => rule },
    { title: "runs", cell: ({ runs }) => count(runs), right: true },
    { title: "failed", cell: ({ failed }) => count(failed), right: true },
    { title: "waited", cell: ({ waitedMs }) => duration(waitedMs), right: true },
    { title: "longest", cell: ({ longestWaitMs }) => duration(longestWaitMs), right: true }
  ])

const sessionColumn: Column<{ readonly session?: string | undefined }> = {
  title: "session",
  cell: ({ session = "" }) => session.slice(0, 13),
  paint: style.dim
}

export const longestTurns = ({ longestTurns: turns }: Stats): ReadonlyArray<string> =>
  section("Longest turns", turns, [
    { title: "took", cell: ({ durationMs }) => duration(durationMs), right: true },
    { title: "agent", cell: ({ agent }) => agent },
    sessionColumn,
    { title: "prompt", cell: ({ prompt = "" }) => prompt }
  ])

export const loops = (repeated: Stats["loops"]): ReadonlyArray<string> =>
  section("Repeated calls", repeated, [
    { title: "times", cell: (loop) => count(loop.count), right: true },
    { title: "failed", cell: ({ failed }) => count(failed), right: true },
    { title: "agent", cell: ({ agent }) => agent },
    sessionColumn,
    { title: "call", cell: ({ tool, cwd }) => `${tool.name} ${subjectOf(tool, cwd)}` }
  ])
