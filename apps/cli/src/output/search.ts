import type { SearchHit } from "@hookline/store"
import { count, localMinute, localTime } from "./format.ts"
import { style } from "./style.ts"
import type { Column } from "./table.ts"
import { oneLine, screenWidth, truncate, widthOf } from "./text.ts"

const projectOf = ({ project }: SearchHit): string => project?.split(/[\\/]/).findLast(Boolean) ?? ""

/** For a row for each hit. */
export const hitColumns: ReadonlyArray<Column<SearchHit>> = [
  { title: "time", cell: ({ time }) => localMinute(time), paint: style.dim, optional: true },
  { title: "agent", cell: ({ agent }) => agent },
  { title: "session", cell: ({ session = "" }) => session.slice(0, 13), paint: style.dim },
  { title: "project", cell: projectOf, optional: true },
  { title: "in", cell: ({ type, tool }) => tool ?? type, optional: true },
  { title: "text", cell: ({ snippet }) => snippet }
]

const labelWidth = 12

/** Gives a line with the words of a query in colour. Only letters and digits get into the pattern. */
const marker = (query: string): ((line: string) => string) => {
  const words = query.match(/[\p{L}\p{N}]{1,100}/gu)?.slice(0, 50) ?? []
  const pattern = new RegExp(`(?<![a-z0-9])(?:${words.sort((a, b) => b.length - a.length).join("|")})`, "gi")
  return (line) => line.replace(pattern, style.yellow)
}

const renderSession = (best: SearchHit, mark: (line: string) => string): string => {
  const { title, agent, machine, session, time, others = [], more = 0 } = best
  const width = screenWidth()
  // The id is never cut, since it is there to be copied.
  const facts = [machine ? `${agent} on ${machine}` : agent, projectOf(best), localTime(time).slice(0, 10), session]
  const hits = [best, ...others].map(({ type, tool, snippet }) => {
    const label = truncate(oneLine(tool ?? type), labelWidth)
    const text = truncate(oneLine(snippet), width - labelWidth - 3)
    return `  ${style.dim(label)}${" ".repeat(labelWidth + 1 - widthOf(label))}${mark(text)}`
  })
  return [
    style.bold(mark(truncate(oneLine(title ?? "") || "Untitled session", width))),
    style.dim(facts.flatMap((fact) => oneLine(fact ?? "") || []).join(" · ")),
    ...hits,
    ...(more > 0 ? [style.dim(`  and ${count(more)} more`)] : [])
  ].join("\n")
}

/** For a row for each session: what it is, its best hits, and how many more it has. */
export const sessionRenderer = (query: string): ((row: SearchHit) => string) => {
  const mark = marker(query)
  return (row) => renderSession(row, mark)
}
