import * as Stream from "effect/Stream"
import type { Event } from "../event.ts"
import { batch, type Operator } from "../pipeline/operators.ts"

/** Events from anywhere: a source's `readEvents` or `readHistory`, a generator, or an array. */
export type Events = AsyncIterable<Event> | Iterable<Event>

const toStream = (events: Events): Stream.Stream<Event, unknown> =>
  Symbol.asyncIterator in events ? Stream.fromAsyncIterable(events, (cause) => cause) : Stream.fromIterable(events)

/** Passes events through operators such as `redact` and `trackTools`, for `for await`. Leaving the loop stops the reading. */
export const pipeline = (events: Events, ...operators: ReadonlyArray<Operator>): AsyncIterable<Event> =>
  Stream.toAsyncIterable(operators.reduce((stream, operator) => operator(stream), toStream(events)))

/** {@link batch} for `for await`. */
export const inBatches = (events: Events, options?: Parameters<typeof batch>[0]): AsyncIterable<ReadonlyArray<Event>> =>
  Stream.toAsyncIterable(batch(options)(toStream(events)))
