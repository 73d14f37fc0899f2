import * as Context from "effect/Context"
import * as Data from "effect/Data"
import type * as Effect from "effect/Effect"
import type { Event } from "./event.ts"

/** A batch that was not taken. The caller still has it, and may try again. */
export class SinkError extends Data.TaggedError("SinkError")<{
  readonly message: string
  readonly cause?: unknown
  /** How long the receiver asked us to wait. */
  readonly retryAfterMs?: number | undefined
  /** Trying again helps only once a person has changed something, such as a token. */
  readonly needsAttention?: boolean | undefined
}> {}

/** The part of a batch that a receiver will never take, whatever a person may mend. The rest was taken. */
export interface Refusal {
  readonly refused: number
  readonly reason: string
}

/** What a Sink does: take batches. */
export interface SinkService {
  /** Asks for each prompt, message, call and report of tokens once, as `countOnce` gives them, and not for every observation. */
  readonly countOnce?: boolean | undefined
  /** Succeeds once the batch is durable. A batch may come again after a crash, with the same ids. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a sink that refuses nothing returns any Effect<void>
  readonly write: (events: ReadonlyArray<Event>) => Effect.Effect<Refusal | void, SinkError>
}

/** Takes batches of events. */
export class Sink extends Context.Tag("@hookline/core/Sink")<Sink, SinkService>() {}
