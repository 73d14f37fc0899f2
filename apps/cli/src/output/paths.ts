import type { Alias, Fix, JudgedPath, PathCost, Trend } from "@hookline/insights"
import { count, duration, localMinute, localTime, plural } from "./format.ts"
import { style } from "./style.ts"
import { type Column, table } from "./table.ts"
import { shortPath } from "./text.ts"

export const describeAlias = ({ from, to, project }: Alias): string =>
  `${from} → ${to}${project ? `, in ${shortPath(project)}` : ""}`

const verdictOf = ({ status, failuresSince, uses }: Fix): string => {
  if (status === "failing") return `failing: ${count(failuresSince)} since`
  return status === "working" && uses ? `working: ${plural(uses, "call")}` : status
}

/** What a fix is, and whether it has worked. */
export const describeFix = (fix: Fix): string =>
  `${fix.alias ? describeAlias(fix.alias) : `advice in ${shortPath(fix.file ?? "")}`}, since ${localMinute(fix.appliedAt)} (${verdictOf(fix)})`

/** A measure that the record lacks is 0, and is left out. */
const timeLost = ({ durationMs }: PathCost): string => (durationMs > 0 ? duration(durationMs) : "")
const tokensLost = ({ tokens }: PathCost): string => (tokens > 0 ? count(tokens) : "")

export const describeCost = (cost: PathCost): string =>
  [plural(cost.calls, "call"), timeLost(cost), cost.tokens > 0 && plural(cost.tokens, "token")]
    .filter(Boolean)
    .join(", ")

const trendPaints: Partial<Record<Trend["direction"], (text: string) => string>> = {
  rising: style.red,
  falling: style.green,
  quiet: style.dim
}

const columns: ReadonlyArray<Column<JudgedPath>> = [
  { title: "id", cell: ({ id }) => id, paint: style.dim },
  { title: "count", cell: (path) => count(path.count), right: true },
  { title: "pattern", cell: ({ pattern }) => pattern, comfortable: 46 },
  { title: "calls", cell: ({ cost }) => count(cost.calls), right: true },
  { title: "time", cell: ({ cost }) => timeLost(cost), right: true },
  { title: "tokens", cell: ({ cost }) => tokensLost(cost), right: true, optional: true },
  {
    title: "fix",
    cell: ({ fix }) => (fix ? verdictOf(fix) : ""),
    paint: (cell) =>
      (cell.startsWith("working") ? style.green : cell.startsWith("failing") ? style.red : style.dim)(cell)
  },
  {
    title: "trend",
    cell: ({ trend }) => trend.direction,
    optional: true,
    paint: (cell) => trendPaints[cell as Trend["direction"]]?.(cell) ?? cell
  },
  { title: "sessions", cell: ({ sessions }) => count(sessions), right: true, optional: true },
  { title: "agents", cell: ({ agents }) => agents.join(","), optional: true },
  { title: "last", cell: ({ lastSeen }) => localTime(lastSeen).slice(0, 10), optional: true, paint: style.dim },
  { title: "first", cell: ({ firstSeen }) => localTime(firstSeen).slice(0, 10), optional: true, paint: style.dim },
  { title: "example", cell: ({ example }) => example.input, optional: true, paint: style.dim }
]

export const pathTable = (paths: ReadonlyArray<JudgedPath>): string => table(paths, columns)
