import type { FileError } from "@hookline/core"
import { loadSettings, type Services } from "@hookline/home"
import { Store, type StoreError } from "@hookline/store"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { counted } from "../notices.ts"
import { drainSpool } from "../open.ts"
import { WriteError } from "../write/errors.ts"
import type { Recorder } from "../write/recorder.ts"
import { type DeliveryStatus, deliveryFix, flush, isBehind } from "./delivery.ts"
import { outletsOf } from "./outlets.ts"
import { syncTeamPolicy } from "./team-policy.ts"
import { giveUp } from "./undelivered.ts"
import { ignoredForCollector } from "./variables.ts"

/** How to flush. */
export interface FlushOptions {
  readonly within: Duration.DurationInput
  /** Starts again from the beginning of the record. */
  readonly resend?: boolean | undefined
  /** Stops waiting for what cannot be delivered, so that it can be pruned. */
  readonly abandon?: boolean | undefined
}

/** What came of a flush. */
export interface Flushed {
  readonly statuses: ReadonlyArray<DeliveryStatus>
  readonly notes: ReadonlyArray<string>
  /** Why not everything has arrived. */
  readonly failure: FileError | StoreError | WriteError | undefined
}

/** Where an outlet stands, in a sentence or two. It may quote the receiver. */
export const describeDelivery = (status: DeliveryStatus): string => {
  const { name, pending, error, refused, refusal } = status
  return [
    `${name}:`,
    !isBehind(status) && "up to date.",
    pending > 0 && `${counted(pending, "event")} pending. ${error ?? "The time ran out."}`,
    refused > 0 && `${counted(refused, "event")} refused. ${refusal}`
  ]
    .filter(Boolean)
    .join(" ")
    .replace(/\s+/g, " ")
}

/** Delivers all that is pending, and fetches the team's policy. */
export const flushRecord = ({
  within,
  resend,
  abandon
}: FlushOptions): Effect.Effect<Flushed, FileError | StoreError, Services | Recorder | Store> =>
  Effect.gen(function* () {
    const [settings, { cursors }] = [yield* loadSettings, yield* Store]
    // On a full disk, what is in the store goes out first, and what is not is a failure all the same.
    const undrained = yield* Effect.merge(Effect.as(drainSpool, undefined))
    if (resend) for (const { name } of yield* outletsOf) yield* cursors.remove(name)
    const [statuses, fetched] = yield* Effect.all(
      [flush(within), Effect.timeoutOption(syncTeamPolicy(settings), within)],
      {
        concurrency: 2
      }
    )
    const [stuck, unfetched] = [statuses.find(isBehind), Option.getOrElse(fetched, () => "The time ran out.")]
    if (stuck && abandon) yield* giveUp
    const notes = [
      statuses.length === 0 && "Everything is in the local store. No relay or collector is set.",
      ...(yield* ignoredForCollector),
      unfetched && `The team's policy was not updated. ${unfetched}`,
      stuck && abandon && "Gave up on those events. They stay in the store until pruned."
    ].flatMap((note) => note || [])
    if (!stuck || abandon) return { statuses, notes, failure: undrained }
    const message = `Not everything was delivered. ${describeDelivery(stuck)} ${deliveryFix(stuck)}`
    return { statuses, notes, failure: new WriteError({ message }) }
  })
