import { type Envelope, type Event, RecordedDecision, type TranslatorService } from "@hookline/core"
import { senderOf, translateEnvelope } from "@hookline/core/adapter"
import { decodeText, encodingFault } from "@hookline/core/support"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { decisionEvent } from "../decide/conclude.ts"
import type { Unreadable } from "./aside.ts"
import type { SpoolHeader } from "./encode.ts"
import { toEnvelope } from "./record.ts"

/** A decision as the spool record carries it. */
export const Verdict = Schema.Struct({
  /** Which of the payload's events was judged. */
  index: Schema.Number,
  decision: RecordedDecision,
  /** The input that the agent was given in place of its own. */
  input: Schema.optional(Schema.Unknown)
})
export type Verdict = typeof Verdict.Type

/** What there is to record of one hook, or of one record in the spool. It may hold secrets. */
export interface Spooled {
  readonly events: ReadonlyArray<Event>
  /** The variables of the process that the events are about. */
  readonly env: Envelope["env"]
  /** The processes that ran the hook. */
  readonly caller?: Pick<SpoolHeader, "parents" | "boot"> | undefined
  readonly unreadable?: Unreadable | undefined
  /** What the user should know of a payload that gave its events all the same. */
  readonly warning?: string | undefined
}

type Arrival = Pick<Envelope, "receipt" | "receivedAt"> & { readonly verdict: Verdict | undefined }

/** A hook's events, followed by that of the verdict that its agent was given. */
export const readHook = (
  hook: SpoolHeader & { readonly payload: Uint8Array },
  { receipt, receivedAt, verdict }: Arrival,
  translators: ReadonlyArray<TranslatorService>
): Spooled =>
  Either.gen(function* () {
    const envelope = yield* toEnvelope(hook, receipt, receivedAt)
    const events = yield* translateEnvelope(translators, envelope)
    const request = verdict && events[verdict.index]
    const unrecorded = hook.completes ? [] : events
    if (!verdict || !request) return unrecorded
    const changed = verdict.input ? senderOf(translators, envelope)?.withInput(envelope, verdict.input) : undefined
    const rewritten = changed && Either.getOrUndefined(translateEnvelope(translators, changed))?.[verdict.index]
    // A rewritten call closes with its new input, so the decision carries that input's fingerprint.
    const { tool, merge } = rewritten ?? request
    return [
      ...unrecorded,
      decisionEvent({ ...request, ...(tool && { tool }), merge }, verdict.decision, "hook", receipt)
    ]
  }).pipe(
    Either.match({
      onRight: (events) => {
        const fault = encodingFault(hook.payload)
        const warning = fault && `A payload from ${hook.agent} ${fault}. Have the hook's shell send UTF-8.`
        const { env, parents, boot, completes } = hook
        return { events, env, warning, ...(parents && !completes && { caller: { parents, boot } }) }
      },
      onLeft: ({ message: reason }) => {
        const { agent, event, env, payload } = hook
        const told = verdict?.decision.applied
        const unreadable = { receipt, receivedAt, agent, event, reason, told, text: decodeText(payload) }
        return { events: [], env, unreadable }
      }
    })
  )
