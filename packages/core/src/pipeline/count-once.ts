import * as Cause from "effect/Cause"
import * as Chunk from "effect/Chunk"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { ConversationEvent } from "../derive/conversation.ts"
import type { Event } from "../event.ts"
import { makeArchive } from "./archive.ts"
import { makeCounter } from "./counter.ts"
import { type CountedReader, Counting } from "./counting.ts"
import { inParcels, oneByOne, type Parcel, unpack } from "./receipts.ts"

/** Live events are given when none has come for this long, and after the longest wait in any case. */
const [quietMs, longestWaitMs] = [250, 5000]

/**
 * Gives each prompt, message, call and report of tokens once, however many routes saw it and however many forks copied
 * it. A call is one `tool.requested` and one `tool.finished`, and the reports can be added up.
 *
 * @example
 * for await (const event of pipeline(source.readHistory(), countOnce)) output += event.usage?.output ?? 0
 */
export const countOnce = <E, R>(events: Stream.Stream<Event, E, R>): Stream.Stream<ConversationEvent, E, R> =>
  Effect.gen(function* () {
    const readers: Array<CountedReader> = []
    const [scope, counter] = [yield* Effect.scope, makeCounter(yield* makeArchive, readers)]
    const pull = yield* Stream.toPull(
      inParcels(Stream.provideService(events, Counting, (reader) => void readers.push(reader)))
    )
    let pulling: Fiber.Fiber<Chunk.Chunk<Parcel<Event>>, Option.Option<E>> | undefined
    let pausedAt = yield* Clock.currentTimeMillis
    let ending: Stream.Stream<never, E> | undefined

    const step = Effect.gen(function* () {
      if (ending) return yield* Effect.fail(Option.none())
      const [now, isWaiting] = [yield* Clock.currentTimeMillis, counter.isWaiting()]
      pulling ??= yield* Effect.forkIn(pull, scope)
      if (!isWaiting) pausedAt = now
      const patience = isWaiting ? quietMs : Number.POSITIVE_INFINITY
      const pulled =
        now - pausedAt > longestWaitMs ? Option.none() : yield* Effect.timeoutOption(Fiber.await(pulling), patience)
      if (Option.isNone(pulled)) {
        pausedAt = now
        return yield* counter.pause
      }
      pulling = undefined
      if (Exit.isSuccess(pulled.value)) return (yield* Effect.forEach(pulled.value.value, counter.take)).flat()
      // What came before a failure is given first.
      const failure = Cause.flipCauseOption(pulled.value.cause)
      ending = Option.isSome(failure) ? Stream.failCause(failure.value) : Stream.empty
      return yield* counter.finish
    })

    // What was read ahead of an abort is a part of a session, whose open calls would be given as never ended.
    const isAborted = () => readers.length > 0 && readers.every(({ signal }) => signal?.aborted)

    return Stream.repeatEffectChunkOption(Effect.map(step, Chunk.unsafeFromArray)).pipe(
      Stream.mapConcat((parcel) => (readers.some(({ signal }) => signal) ? oneByOne(parcel) : [parcel])),
      Stream.rechunk(1),
      Stream.takeWhile(() => !isAborted()),
      unpack,
      Stream.concat(Stream.suspend(() => ending ?? Stream.empty))
    )
  }).pipe(Stream.unwrapScoped) as Stream.Stream<ConversationEvent, E, R>
