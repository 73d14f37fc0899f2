import { type Session, Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { count, localTime, tokens } from "../output/format.ts"
import { print, printJson } from "../output/print.ts"
import { style } from "../output/style.ts"
import { type Column, table } from "../output/table.ts"
import { shortPath } from "../output/text.ts"
import { defineReader, forTable, showRows } from "../reader.ts"

const columns: ReadonlyArray<Column<Session>> = [
  { title: "last active", cell: ({ endedAt }) => localTime(endedAt).slice(0, 16), paint: style.dim },
  { title: "agent", cell: ({ agent }) => agent },
  { title: "machine", cell: ({ machine = "" }) => machine },
  { title: "session", cell: ({ session }) => session },
  { title: "calls", cell: ({ calls }) => count(calls), right: true },
  { title: "failed", cell: ({ failed }) => count(failed), right: true },
  { title: "title", cell: ({ title = "" }) => title, optional: true },
  { title: "folder", cell: ({ cwd = "" }) => shortPath(cwd), optional: true },
  { title: "prompts", cell: ({ prompts }) => count(prompts), right: true, optional: true },
  { title: "tokens", cell: ({ usage }) => tokens(usage), right: true, optional: true }
]

export const sessions: CliCommand = defineReader(
  {
    name: "sessions",
    summary: "List sessions, most recently active first",
    examples: ["hookline sessions --since yesterday", "hookline sessions --outcome failed --json"]
  },
  {},
  (filter, { json }) =>
    Effect.gen(function* () {
      const found = yield* (yield* Store).sessions(json ? filter : forTable(filter))
      yield* json ? printJson(found) : showRows("sessions", filter, found, (rows) => print(table(rows, columns)))
    })
)
