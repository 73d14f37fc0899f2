import { Registry, type Reply } from "@hookline/core"
import { hashOf } from "@hookline/core/support"
import { type Arrival, Decider, type PostedHook } from "@hookline/hook-runtime"
import * as Effect from "effect/Effect"
import { WriteError } from "./errors.ts"
import { Recorder } from "./recorder.ts"

/** Who posted a hook. `isStoreAway` spares the store an attempt. */
export type Poster = Pick<Arrival, "sender"> & { readonly isStoreAway?: boolean | undefined }

/** A posted hook's reply, the number of its events, and what each decision among them applied. */
export interface TakenHook {
  readonly reply: Reply
  readonly events: number
  readonly applied: ReadonlyArray<string>
}

/**
 * Decides and records a hook that was posted to a relay. Its agent gets the answer whatever the store does. A payload
 * that cannot be read is kept aside, and is refused unless the policy has an answer to it.
 */
export const takePostedHook = (
  hook: PostedHook,
  { sender, isStoreAway }: Poster
): Effect.Effect<TakenHook, WriteError, Decider | Recorder | Registry> =>
  Effect.gen(function* () {
    const [{ translators, failures }, decider, recorder] = yield* Effect.all([Registry, Decider, Recorder])
    const agents = translators.map(({ agent }) => agent)
    const isKnown = agents.includes(hook.agent)
    if (!isKnown && failures.length === 0) {
      const message = `There is no agent "${hook.agent}". The agents are ${agents.join(", ")}.`
      return yield* new WriteError({ message, reason: "unknown agent" })
    }
    const {
      reply,
      events,
      unreadable: found,
      warning
    } = yield* decider.posted({ ...hook, isElsewhere: sender !== undefined })
    // Named by its content, since a sender may try again.
    const unreadable = found?.text.trim() ? { ...found, receipt: hashOf(hook.agent, found.text) } : undefined
    yield* Effect.catchAll(recorder.writeSoon({ events, unreadable, warning, sender }, isStoreAway), ({ message }) =>
      Effect.logError(message)
    )
    if (!found || found.told)
      return { reply, events: events.length, applied: events.flatMap(({ decision }) => decision?.applied ?? []) }
    if (isKnown) return yield* new WriteError({ message: `${found.reason}.`, reason: "unreadable" })
    const message = `The payload is for "${hook.agent.slice(0, 100)}", whose plugin may be one that did not load; it is kept aside.`
    return yield* new WriteError({ message, reason: "not loaded" })
  })
