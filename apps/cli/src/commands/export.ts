import type { Event } from "@hookline/core"
import { type Answering, pricedEvents, queries } from "@hookline/record"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { CliCommand } from "../command.ts"
import { choiceFlag } from "../flags.ts"
import { csvHeader, csvRows } from "../output/csv.ts"
import { write } from "../output/print.ts"
import { toJson } from "../output/text.ts"
import { defineReader, refuseTwoFormats, sayEmpty } from "../reader.ts"

type Render = (events: ReadonlyArray<Event>) => Answering<string>

const asNdjson: Render = (events) => Effect.succeed(events.map((event) => `${toJson(event)}\n`).join(""))
const asCsv: Render = (events) => Effect.map(pricedEvents(events), (counted) => csvRows(events, counted))

export const exportEvents: CliCommand = defineReader(queries.export, {
  details: "Events are observations, so several may describe one call. They come as NDJSON, which `ingest` reads back.",
  examples: ["hookline export > events.ndjson", "hookline export --format csv --since 4w > events.csv"],
  flags: { format: choiceFlag("format", ["ndjson", "csv"], "The format") },
  before: refuseTwoFormats,
  show: ({ filter, format }) =>
    Effect.gen(function* () {
      if (format === "csv") yield* write(csvHeader)
      const render = format === "csv" ? asCsv : asNdjson
      const total = yield* Stream.runFoldEffect(Stream.chunks(queries.export.rows(filter, {})), 0, (sum, chunk) =>
        Effect.as(Effect.flatMap(render(Array.from(chunk)), write), sum + chunk.length)
      )
      if (total === 0) yield* sayEmpty("events", filter)
    })
})
