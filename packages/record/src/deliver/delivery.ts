import { type FileError, Host } from "@hookline/core"
import type { Services } from "@hookline/home"
import { Home } from "@hookline/home"
import type { Diagnosis } from "@hookline/hook-runtime"
import { type Cursor, cursorOf, deliver, type Outlet, Store, type StoreError, waitOf } from "@hookline/store"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { counted } from "../notices.ts"
import { knownOutlets, outletsOf } from "./outlets.ts"
import { checkTeamPolicy, syncTeamPolicyIfDue } from "./team-policy.ts"
import { strandedCursors } from "./undelivered.ts"
import { unlessUnderWay } from "./under-way.ts"
import { ignoredForCollector, unsavedVariables } from "./variables.ts"

type Delivering<A> = Effect.Effect<A, FileError | StoreError, Services | Store>

/** Where one outlet stands. */
export interface DeliveryStatus extends Cursor {
  readonly pending: number
  /** Nothing here names this outlet, but the last process that did left events undelivered. */
  readonly isStranded?: true
}

const statusOf = (outlet: Pick<Outlet, "name" | "takesCorrections">): Delivering<DeliveryStatus> =>
  Effect.gen(function* () {
    const cursor = yield* cursorOf(outlet.name)
    const pending = yield* (yield* Store).cursors.pending(
      cursor.place,
      outlet.takesCorrections ? (cursor.corrected ?? 0) : undefined
    )
    return { ...cursor, pending }
  })

/** Not every receiver drops repeats, so one process at a time serves an outlet. */
const deliverAlone = (outlet: Outlet) => unlessUnderWay(outlet.name, deliver(outlet))

/** One round for each outlet that is not backing off. A failure is noted in its cursor, for `doctor`. */
export const deliverWhatIsDue: Delivering<void> = Effect.gen(function* () {
  const store = yield* Store
  const rounds = (yield* outletsOf).map((outlet) =>
    Effect.gen(function* () {
      const cursor = yield* cursorOf(outlet.name)
      const lacksCorrections =
        outlet.takesCorrections && (cursor.corrected ?? 0) < (yield* store.cursors.lastCorrection)
      if ((lacksCorrections || cursor.place < (yield* store.end)) && waitOf(cursor) === 0) yield* deliverAlone(outlet)
    })
  )
  yield* Effect.all([syncTeamPolicyIfDue, ...rounds], { concurrency: "unbounded", discard: true })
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

/** Where each outlet stands, from the cursors and without calling anyone. */
export const deliveryStatuses: Delivering<ReadonlyArray<DeliveryStatus>> = Effect.gen(function* () {
  const stranded = yield* Effect.forEach(yield* strandedCursors, (cursor) =>
    Effect.map(statusOf(cursor), (status) => ({
      ...status,
      pending: cursor.failures > 0 ? status.pending : 0,
      isStranded: true as const
    }))
  )
  return [...(yield* Effect.forEach(yield* outletsOf, statusOf)), ...stranded.filter(isBehind)]
})

/** The same with the outlets that this process's variables hide or switch off, whether in trouble or not. */
export const allDeliveryStatuses: Delivering<ReadonlyArray<DeliveryStatus>> = Effect.zipWith(
  deliveryStatuses,
  Effect.flatMap(
    knownOutlets,
    Effect.forEach((name) => statusOf({ name }))
  ),
  (served, known) => [...served, ...known.filter(({ name }) => !served.some((one) => one.name === name))]
)

/** Whether an outlet lacks any event. */
export const isBehind = ({ pending, refused }: DeliveryStatus): boolean => pending + refused > 0

/** Delivers all that is pending, trying again until the time is up, and says where each outlet then stands. */
export const flush = (within: Duration.DurationInput): Delivering<ReadonlyArray<DeliveryStatus>> =>
  Effect.flatMap(outletsOf, (outlets) =>
    Effect.forEach(outlets, (outlet) => Effect.timeoutOption(deliverAll(outlet), within), { concurrency: "unbounded" })
  ).pipe(Effect.zipRight(deliveryStatuses))

/** What to do about an outlet that lacks events. */
export const deliveryFix = ({ isStranded, refused }: DeliveryStatus): string => {
  const retry = refused > 0 ? "`hookline flush --resend` offers everything again" : "`hookline flush` tries now"
  const next = isStranded ? `It is not set here. Once it is, ${retry}` : retry
  return `Nothing is lost, and pruning spares them. ${next}; \`hookline flush --give-up\` stops waiting.`
}

const diagnose = (status: DeliveryStatus): ReadonlyArray<Diagnosis> => {
  const { name, pending, error, refused, refusal } = status
  const [found, fix]: [Array<Diagnosis>, string] = [[], deliveryFix(status)]
  if (pending > 0) {
    const message = `Not yet delivered to ${name}: ${counted(pending, "event")}.${error ? ` ${error}` : ""}`
    found.push({ level: error ? "problem" : "note", message, fix })
  }
  if (refused > 0)
    found.push({ level: "problem", message: `Refused by ${name}: ${counted(refused, "event")}. ${refusal}`, fix })
  return found
}

const checkVariables: Delivering<ReadonlyArray<Diagnosis>> = Effect.gen(function* () {
  const names = yield* unsavedVariables
  if (names.length === 0 || !(yield* (yield* Host).exists((yield* Home).launcher))) return []
  const message = `Set here, but not saved for hooks, from which an agent may hide it: ${names.join(", ")}.`
  return [{ level: "note", message, fix: "Run `hookline init` with these variables set." }]
})

const checkCollector: Delivering<ReadonlyArray<Diagnosis>> = Effect.map(ignoredForCollector, (messages) =>
  messages.map((message) => ({ level: "note", message, fix: "Correct it, and run `hookline init`." }))
)

/** Reports what is waiting or was refused, and what may keep hooks from delivering. */
export const checkDelivery: Delivering<ReadonlyArray<Diagnosis>> = Effect.map(
  Effect.all([deliveryStatuses, checkVariables, checkCollector, checkTeamPolicy]),
  ([statuses, ...others]) => [...statuses.flatMap(diagnose), ...others.flat()]
)
