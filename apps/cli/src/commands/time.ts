import { answerOf, queries } from "@hookline/record"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { plural } from "../output/format.ts"
import { print, say } from "../output/print.ts"
import { timeTables } from "../output/time.ts"
import { defineReader, sayEmpty } from "../reader.ts"

const topRows = 15

export const time: CliCommand = defineReader(queries.time, {
  details: "Each moment of a session counts for one thing. Sessions that ran side by side each count in full.",
  examples: ["hookline time --since 7d", "hookline time --project . --kind shell", "hookline time --session 5e253d5d"],
  show: ({ filter }) =>
    Effect.gen(function* () {
      const spent = yield* answerOf(queries.time, filter, {})
      if (spent.sessions === 0) return yield* sayEmpty("sessions", filter)
      const tables = timeTables(spent, filter.limit === undefined ? topRows : Number.POSITIVE_INFINITY)
      yield* tables.length > 0 ? print(tables.join("\n\n")) : say("No time passed between the recorded events.")
      if (spent.parts.commands > 0)
        yield* say("\nA command's time can include a short wait for your approval, which few agents record.")
      if (spent.undated > 0) yield* say(`Left out: ${plural(spent.undated, "session")} with no times on record.`)
    })
})
