import { FileSystem } from "@effect/platform/FileSystem"
import { messageOf } from "@hookline/core"
import { Home, logError, type Services, unlessLocked } from "@hookline/home"
import { hasUnfinishedRecord, startInBackground } from "@hookline/hook-runtime"
import { findCauses } from "@hookline/insights"
import { Store } from "@hookline/store"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { deliverWhatIsDue } from "../deliver/delivery.ts"
import { variablesFor } from "../deliver/variables.ts"
import { dueHistories, followHistories } from "../live/follow.ts"
import { sweepLive } from "../live/presence.ts"
import { saveTally } from "../live/tally.ts"
import { IsWatched } from "../notices.ts"
import { sendNotices } from "../notify/send.ts"
import { databaseUrl, drainSpool, storeLayer } from "../open.ts"
import type { Recorder } from "./recorder.ts"
import { isSpoolOwned } from "./spool-owner.ts"

/** Hooks start no drain while the one in this file runs. */
const releaseDrain = Effect.gen(function* () {
  const fs = yield* FileSystem
  const path = (yield* Home).drainLock
  if (Number(yield* fs.readFileString(path)) === process.pid) yield* fs.truncate(path)
}).pipe(Effect.ignore)

/** Node reads NODE_EXTRA_CA_CERTS only as it starts, so a drain that lacks the saved one starts another. */
const isHandedOver = (script: string) =>
  Effect.gen(function* () {
    const { NODE_EXTRA_CA_CERTS } = yield* variablesFor("certificates")
    if (!NODE_EXTRA_CA_CERTS || process.env.NODE_EXTRA_CA_CERTS) return false
    yield* startInBackground([script, "--drain"], { NODE_EXTRA_CA_CERTS })
    return true
  })

const hasSpool = Effect.flatMap(Effect.all([FileSystem, Home]), ([fs, { spool }]) => fs.exists(spool))

/** One failing job must not end the others. */
const logged = <R>(job: Effect.Effect<unknown, unknown, R>) =>
  Effect.catchAllCause(Effect.asVoid(job), (cause) => logError(`The drain failed: ${messageOf(Cause.squash(cause))}`))

/** Twice, for the hooks that saw this drain running and so started none. Nothing slow may hold up the next one. */
const store = Effect.all([drainSpool, releaseDrain, drainSpool])

/** What another drain is doing already, it or the next reader will finish. */
const spareReaders = Effect.flatMap(Effect.all([Home, Store]), ([{ indexLock }, { index }]) =>
  unlessLocked(indexLock, Effect.zipRight(findCauses(), index()))
)

const passOn = Effect.zipRight(spareReaders, deliverWhatIsDue)

const followOnce = Effect.zipRight(followHistories, saveTally)

/** Goes on until no history is due, unless another drain does. One that is deleted meanwhile stays deleted. */
const followToTheEnd = Effect.gen(function* () {
  const { followLock } = yield* Home
  let hasFollowed = false
  // A session at work is always due again, and waits for the next drain.
  const isDue = Effect.map(dueHistories, (due) => due.some(({ ending }) => !hasFollowed || ending === "ended"))
  for (let rounds = 0; rounds < 100 && (yield* isDue); rounds++) {
    if (hasFollowed) yield* Effect.sleep("500 millis")
    if (!(yield* hasSpool)) return
    if (Option.isNone(yield* unlessLocked(followLock, followOnce))) break
    hasFollowed = true
  }
  yield* hasFollowed ? Effect.unlessEffect(passOn, isSpoolOwned) : saveTally
})

/** What a drain does last, with the store still open. */
type LastJob = Effect.Effect<unknown, unknown, Services | Store>

const roundWithStore = (last: LastJob) =>
  Effect.gen(function* () {
    const isOurs = !(yield* isSpoolOwned)
    yield* isOurs ? store : releaseDrain
    const jobs = [sendNotices, followToTheEnd, isOurs ? passOn : Effect.void, sweepLive]
    yield* Effect.forEach(jobs, logged<Recorder | Services | Store>, { concurrency: "unbounded" })
    if (yield* hasSpool) yield* logged(last)
  }).pipe(Effect.provide(storeLayer))

/** A relay may have been given a database that this process knows nothing of. The home's file would then be a second record. */
const round = (last: LastJob) =>
  Effect.gen(function* () {
    if (!(yield* isSpoolOwned) || (yield* databaseUrl)) return yield* roundWithStore(last)
    yield* Effect.zipRight(releaseDrain, sweepLive)
  })

/** An agent may kill a hook. Its record is not yet redacted, and no later hook may come to start another drain. */
const outwaitUnfinished = Effect.repeat(Effect.delay(Effect.whenEffect(round(Effect.void), hasSpool), "1 second"), {
  while: () => hasUnfinishedRecord,
  times: 60
})

/** What a hook starts at the end of a turn, as `script --drain`. No one is watching, so a failure goes to the log. */
export const drainInBackground = (script: string, last: LastJob = Effect.void): Effect.Effect<void, never, Services> =>
  Effect.gen(function* () {
    // A home that was deleted meanwhile stays deleted.
    if (!(yield* hasSpool) || (yield* isHandedOver(script))) return
    yield* round(last)
    if (yield* hasUnfinishedRecord) yield* unlessLocked((yield* Home).lateDrainLock, outwaitUnfinished)
  }).pipe(Effect.provideService(IsWatched, false), logged, Effect.ensuring(releaseDrain))

/** What a reader without the agents' histories starts and waits for, as `script --follow`. Gives the exit code. */
export const followForReader: Effect.Effect<number, never, Services> = Effect.provide(followOnce, storeLayer).pipe(
  Effect.provideService(IsWatched, false),
  Effect.matchCauseEffect({
    onSuccess: () => Effect.succeed(0),
    onFailure: (cause) => Effect.as(logged(Effect.failCause(cause)), 1)
  })
)
