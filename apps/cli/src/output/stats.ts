import { outcomes, totalTokens } from "@hookline/core"
import type { CallCounts, Stats } from "@hookline/store"
import { count, percent, plural, tokens } from "./format.ts"
import { paintOutcome, style } from "./style.ts"
import { type Column, table } from "./table.ts"

export const isEmpty = ({ sessions, calls, prompts }: Stats): boolean => sessions + calls + prompts === 0

/** The totals, in two or three lines. */
export const headline = ({ sessions, prompts, calls, outcomes: ended, usage }: Stats): string =>
  [
    style.bold([plural(sessions, "session"), plural(prompts, "prompt"), plural(calls, "call")].join(", ")),
    outcomes
      .filter((outcome) => ended[outcome] > 0)
      .map((outcome) => `${count(ended[outcome])} ${paintOutcome(outcome)}`)
      .join(", "),
    totalTokens(usage) > 0 &&
      `Tokens: ${count(usage.input)} in, ${count(usage.output)} out, ${count(usage.cacheRead + usage.cacheWrite)} cached`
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

export const agentTable = ({ byAgent }: Stats): string =>
  table(byAgent, [
    { title: "agent", cell: ({ agent }) => agent },
    { title: "sessions", cell: ({ sessions }) => count(sessions), right: true },
    { title: "prompts", cell: ({ prompts }) => count(prompts), right: true, optional: true },
    ...outcomeColumns,
    { title: "tokens", cell: ({ usage }) => tokens(usage), right: true, optional: true }
  ])

export const toolTable = (tools: Stats["byTool"]): string =>
  table(tools, [
    { title: "tool", cell: ({ tool }) => tool },
    { title: "kind", cell: ({ kind }) => kind, optional: true, paint: style.dim },
    ...outcomeColumns
  ])
