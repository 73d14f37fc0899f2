import { queries } from "@hookline/record"
import type { SearchHit } from "@hookline/store"
import type { CliCommand } from "../command.ts"
import { localTime } from "../output/format.ts"
import { say } from "../output/print.ts"
import { style } from "../output/style.ts"
import type { Column } from "../output/table.ts"
import { defineReader, showTable } from "../reader.ts"

const columns: ReadonlyArray<Column<SearchHit>> = [
  { title: "time", cell: ({ time }) => localTime(time).slice(0, 16), paint: style.dim, optional: true },
  { title: "agent", cell: ({ agent }) => agent },
  { title: "session", cell: ({ session = "" }) => session.slice(0, 13), paint: style.dim },
  { title: "project", cell: ({ project }) => project?.split(/[\\/]/).findLast(Boolean) ?? "", optional: true },
  { title: "in", cell: ({ type, tool }) => tool ?? type, optional: true },
  { title: "text", cell: ({ snippet }) => snippet }
]

export const search: CliCommand = defineReader(queries.search, {
  details: "Every word must be there, or start a word that is. Case, accents and punctuation make no difference.",
  examples: ["hookline search ECONNREFUSED", "hookline search rate limit --since 4w --source cursor"],
  show: ({ filter, input }) => {
    const none = say(`Nothing holds "${input.q}". Try fewer words or filters; \`hookline backfill\` adds history.`)
    return showTable("matches", filter, (some) => queries.search.rows(some, input), columns, none)
  }
})
