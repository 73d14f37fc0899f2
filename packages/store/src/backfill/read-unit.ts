// The part of an import that needs no database, and so can run in any thread.
import {
  type Event,
  FileError,
  type History,
  type HistoryBatch,
  type HistoryUnit,
  messageOf,
  type PluginContext
} from "@hookline/core"
import { forEachBatch, withFields } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import type { StoreError } from "../errors.ts"
import { type Parcel, parcelOf } from "../parcel.ts"

/** A unit of history to read. */
export interface UnitJob {
  readonly history: History
  readonly unit: HistoryUnit
  /** The source's own mark to go on from. */
  readonly position: string | undefined
}

/** A file that could not be read. */
export interface Unreadable {
  readonly path: string
  readonly message: string
}

/** A batch that is ready for the store. It is plain data. */
export interface PackedBatch extends Pick<HistoryBatch, "skipped" | "unknown" | "checkpoint" | "progress"> {
  /** Absent where it has no events. */
  readonly parcel: Parcel | undefined
}

/** What happens to events before they are stored. It must at least redact them. */
export type PrepareEvents = (events: ReadonlyArray<Event>) => Effect.Effect<ReadonlyArray<Event>>

/** Hands a unit's batches to `take`, and says what kept it from reading to the end, if anything did. */
export type ReadUnit = (
  job: UnitJob,
  take: (batch: PackedBatch) => Effect.Effect<void, StoreError>
) => Effect.Effect<Unreadable | undefined, StoreError, PluginContext>

const fromReader = (reader: number | undefined, events: ReadonlyArray<Event>): ReadonlyArray<Event> =>
  reader === undefined
    ? events
    : events.map((event) => withFields(event, { merge: withFields(event.merge, { reader }) }) as Event)

/** Reads, prepares and packs units. `compress` is for a store on SQLite. */
export const unitReader =
  (prepare: PrepareEvents, compress: boolean): ReadUnit =>
  ({ history, unit, position }, take) => {
    const handOver = ({ events, skipped, unknown, checkpoint, progress }: HistoryBatch) =>
      Effect.flatMap(
        events.length > 0 ? prepare(fromReader(history.version, events)) : Effect.succeed(events),
        (ready) => {
          const parcel = ready.length > 0 ? parcelOf(ready, compress) : undefined
          return take({ parcel, skipped, unknown, checkpoint, progress })
        }
      )
    return forEachBatch(history, unit, position, handOver).pipe(
      Effect.as(undefined),
      Effect.catchAllDefect(
        (cause) => new FileError({ path: unit.path, reason: `could not be read: ${messageOf(cause)}`, cause })
      ),
      Effect.catchTag("FileError", ({ path, message }) => Effect.succeed({ path, message }))
    )
  }
