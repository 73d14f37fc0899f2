import * as Context from "effect/Context"
import * as Data from "effect/Data"
import type * as Effect from "effect/Effect"
import type { Event } from "./event.ts"

/** A batch that was not taken. The caller still has it, and may try again. */
export class SinkError extends Data.TaggedError("SinkError")<{ readonly message: string; readonly cause?: unknown }> {}

export interface SinkService {
  /** Succeeds once the batch is durable. A batch may come again after a crash, with the same ids. */
  readonly write: (events: ReadonlyArray<Event>) => Effect.Effect<void, SinkError>
}

/** Takes batches of events. */
export class Sink extends Context.Tag("@hookline/core/Sink")<Sink, SinkService>() {}
