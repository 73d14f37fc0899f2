import type { Similar } from "@hookline/insights"
import { answerOf, queries } from "@hookline/record"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../../command.ts"
import { plural } from "../../output/format.ts"
import { print, say } from "../../output/print.ts"
import { type Column, table } from "../../output/table.ts"
import { shortPath } from "../../output/text.ts"
import { defineReader } from "../../reader.ts"

const columns: ReadonlyArray<Column<Similar>> = [
  { title: "name", cell: ({ name }) => name },
  { title: "type", cell: ({ type }) => type },
  { title: "score", cell: ({ score }) => score.toFixed(2), right: true },
  {
    title: "known from",
    cell: ({ path, calls = 0 }) => (path ? shortPath(path) : `${plural(calls, "call")} that worked`)
  }
]

export const similar: CliCommand = defineReader(queries.similar, {
  details:
    "It knows the tools that have worked in the record, and the programs on your PATH. With --relay they are those of the relay, and it takes an admin token.",
  examples: ["hookline similar python", "hookline similar read_file --json"],
  show: ({ filter, input }) =>
    Effect.flatMap(answerOf(queries.similar, filter, input), (found) =>
      found.length > 0
        ? print(table(found, columns))
        : say(
            `Nothing is called anything like "${input.name}". \`hookline stats\` lists the tools that agents have used.`
          )
    )
})
