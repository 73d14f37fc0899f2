import { messageOf } from "@hookline/core"
import { loadSettings, type Services } from "@hookline/home"
import { listSpool } from "@hookline/hook-runtime"
import {
  catchUpOnEndedTurns,
  catchUpOnQuietSessions,
  deliverWhatIsDue,
  drainSpool,
  drainSpoolAsRelay,
  ownSpool,
  Reader,
  type Recorder,
  sendNotices,
  storeSpool
} from "@hookline/record"
import { isDiskFull, Store } from "@hookline/store"
import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import * as SubscriptionRef from "effect/SubscriptionRef"
import { type Unavailable, unavailable } from "./errors.ts"
import { Metrics } from "./metrics.ts"
import { limits, Options } from "./options.ts"
import { every } from "./patience.ts"
import { TeamPolicy } from "./team-policy.ts"

/** Deriving waits for a lull in writing, but no longer than this. */
const deriveAtLeastEveryMs = 30_000

const make = Effect.gen(function* () {
  const [store, { apart, catchUp }] = [yield* Store, yield* Reader]
  const [{ upkeepFailures }, policy] = [yield* Metrics, yield* TeamPolicy]
  const services = yield* Effect.context<Services | Recorder | Store>()
  const end = yield* SubscriptionRef.make(yield* Effect.orElseSucceed(store.end, () => 0))
  const oneDrain = yield* Effect.makeSemaphore(1)

  /** A failure is logged once, not in every round. */
  const tolerating = (work: Effect.Effect<unknown, unknown, Services | Recorder | Store>): Effect.Effect<void> => {
    let logged: string | undefined
    return Effect.matchCauseEffect(Effect.provide(work, services), {
      onSuccess: () =>
        Effect.sync(() => {
          logged = undefined
        }),
      onFailure: (cause) => {
        const [before, message] = [logged, messageOf(Cause.squash(cause))]
        logged = message
        upkeepFailures.inc()
        return before === message || Cause.isInterruptedOnly(cause) ? Effect.void : Effect.logWarning(message)
      }
    })
  }

  const hasLargeRecord = Effect.map(listSpool, (files) => files.some(({ size }) => size > limits.largeHookBytes))
  const drainApart = apart && Effect.orElse(apart.drain, storeSpool)
  const drain = oneDrain.withPermits(1)(
    drainApart ? Effect.flatMap(hasLargeRecord, (isSlow) => (isSlow ? drainApart : storeSpool())) : storeSpool()
  )
  // Other processes and other relays write too, so the store is asked.
  const lookForNews = tolerating(
    Effect.flatMap(store.end, (place) =>
      Effect.flatMap(end, (known) => (place === known ? Effect.void : SubscriptionRef.set(end, place)))
    )
  )
  let [seen, derived, derivedAt] = [-1, -1, yield* Clock.currentTimeMillis]
  const derive = Effect.gen(function* () {
    const [before, place] = [seen, yield* end]
    seen = place
    if (place === derived || (place !== before && (yield* Clock.currentTimeMillis) - derivedAt < deriveAtLeastEveryMs))
      return
    yield* catchUp
    derived = place
    derivedAt = yield* Clock.currentTimeMillis
  })

  if (store.engine === "postgres") {
    yield* Effect.forkScoped(Effect.interruptible(ownSpool))
    // A hook's drain may not know this database, and then does nothing.
    for (const job of [sendNotices, catchUpOnEndedTurns]) yield* every("2 seconds", tolerating(job))
  }
  yield* every("200 millis", Effect.zipRight(tolerating(drain), lookForNews))
  yield* every("1 second", tolerating(derive))
  yield* every("2 seconds", tolerating(deliverWhatIsDue))
  if ((yield* Options).personal) yield* every("2 seconds", tolerating(catchUpOnQuietSessions))
  yield* every("1 hour", tolerating((yield* Options).personal ? drainSpool : drainSpoolAsRelay))
  return {
    // As in the CLI, a full disk is no reason not to read, and broken settings are.
    drainNow: Effect.all([policy.refresh, loadSettings, drain]).pipe(
      Effect.catchIf(isDiskFull, () => Effect.void),
      Effect.mapBoth({ onSuccess: () => {}, onFailure: unavailable }),
      Effect.provide(services)
    ),
    newsAfter: (place: number): Effect.Effect<void> =>
      Stream.runDrain(Stream.takeUntil(end.changes, (last) => last > place))
  }
})

/** The relay's background work: it drains this machine's spool, derives, delivers, applies the retention and watches the log. */
export class Upkeep extends Context.Tag("@hookline/relay/Upkeep")<
  Upkeep,
  {
    /** Stores what this machine's hooks have left, so that a reader sees every hook that has returned. */
    readonly drainNow: Effect.Effect<void, Unavailable>
    /** Waits until the log has grown past a place. */
    readonly newsAfter: (place: number) => Effect.Effect<void>
  }
>() {
  static readonly layer: Layer.Layer<
    Upkeep,
    never,
    Metrics | Options | Reader | Recorder | Services | Store | TeamPolicy
  > = Layer.scoped(Upkeep, make)
}
