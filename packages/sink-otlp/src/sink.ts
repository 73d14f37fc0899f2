import { type Event, Sink, SinkError, type SinkService } from "@hookline/core"
import { groupBy } from "@hookline/core/derive"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { type OtlpOptions, resolveConfig } from "./config.ts"
import { exportSpans } from "./export.ts"
import { spansAdded } from "./spans.ts"

/** How to export to a collector. */
export interface OtlpSinkOptions extends OtlpOptions {
  /**
   * The events of an event's session that came before it, in their order. Without this, the sink itself remembers the
   * last hundred sessions that it was given.
   */
  readonly earlier?: ((event: Event) => Effect.Effect<ReadonlyArray<Event>, { readonly message: string }>) | undefined
  /** Takes from a session's events the history that another session has had exported. A store's `firstStored` does so. */
  readonly withoutCopies?:
    | ((events: ReadonlyArray<Event>) => Effect.Effect<ReadonlyArray<Event>, { readonly message: string }>)
    | undefined
}

const rememberedSessions = 100

const sessionOf = ({ origin, agent, session }: Event): string => JSON.stringify([origin?.machine, agent, session])

/** A Sink that exports a trace for each turn. Give it redacted events, as the store holds them. */
export const makeOtlpSink = ({ earlier, withoutCopies, ...options }: OtlpSinkOptions = {}): SinkService => {
  const memory = new Map<string, ReadonlyArray<Event>>()
  const remember = (key: string, events: ReadonlyArray<Event>) => {
    const all = Arr.appendAll(memory.get(key) ?? [], events)
    memory.delete(key)
    memory.set(key, all)
    if (memory.size > rememberedSessions) memory.delete(memory.keys().next().value ?? "")
  }
  const spansOf = ([key, events]: readonly [string, ReadonlyArray<Event>]) =>
    Effect.gen(function* () {
      const before = earlier ? yield* earlier(events[0] as Event) : (memory.get(key) ?? [])
      return spansAdded(before, events, withoutCopies && (yield* withoutCopies([...before, ...events])))
    }).pipe(Effect.mapError(({ message }) => new SinkError({ message })))
  return {
    write: (batch) =>
      Effect.gen(function* () {
        const config = yield* Effect.mapError(
          resolveConfig(options),
          (message) => new SinkError({ message, needsAttention: true })
        )
        const sessions = groupBy(batch, sessionOf)
        const spans = (yield* Effect.forEach(sessions, spansOf)).flat()
        const refusals = (yield* Effect.forEach(Arr.chunksOf(spans, config.batchSize), (some) =>
          exportSpans(some, config)
        )).flat()
        if (!earlier) for (const [key, events] of sessions) remember(key, events)
        return (
          refusals[0] && {
            refused: refusals.reduce((sum, { refused }) => sum + refused, 0),
            reason: refusals[0].reason
          }
        )
      })
  }
}

/** The same as a Layer. */
export const otlpSink = (options?: OtlpSinkOptions): Layer.Layer<Sink> => Layer.sync(Sink, () => makeOtlpSink(options))
