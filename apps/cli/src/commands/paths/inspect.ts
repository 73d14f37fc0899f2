import type { Inspection, Tally } from "@hookline/insights"
import { type AnswerTo, answerOf, queries } from "@hookline/record"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../../command.ts"
import { count, localTime, plural } from "../../output/format.ts"
import { describeAlias, describeCost, describeFix } from "../../output/paths.ts"
import { print } from "../../output/print.ts"
import { style } from "../../output/style.ts"
import { table } from "../../output/table.ts"
import { oneLine } from "../../output/text.ts"
import { defineReader } from "../../reader.ts"

const day = 86_400_000
const chart = { days: 14, width: 30 }

/** The days up to the last failure, the empty ones too. */
const bars = (days: Inspection["days"]): string => {
  const counts = new Map(days.map((each) => [Date.parse(each.day), each.count]))
  const last = Math.max(...counts.keys())
  const length = Math.min(chart.days, (last - Math.min(...counts.keys())) / day + 1)
  const shown = Array.from({ length }, (_, index) => last - (length - 1 - index) * day)
  const most = Math.max(...shown.map((time) => counts.get(time) ?? 0))
  const lines = shown.map((time) => {
    const value = counts.get(time) ?? 0
    const bar = style.red("█".repeat(Math.ceil((chart.width * value) / most)))
    return `${style.dim(new Date(time).toISOString().slice(0, 10))}  ${count(value).padStart(count(most).length)}  ${bar}`
  })
  const earlier = [...counts].reduce((sum, [time, value]) => sum + (shown.includes(time) ? 0 : value), 0)
  return [...(earlier > 0 ? [style.dim(`${count(earlier)} earlier`)] : []), ...lines]
    .map((line) => line.trimEnd())
    .join("\n")
}

const times = { title: "count", cell: (row: { readonly count: number }) => count(row.count), right: true }

const tallies = (title: string, rows: ReadonlyArray<Tally>): ReadonlyArray<string> =>
  rows.length > 0 ? [table(rows, [times, { title, cell: ({ text }) => text }])] : []

const render = ({ days, inputs, errors, examined, recoveries, ...path }: AnswerTo<"path">): string => {
  const next = table(recoveries, [
    times,
    { title: "change", cell: ({ change }) => (change ? describeAlias(change) : "") },
    { title: "failed", cell: ({ failed }) => failed, optional: true },
    { title: "worked", cell: ({ worked }) => worked, paint: style.green }
  ])
  return [
    [
      `${style.bold(oneLine(path.pattern))}  ${style.dim(oneLine(path.id))}`,
      oneLine(`${plural(path.count, "call")} in ${plural(path.sessions, "session")} of ${path.agents.join(", ")}`),
      `Cost until recovery: ${describeCost(path.cost)}`,
      `From ${localTime(path.firstSeen)} to ${localTime(path.lastSeen)}, ${path.trend.direction}`,
      ...(path.fix ? [oneLine(`Fix: ${describeFix(path.fix)}`)] : [])
    ].join("\n"),
    bars(days),
    ...tallies("input", inputs),
    ...tallies("error", errors),
    recoveries.length > 0
      ? `${style.bold("What worked next")}${examined < path.count ? `, after the latest ${examined}` : ""}\n${next}`
      : "No second attempt is known to have worked."
  ].join("\n\n")
}

export const inspect: CliCommand = defineReader(queries.path, {
  examples: ["hookline inspect python", "hookline inspect 'git push' --since 7d --json"],
  show: ({ filter, input }) => Effect.flatMap(answerOf(queries.path, filter, input), (path) => print(render(path)))
})
