import { type AnswerTo, answerOf, queries } from "@hookline/record"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { flag } from "../flags.ts"
import { paintDiff } from "../output/diff.ts"
import { plural } from "../output/format.ts"
import { print, say } from "../output/print.ts"
import { style } from "../output/style.ts"
import { table } from "../output/table.ts"
import { inert, oneLine, shortPath } from "../output/text.ts"
import { defineReader } from "../reader.ts"

type File = AnswerTo<"changes">["files"][number]

export const changes: CliCommand = defineReader(queries.changes, {
  details:
    "The diffs are those that the agent reported, its subagents' included. What a shell command changed is not recorded.",
  examples: ["hookline changes 5e253d5d", "hookline changes 5e253d5d --stat", "hookline changes 5e253d5d --path src"],
  flags: { stat: flag("stat", "Only list the files") },
  show: ({ filter, input, stat }) =>
    Effect.gen(function* () {
      const { agent, session, title = "", cwd, files, notes } = yield* answerOf(queries.changes, filter, input)
      const near = (path: string) =>
        cwd && ["/", "\\"].some((slash) => path.startsWith(cwd + slash)) ? path.slice(cwd.length + 1) : shortPath(path)
      const nameOf = ({ path, from }: File) => (from ? `${near(from)} → ${near(path)}` : near(path))
      const list = table(files, [
        { title: "File", cell: nameOf },
        { title: "Status", cell: ({ status }) => status },
        { title: "Edits", right: true, cell: ({ edits }) => String(edits.length) },
        { title: "Added", right: true, cell: ({ added }) => (added ? `+${added}` : ""), paint: style.green },
        { title: "Removed", right: true, cell: ({ removed }) => (removed ? `-${removed}` : ""), paint: style.red },
        { title: "Note", optional: true, cell: (file) => (stat ? file.notes.join(" ") : "") }
      ])
      yield* print(style.bold(oneLine(`${agent} ${session} ${title}`)))
      yield* print(files.length > 0 ? `${plural(files.length, "file")}\n\n${list}` : "No edit of a file is recorded.")
      for (const file of stat ? [] : files) {
        const head = style.bold(oneLine(`${nameOf(file)} (${file.status})`))
        yield* print(
          ["", head, ...file.notes.map(inert).map(style.yellow), ...(file.diff ? [paintDiff(file.diff)] : [])].join(
            "\n"
          )
        )
      }
      if (notes.length > 0) yield* say(`\n${notes.join("\n")}`)
    })
})
