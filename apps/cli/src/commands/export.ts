import type { Event } from "@hookline/core"
import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { CliCommand } from "../command.ts"
import { UsageError } from "../errors.ts"
import { choiceFlag } from "../flags.ts"
import { csvHeader, csvRows } from "../output/csv.ts"
import { printJsonArray, write } from "../output/print.ts"
import { toJson } from "../output/text.ts"
import { defineReader, sayEmpty } from "../reader.ts"

const ndjsonRows = (events: ReadonlyArray<Event>): string => events.map((event) => `${toJson(event)}\n`).join("")

export const exportEvents: CliCommand = defineReader(
  {
    name: "export",
    summary: "Print the recorded events, as NDJSON or CSV",
    details: "Events are observations, so several may describe one call. `ingest` reads the NDJSON back.",
    examples: ["hookline export > events.ndjson", "hookline export --format csv --since 4w > events.csv"]
  },
  { format: choiceFlag("format", ["ndjson", "csv"], "The format") },
  (filter, { format, json }) =>
    Effect.gen(function* () {
      const events = (yield* Store).events(filter)
      if (json && format) return yield* new UsageError({ message: "Give either --json or --format." })
      if (json) return yield* printJsonArray(events)
      if (format === "csv") yield* write(csvHeader)
      const render = format === "csv" ? csvRows : ndjsonRows
      const total = yield* Stream.runFoldEffect(Stream.chunks(events), 0, (sum, chunk) =>
        Effect.as(write(render(Array.from(chunk))), sum + chunk.length)
      )
      if (total === 0) yield* sayEmpty("events", filter)
    })
)
