import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Event } from "../event.ts"
import { batch } from "../pipeline/operators.ts"
import { inParcels, unpack } from "../pipeline/receipts.ts"
import { type Flow, type Items, toFlow, toStream } from "./iterable.ts"

/** Events from anywhere: a source's `readEvents` or `readHistory`, a generator, or an array. */
export type Events = AsyncIterable<Event> | Iterable<Event>

/** A step in a {@link pipeline}: an operator such as `redact`, or an async generator that reads the events before it. */
export type Stage<Out = Event> = (events: Flow<Event>) => Stream.Stream<Out, unknown> | AsyncIterable<Out>

const through = <Out>(events: Stream.Stream<Event, unknown>, stage: Stage<Out>): Stream.Stream<Out, unknown> =>
  Stream.unwrapScoped(
    Effect.zipWith(Effect.runtime<never>(), Effect.scope, (runtime, scope) =>
      toStream(stage(toFlow(events, runtime, scope)) as Items<Out>)
    )
  )

/**
 * Passes events through stages, for `for await`. The last stage may give anything. Leaving the loop stops the reading.
 *
 * @example
 * for await (const event of pipeline(source.readHistory(), countOnce, redact)) console.log(event.type)
 */
export function pipeline<Out>(events: Events, ...stages: [...ReadonlyArray<Stage>, Stage<Out>]): AsyncIterable<Out>
export function pipeline(events: Events, ...stages: ReadonlyArray<Stage>): AsyncIterable<Event>
export function pipeline(events: Events, ...stages: ReadonlyArray<Stage>): AsyncIterable<Event> {
  return toFlow(stages.reduce(through<Event>, toStream(events)))
}

/**
 * The events of several sources as one, in the order in which they come.
 *
 * @example
 * pipeline(merge(claude.readHistory(), codex.readHistory()), countOnce)
 */
export const merge = (...sources: ReadonlyArray<Events>): AsyncIterable<Event> =>
  toFlow(unpack(Stream.mergeAll(sources.map(toStream).map(inParcels), { concurrency: "unbounded", bufferSize: 1 })))

/** {@link batch} for `for await`. */
export const inBatches = <A = Event>(
  items: AsyncIterable<A> | Iterable<A>,
  options?: Parameters<typeof batch>[0]
): AsyncIterable<ReadonlyArray<A>> => toFlow(batch(options)(toStream(items)))
