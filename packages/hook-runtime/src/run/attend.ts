// A hook whose events call for commands is decided, then has them run, and is then decided again with their results.
import { type Decision, messageOf } from "@hookline/core"
import { unlessThrown } from "@hookline/core/support"
import { Home, logError } from "@hookline/home"
import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { DecideContext } from "../decide/guards.ts"
import type { Commands, Ruling } from "../decide/request.ts"
import { changeTimes } from "./changes.ts"
import { claim, renew, sweepRuns } from "./claim.ts"
import { abandoned, type Patience } from "./job.ts"
import { readProgress } from "./notes.ts"
import { marginSeconds } from "./occasions.ts"
import { perform } from "./perform.ts"
import { type Plan, withoutAnswer } from "./plan.ts"

/** The hook that this process serves. */
export interface Attendance<R> {
  readonly decide: (commands: Commands) => Effect.Effect<Ruling, never, R>
  /** The bundle's entry point. */
  readonly script: string
  /** The agent's timeout, and how much of it had gone when this process started. */
  readonly waitSeconds: number
  readonly spentMs?: number | undefined
  /** The process that the agent kills when it stops waiting, if that is not this one. */
  readonly launcherPid?: number | undefined
}

const patienceOf = ({ waitSeconds, spentMs = 0, launcherPid }: Omit<Attendance<never>, "decide">): Patience => {
  const endMs = (waitSeconds - marginSeconds) * 1000 - spentMs
  const tooShort = `did not end within the ${waitSeconds} s that the agent waits for this hook; \`hookline init\` raises that`
  let isSignalled = false
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"])
    process.once(signal, () => {
      isSignalled = true
    })
  const isAlone = () => launcherPid !== undefined && !unlessThrown(() => process.kill(launcherPid, 0))
  return { cutOff: () => (isSignalled || isAlone() ? abandoned : performance.now() > endMs ? tooShort : undefined) }
}

/** For each rule that waits for files to change, those that have. */
const changedFor = ({ event, tasks }: Plan, runs: string): ReadonlyArray<readonly [string, ReadonlyArray<string>]> => {
  const watching = tasks.filter(({ hasChanged }) => hasChanged !== undefined)
  if (watching.length === 0) return []
  const { edits, since } = readProgress(runs, event)
  const folders = new Set(watching.flatMap(({ key, folder }) => (since(key) === undefined ? [] : folder)))
  const onDisk = [...folders].flatMap((folder) => [...changeTimes(folder)])
  return watching.map(({ key }) => {
    const start = since(key)
    const changes = start === undefined ? [...edits] : [...edits, ...onDisk].filter(([, time]) => time > start)
    return [key, [...new Set(changes.map(([path]) => path))]]
  })
}

/** Runs what a ruling's plans call for, unless another delivery of the same event does, and gives the final ruling. */
export const attend = <R>(first: Ruling, hook: Attendance<R>): Effect.Effect<Ruling, never, DecideContext | R> =>
  Effect.gen(function* () {
    if (!first.plans) return first
    const [{ runs }, patience, now] = [yield* Home, patienceOf(hook), yield* Clock.currentTimeMillis]
    const claims = new Map(first.plans.map(({ index, event, lane }) => [index, claim(runs, event, lane, now)]))
    const own = (plans: ReadonlyArray<Plan> = []) => plans.filter(({ index }) => claims.get(index))
    const changed = own(first.plans).flatMap((plan) => changedFor(plan, runs))
    const { plans } = changed.some(([, paths]) => paths.length > 0)
      ? yield* hook.decide({ changed: Object.fromEntries(changed) })
      : first
    const results: Record<number, Decision> = {}
    for (const plan of own(plans)) {
      results[plan.index] = yield* Effect.catchAllCause(perform(plan, patience, hook.script), (cause) =>
        Effect.as(logError(`Commands failed to run: ${messageOf(Cause.squash(cause))}`), withoutAnswer(plan))
      )
      renew(claims.get(plan.index) ?? "", yield* Clock.currentTimeMillis)
    }
    // Looking at every file takes time, so within a turn only about one run in thirty does.
    if (process.pid % 31 === 0 || first.plans.some(({ event }) => event.type.endsWith(".ended"))) sweepRuns(runs, now)
    return yield* hook.decide({ results })
  })
