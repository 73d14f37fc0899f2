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
import { withFields } from "@hookline/core/support"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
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

/** A batch that is ready for the store, or the end of a unit. It is plain data. */
export type UnitStep =
  | (Pick<HistoryBatch, "skipped" | "unknown" | "checkpoint" | "progress"> & { readonly parcel: Parcel })
  | { readonly isEnd: true; readonly error?: Unreadable }

/** What happens to events before they are stored. It must at least redact them. */
export type PrepareEvents = (events: ReadonlyArray<Event>) => Effect.Effect<ReadonlyArray<Event>>

/** Gives a unit's batches, and then its end. */
export type ReadUnit = (job: UnitJob) => Stream.Stream<UnitStep, never, PluginContext>

const fromReader = (reader: number | undefined, events: ReadonlyArray<Event>): ReadonlyArray<Event> =>
  reader === undefined
    ? events
    : events.map((event) => withFields(event, { merge: withFields(event.merge, { reader }) }) as Event)

/** Reads, prepares and packs units. `compress` is for a store on SQLite. */
export const unitReader =
  (prepare: PrepareEvents, compress: boolean): ReadUnit =>
  ({ history, unit, position }) =>
    Stream.suspend(() => history.read(unit, position)).pipe(
      Stream.mapEffect(({ events, skipped, unknown, checkpoint, progress }) =>
        Effect.map(
          prepare(fromReader(history.version, events)),
          (ready): UnitStep => ({ parcel: parcelOf(ready, compress), skipped, unknown, checkpoint, progress })
        )
      ),
      Stream.concat(Stream.succeed<UnitStep>({ isEnd: true })),
      Stream.catchAllCause((cause) => {
        if (Cause.isInterruptedOnly(cause)) return Stream.failCause(cause as Cause.Cause<never>)
        const found = Cause.squash(cause)
        const { path, message } = Cause.isFailure(cause)
          ? (found as FileError)
          : new FileError({ path: unit.path, reason: `could not be read: ${messageOf(found)}` })
        return Stream.succeed<UnitStep>({ isEnd: true, error: { path, message } })
      })
    )
