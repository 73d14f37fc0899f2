import type { JudgedPath } from "@hookline/insights"
import { queries, rowsOf } from "@hookline/record"
import type { Filter } from "@hookline/store"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { CliCommand } from "../../command.ts"
import { count } from "../../output/format.ts"
import { pathTable } from "../../output/paths.ts"
import { say } from "../../output/print.ts"
import { style } from "../../output/style.ts"
import { defineReader, sayEmpty, showRows } from "../../reader.ts"

/** Prints one outcome's paths, and gives their number. Any `--limit` shows the ranking as it is, with nothing folded. */
const showPaths = (things: string, filter: Filter, title: string) =>
  Effect.gen(function* () {
    const all = yield* Stream.runCollect(rowsOf(queries.paths, filter, {}))
    const shown = Chunk.filter(all, ({ folded }) => !folded || filter.limit !== undefined)
    const render = (rows: ReadonlyArray<JudgedPath>) => title + pathTable(rows)
    yield* showRows(things, filter, ({ limit }) => Stream.fromChunk(limit ? Chunk.take(shown, limit) : shown), render)
    const folded = all.length - shown.length
    if (folded > 0) yield* say(`${count(folded)} more ${things} happened only once. --limit 0 shows them.`)
    return all.length
  })

export const paths: CliCommand = defineReader(queries.paths, {
  details:
    "The most costly come first: CALLS, TIME and TOKENS are what the failures took until recovery. Denials are listed apart; --outcome denied gives them alone, and as JSON.",
  examples: ["hookline paths", "hookline paths --since 7d --project .", "hookline paths --outcome denied --json"],
  show: ({ filter }) =>
    Effect.gen(function* () {
      const { outcome } = filter
      const failed = outcome === "denied" ? 0 : yield* showPaths("paths", filter, "")
      const title = `${failed > 0 ? "\n" : ""}${style.bold("Denied")}\n`
      const denied = outcome === "failed" ? 0 : yield* showPaths("denials", { ...filter, outcome: "denied" }, title)
      if (failed + denied > 0)
        return yield* say("\n`hookline inspect ID` shows what worked instead, and `hookline pave` proposes fixes.")
      const sessions = yield* Stream.runCount(rowsOf(queries.sessions, { ...filter, outcome: undefined, limit: 1 }, {}))
      const none =
        outcome === "denied" ? "No call was denied." : "No call is known to have failed in a way that needs a fix."
      yield* sessions > 0 ? say(`${none} \`hookline stats\` shows how the calls ended.`) : sayEmpty("failures", filter)
    })
})
