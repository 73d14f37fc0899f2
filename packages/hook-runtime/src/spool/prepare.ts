// What every event goes through before it is kept anywhere.
import type { FileSystem } from "@effect/platform/FileSystem"
import { type Event, type FileError, type Registry, Sink, type SinkError } from "@hookline/core"
import { withPlausibleTimes } from "@hookline/core/derive"
import { type CaptureSettings, captureEvents } from "@hookline/core/redact"
import { type Home, logError } from "@hookline/home"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { keepAside } from "./aside.ts"
import { takeSpool } from "./drain.ts"
import { byWhence, makeAddOrigin, type Whence } from "./origin.ts"
import type { Spooled } from "./read.ts"

/** Events as they came, and the payload that gave none, if there was one. */
export interface Arrival extends Omit<Spooled, "env">, Whence {}

/** Adds the origin, sets absurd times aside, applies the settings and redacts. What could not be read is kept aside, under `forAside`. */
export type Prepare = (
  arrivals: ReadonlyArray<Arrival>,
  settings: CaptureSettings,
  forAside?: CaptureSettings
) => Effect.Effect<ReadonlyArray<Event>, FileError, FileSystem | Home>

/** It remembers each folder's repository, so use one for many events. */
export const makePrepare: Effect.Effect<Prepare, never, FileSystem> = Effect.map(
  makeAddOrigin,
  (addOrigin) =>
    (arrivals, settings, forAside = settings) =>
      Effect.gen(function* () {
        for (const { unreadable, warning } of arrivals) {
          if (unreadable) yield* keepAside(unreadable, forAside)
          if (warning) yield* logError(warning)
        }
        const events = yield* Effect.forEach(byWhence(arrivals), (run) => addOrigin(...run))
        const now = yield* Clock.currentTimeMillis
        return captureEvents(settings)(events.flat().map((event) => withPlausibleTimes(event, now)))
      })
)

/** Moves the spool into a `Sink`, for a program that has no store. Gives the number of records. */
export const drain = (
  settings: CaptureSettings
): Effect.Effect<number, FileError | SinkError, FileSystem | Home | Registry | Sink> =>
  Effect.flatMap(Effect.all([Sink, makePrepare]), ([sink, prepare]) =>
    takeSpool((batch) =>
      Effect.flatMap(prepare(batch, settings), (events) => (events.length > 0 ? sink.write(events) : Effect.void))
    )
  )
