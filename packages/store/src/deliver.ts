import { type Event, messageOf, SinkError, type SinkService } from "@hookline/core"
import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Random from "effect/Random"
import type { Cursor } from "./cursors.ts"
import type { StoreError } from "./errors.ts"
import { Store } from "./store.ts"

/** A Sink that follows the log. Its name is its cursor's. */
export interface Outlet {
  readonly name: string
  readonly sink: SinkService
  /** The most events in one write. The default is 1,000. */
  readonly batchSize?: number | undefined
  /** Its receiver replaces an event by id, so it is sent those again that a newer reader has corrected. */
  readonly takesCorrections?: boolean | undefined
}

const longestWaitMs = 5 * 60_000
/** For a sink that sets no limit of its own. */
const writeTimeout = "2 minutes"

/** An outlet's cursor. A new one starts at the beginning of the log. */
export const cursorOf = (name: string): Effect.Effect<Cursor, StoreError, Store> =>
  Effect.flatMap(Store, ({ cursors }) =>
    Effect.map(cursors.get(name), (cursor) => cursor ?? { name, place: 0, refused: 0, failures: 0 })
  )

/** How long an outlet is still to be left alone. After the clock has stepped back, that is no time at all. */
export const waitOf = ({ failedAt, retryAt }: Cursor, now: number = Date.now()): number =>
  failedAt && retryAt && now >= Date.parse(failedAt) ? Math.max(0, Date.parse(retryAt) - now) : 0

/** Doubles from half a second, with jitter, so that a fleet does not come back all at once. */
const backoff = (failures: number, { retryAfterMs = 0 }: SinkError): Effect.Effect<number> =>
  Effect.map(Random.nextRange(0.5, 1), (share) =>
    Math.max(Math.min(retryAfterMs, 12 * longestWaitMs), share * Math.min(500 * 2 ** failures, longestWaitMs))
  )

const write = (sink: SinkService, events: ReadonlyArray<Event>) =>
  Effect.suspend(() => (events.length > 0 ? sink.write(events) : Effect.void)).pipe(
    Effect.disconnect,
    Effect.timeoutFail({
      duration: writeTimeout,
      onTimeout: () => new SinkError({ message: `No answer in ${writeTimeout}.` })
    }),
    Effect.catchAllDefect((defect) => new SinkError({ message: messageOf(Cause.originalError(defect)) })),
    Effect.either
  )

/** An outlet's next batch, and its cursor's places after that. */
const nextBatch = ({ sink, batchSize = 1000, takesCorrections }: Outlet, cursor: Cursor) =>
  Effect.gen(function* () {
    const [store, { place, corrected = 0 }] = [yield* Store, cursor]
    const again = takesCorrections ? yield* store.cursors.corrections(cursor, batchSize) : undefined
    if (again && again.next > corrected) return { events: again.events, place, corrected: again.next }
    const { events, next } = yield* store.eventsAfter(place, {}, batchSize)
    if (next === place) return undefined
    return { events: sink.countOnce ? yield* store.countedBetween(place, next) : events, place: next, corrected }
  })

/**
 * Gives an outlet all that it has not had, saving its cursor after each batch. It stops at the first failure, notes
 * when to try again, and gives that failure.
 */
export const deliver = (outlet: Outlet): Effect.Effect<SinkError | undefined, StoreError, Store> =>
  Effect.gen(function* () {
    const [store, { name, sink }] = [yield* Store, outlet]
    for (let cursor = yield* cursorOf(name); ; ) {
      const batch = yield* nextBatch(outlet, cursor)
      if (!batch) return undefined
      const { events, ...places } = batch
      const result = yield* write(sink, events)
      const now = yield* Clock.currentTimeMillis
      const at = new Date(now).toISOString()
      if (Either.isLeft(result)) {
        const retryAt = new Date(now + (yield* backoff(cursor.failures, result.left))).toISOString()
        const failure = { failures: cursor.failures + 1, error: result.left.message, failedAt: at, retryAt }
        yield* store.cursors.save({ ...cursor, ...failure })
        return result.left
      }
      const { refused = 0, reason = cursor.refusal } = result.right ?? {}
      if (refused > 0) yield* store.cursors.noteRefusal(name, cursor.place, places.place)
      cursor = { name, ...places, refused: cursor.refused + refused, refusal: reason, failures: 0, deliveredAt: at }
      yield* store.cursors.save(cursor)
    }
  })
