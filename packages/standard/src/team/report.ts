// When a machine examines itself, and when it tells its relay.
import { type FileError, Host } from "@hookline/core"
import { hashOf, writeAtomically } from "@hookline/core/support"
import { Home, loadSettings, type Services, unlessLocked } from "@hookline/home"
import type { Bundle } from "@hookline/hook-runtime"
import { forwardingOf, sendMachineReport, withRecord } from "@hookline/record"
import type { Store, StoreError } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { asInitSawIt } from "./agent-variables.ts"
import { basisOfChecks, Examined, examineForRelay, standingOf } from "./standing.ts"

/** The program that reports. */
export interface Program {
  readonly bundle: Bundle
  readonly version: string
}

const Last = Schema.Struct({
  examined: Examined,
  /** The last attempt. It has the report's hash if that arrived. */
  sent: Schema.Struct({ at: Schema.Number, hash: Schema.optional(Schema.String) })
})

const readLast = Effect.flatMap(Effect.all([Host, Home]), ([{ readJson }, { lastReport }]) =>
  Effect.map(readJson(lastReport), (json) => Option.getOrUndefined(Schema.decodeUnknownOption(Last)(json)))
)

const isWithin = (span: Duration.DurationInput, time: number, now: number): boolean =>
  Math.abs(now - time) < Duration.toMillis(span)

const isForwarding = Effect.map(Effect.flatMap(loadSettings, forwardingOf), Boolean)

/** Gives the reason if the report did not arrive. */
const send = (version: string, examined: Examined, within: Duration.DurationInput, unless?: string) =>
  Effect.gen(function* () {
    const report = yield* standingOf(version, examined)
    if (hashOf(report) === unless) return undefined
    const failure = Option.getOrElse(
      yield* Effect.timeoutOption(sendMachineReport(report), within),
      () => "The time ran out."
    )
    const sent = { at: yield* Clock.currentTimeMillis, hash: failure ? undefined : hashOf(report) }
    yield* Effect.ignore(writeAtomically((yield* Home).lastReport, JSON.stringify({ examined, sent }), 0o600))
    return failure
  })

/** A problem may be mended in a way that changes none of the files, so it is looked at again sooner. */
const stillHolds = ({ at, basis, problems, byAgent }: Examined, now: number) =>
  Effect.map(basisOfChecks, (current) => {
    const hasProblems = [problems, ...Object.values(byAgent)].flat().length > 0
    return current === basis && isWithin(hasProblems ? "10 minutes" : "1 hour", at, now)
  })

/** After a turn. Within a minute of the last report, only one that differs is sent, and none if that one failed. */
export const reportIfDue = ({
  bundle,
  version
}: Program): Effect.Effect<void, FileError | StoreError, Services | Store> =>
  Effect.gen(function* () {
    if (!(yield* isForwarding)) return
    const report = Effect.gen(function* () {
      const [last, now] = [yield* readLast, yield* Clock.currentTimeMillis]
      const recent = last && isWithin("1 minute", last.sent.at, now) ? last.sent : undefined
      if (recent && recent.hash === undefined) return
      const known = last && (yield* stillHolds(last.examined, now)) ? last.examined : undefined
      yield* send(version, known ?? (yield* examineForRelay(bundle)), "20 seconds", known && recent?.hash)
    })
    yield* unlessLocked((yield* Home).reportLock, asInitSawIt(report))
  })

/** Examines the machine and tells its relay, if it has one. Gives what the user should hear of a failure. */
export const reportNow = (
  { bundle, version }: Program,
  within: Duration.DurationInput = "10 seconds"
): Effect.Effect<string | undefined, never, Services> =>
  Effect.flatMap(examineForRelay(bundle), (examined) => send(version, examined, within)).pipe(
    asInitSawIt,
    withRecord,
    Effect.whenEffect(Effect.orElseSucceed(isForwarding, () => false)),
    Effect.match({ onSuccess: Option.getOrUndefined, onFailure: ({ message }) => message }),
    Effect.map((failure) => failure && `The relay was not told this machine's state. ${failure}`)
  )
