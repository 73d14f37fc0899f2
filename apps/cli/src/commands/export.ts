import type { Event } from "@hookline/core"
import { queries, rowsOf } from "@hookline/record"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { choiceFlag } from "../flags.ts"
import { csvHeader, csvRows } from "../output/csv.ts"
import { writeRows } from "../output/print.ts"
import { toJson } from "../output/text.ts"
import { defineReader, refuseTwoFormats, sayEmpty } from "../reader.ts"

const asNdjson = (events: ReadonlyArray<Event>): string => events.map((event) => `${toJson(event)}\n`).join("")

export const exportEvents: CliCommand = defineReader(queries.export, {
  details: "Events are observations, so several may describe one call. They come as NDJSON, which `ingest` reads back.",
  examples: ["hookline export > events.ndjson", "hookline export --format csv --since 4w > events.csv"],
  flags: { format: choiceFlag("format", ["ndjson", "csv"], "The format") },
  before: refuseTwoFormats,
  show: ({ filter, input, format }) =>
    Effect.gen(function* () {
      const [header, render] = format === "csv" ? [csvHeader, csvRows] : ["", asNdjson]
      const events = rowsOf(queries.export, filter, format === "csv" ? { counted: "true" } : input)
      const total = yield* writeRows(header, events, render)
      if (total === 0) yield* sayEmpty("events", filter)
    })
})
