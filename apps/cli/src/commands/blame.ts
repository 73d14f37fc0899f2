import { groupBy } from "@hookline/core/derive"
import { answerOf, type BlamedLine, localQueries } from "@hookline/record"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { localMinute, plural } from "../output/format.ts"
import { print, say } from "../output/print.ts"
import { style } from "../output/style.ts"
import { table } from "../output/table.ts"
import { inert, oneLine, shortPath } from "../output/text.ts"
import { defineReader } from "../reader.ts"

const turnOf = ({ agent, session, prompt, path }: BlamedLine): string => JSON.stringify([agent, session, prompt, path])

export const blame: CliCommand = defineReader(localQueries.blame, {
  details:
    "A line has an author only where the record shows that an agent's edit wrote it. So it has none if a person, a formatter or a shell command has changed it.",
  examples: ["hookline blame README.md", "hookline blame README.md --lines known --json"],
  show: ({ filter, input }) =>
    Effect.gen(function* () {
      const lines = yield* answerOf(localQueries.blame, filter, input)
      const known = lines.filter(({ agent }) => agent)
      const turns = [...groupBy(known, turnOf).values()]
        .map((own) => ({ ...(own[0] as BlamedLine), count: own.length }))
        .sort((a, b) => Date.parse(a.time ?? "") - Date.parse(b.time ?? ""))
        .map((turn, nth) => ({ ...turn, mark: `#${nth + 1}` }))
      const labels = new Map(turns.map((turn) => [turnOf(turn), oneLine(`${turn.mark} ${turn.agent}`)]))
      const [width, digits] = [
        Math.max(0, ...[...labels.values()].map(({ length }) => length)),
        `${lines.at(-1)?.line}`.length
      ]
      const rows = lines.map((row) => {
        const label = style.cyan((labels.get(turnOf(row)) ?? "").padEnd(width))
        return `${label} ${style.dim(String(row.line).padStart(digits))}  ${inert(row.text)}`
      })
      if (rows.length > 0) yield* print(rows.join("\n"))
      if (known.length === 0)
        return yield* say("\nNo line is known to be an agent's. `hookline backfill` adds history.")
      const legend = table(turns, [
        { title: "#", cell: ({ mark }) => mark },
        { title: "Agent", cell: ({ agent = "" }) => agent },
        { title: "Session", cell: ({ session = "" }) => session.slice(0, 13) },
        { title: "Time", cell: ({ time = "" }) => localMinute(time) },
        { title: "Lines", right: true, cell: ({ count }) => String(count) },
        { title: "Prompt", cell: ({ prompt = "" }) => prompt },
        { title: "Written as", optional: true, cell: ({ path }) => (path ? shortPath(path) : "") }
      ])
      yield* print(`\n${legend}`)
      if (known.length < lines.length)
        yield* say(`\n${plural(lines.length - known.length, "line")} without an author in the record.`)
    })
})
