import type { Event, FileError, HistoryBatch } from "@hookline/core"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { databaseError } from "./database.ts"
import type { Report } from "./values.ts"

/** How far a reader has come. The checkpoint is a function, since most are never stored. */
export interface Position {
  readonly progress: number
  readonly checkpoint?: (() => string) | undefined
}

/** Gives out a unit's events a few at a time, and now and then its position after them. */
export type UnitReader = (report: Report) => Iterable<ReadonlyArray<Event> | Position>

const eventsPerBatch = 1000

function* gather(reader: UnitReader): Generator<HistoryBatch> {
  const events: Array<Event> = []
  const skipped: Array<string> = []
  let position: Position = { progress: 0 }
  const take = (progress: number): HistoryBatch => ({
    events: events.splice(0),
    skipped: skipped.splice(0),
    checkpoint: position.checkpoint?.(),
    progress
  })
  const report: Report = (where, why) => void skipped.push(`${where.replaceAll("\n", "\\n")}: ${why}`)
  for (const step of reader(report)) {
    if ("progress" in step) position = step
    else for (const event of step) events.push(event)
    if (events.length >= eventsPerBatch) yield take(position.progress)
  }
  yield take(1)
}

/** Runs a reader, one batch at a time and only when asked. */
export const toBatches = (path: string, reader: UnitReader): Stream.Stream<HistoryBatch, FileError> =>
  Stream.unfoldEffect(gather(reader), (batches) =>
    Effect.try({ try: () => batches.next(), catch: databaseError(path) }).pipe(
      // SQLite blocks, so without a turn of the event loop Ctrl-C would go unheard.
      Effect.zipLeft(Effect.async<void>((resume) => void setImmediate(() => resume(Effect.void)))),
      Effect.map((next) => (next.done ? Option.none() : Option.some([next.value, batches] as const)))
    )
  )
