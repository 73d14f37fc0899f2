// When the store's events go to the outlets. None of this runs on a hook's path.
import { join } from "node:path"
import { type FileError, hashOf } from "@hookline/core"
import { type Diagnosis, Home, loadSettings, type Settings } from "@hookline/hook-runtime"
import { type Cursor, cursorOf, deliver, type Outlet, Store, type StoreError } from "@hookline/store"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { unlessLocked } from "./lock.ts"
import { outletsOf } from "./outlets.ts"
import type { Services } from "./services.ts"
import { checkTeamPolicy, syncTeamPolicyIfDue } from "./team-policy.ts"

type Delivering<A> = Effect.Effect<A, FileError | StoreError, Services | Store>

/** Where one outlet stands. */
export interface DeliveryStatus extends Cursor {
  readonly pending: number
}

const statusOf = ({ name }: Outlet): Delivering<DeliveryStatus> =>
  Effect.gen(function* () {
    const cursor = yield* cursorOf(name)
    return { ...cursor, pending: yield* (yield* Store).cursors.pending(cursor.place) }
  })

/** Not every receiver drops repeats, so one process at a time serves an outlet. */
const deliverAlone = (outlet: Outlet) =>
  Effect.flatMap(Home, ({ root }) =>
    unlessLocked(join(root, `delivery-${hashOf(outlet.name).slice(0, 8)}.pid`), deliver(outlet))
  )

const waitOf = ({ retryAt }: Cursor): number => (retryAt ? Math.max(0, Date.parse(retryAt) - Date.now()) : 0)

/** One round for each outlet that is not backing off. A failure is noted in its cursor, for `doctor`. */
export const deliverWhatIsDue: Delivering<void> = Effect.gen(function* () {
  const settings = yield* loadSettings
  const store = yield* Store
  const rounds = (yield* outletsOf(settings)).map((outlet) =>
    Effect.flatMap(Effect.all([cursorOf(outlet.name), store.end]), ([cursor, end]) =>
      cursor.place < end && waitOf(cursor) === 0 ? deliverAlone(outlet) : Effect.void
    )
  )
  yield* Effect.all([syncTeamPolicyIfDue(settings), ...rounds], { concurrency: "unbounded", discard: true })
})

/** Someone is waiting, so our own backoff is kept short. A receiver's wish is still honoured. */
const longestPauseMs = 2000

const deliverAll = (outlet: Outlet): Delivering<void> =>
  Effect.gen(function* () {
    while (true) {
      const round = yield* deliverAlone(outlet)
      const failure = Option.getOrUndefined(round)
      if (Option.isSome(round) && (!failure || failure.needsAttention)) return
      const pause = failure ? Math.min(waitOf(yield* cursorOf(outlet.name)), longestPauseMs) : 100
      yield* Effect.sleep(Math.max(pause, failure?.retryAfterMs ?? 0))
    }
  })

/** Delivers all that is pending, trying again until the time is up, and says where each outlet then stands. */
export const flush = (settings: Settings, within: Duration.DurationInput): Delivering<ReadonlyArray<DeliveryStatus>> =>
  Effect.flatMap(outletsOf(settings), (outlets) =>
    Effect.forEach(
      outlets,
      (outlet) => Effect.zipRight(Effect.timeoutOption(deliverAll(outlet), within), statusOf(outlet)),
      { concurrency: "unbounded" }
    )
  )

const events = (count: number): string => `${count.toLocaleString("en")} ${count === 1 ? "event" : "events"}`

const diagnose = ({ name, pending, error, refused, refusal }: DeliveryStatus): ReadonlyArray<Diagnosis> => {
  const found: Array<Diagnosis> = []
  if (pending > 0) {
    const message = `Not yet delivered to ${name}: ${events(pending)}.${error ? ` ${error}` : ""}`
    found.push({ level: error ? "problem" : "note", message, fix: "Nothing is lost. `hookline flush` tries now." })
  }
  if (refused > 0) {
    const message = `Refused for good by ${name}: ${events(refused)}. ${refusal}`
    found.push({
      level: "note",
      message,
      fix: "They are still in the store. `hookline flush --resend` offers everything again."
    })
  }
  return found
}

/** Reports what is waiting or was refused, from the cursors and without calling anyone. */
export const checkDelivery: Delivering<ReadonlyArray<Diagnosis>> = Effect.gen(function* () {
  const settings = yield* loadSettings
  const statuses = yield* Effect.forEach(yield* outletsOf(settings), statusOf)
  return [...statuses.flatMap(diagnose), ...(yield* checkTeamPolicy(settings))]
})
