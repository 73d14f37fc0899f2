// `hookline allow`: each denial leaves a file under its code, and the person's allowance leaves one under the call's hash.
// Neither holds anything of the call. They are read and written synchronously, since the agent waits.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { type Decision, type Event, FileError, isCallRequest, messageOf, pass } from "@hookline/core"
import { shapeOf } from "@hookline/core/adapter"
import { hashOf, unlessThrown } from "@hookline/core/support"
import { denialName, Home } from "@hookline/home"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"

/** How long a denial can be allowed, and how long the agent then has to try again. */
export const allowanceMinutes = { toAllow: 60, toRetry: 10 } as const

/** A denial that can be allowed. */
export interface Denial {
  readonly code: string
  readonly time: string
  readonly agent: string
  readonly rule?: string | undefined
  /** The hash of the exact call. */
  readonly call: string
}

const folder = Effect.map(Home, ({ denials }) => denials)

/** Most of these files do not exist, and an error is slow to make. */
const textOf = (path: string) => (existsSync(path) ? unlessThrown(() => readFileSync(path, "utf8")) : undefined)
const isWithin = (minutes: number, time: number, now: number): boolean => Math.abs(now - time) < minutes * 60_000

const denialAt = (path: string, now: number): Denial | undefined => {
  const denial = unlessThrown(() => JSON.parse(textOf(path) ?? "") as Denial)
  return isWithin(allowanceMinutes.toAllow, Date.parse(denial?.time ?? ""), now) ? denial : undefined
}

/** A model words its description anew when it tries again, and one call's hooks differ in their further arguments. */
const callHash = (event: Event): string => {
  const { name, kind, command, paths, input } = event.tool ?? {}
  const subject = command ?? (paths && (kind === "read" || kind === "delete") ? [kind, paths] : [name, input])
  return hashOf(event.agent, event.cwd, shapeOf(event).folder ?? event.cwd, subject)
}

/** A longer code where another call has the short one, so that no call can take over a code that the person has read. */
const offer = (
  { denials, now }: Passage,
  { agent }: Event,
  call: string,
  rule: string | undefined
): string | undefined =>
  unlessThrown(() => {
    const code =
      [6, 10, call.length]
        .map((length) => call.slice(0, length))
        .find((each) => (denialAt(join(denials, each), now)?.call ?? call) === call) ?? call
    mkdirSync(denials, { recursive: true, mode: 0o700 })
    const denial: Denial = { code, time: new Date(now).toISOString(), agent, rule, call }
    // Some file systems flush a file that is overwritten, and the agent would wait for that.
    rmSync(join(denials, code), { force: true })
    writeFileSync(join(denials, code), JSON.stringify(denial), { mode: 0o600 })
    return code
  })

/** One delivery of a call. A call may come by several hooks, each of which is a lane, and each may be decided twice. */
export interface Passage {
  readonly denials: string
  /** The call. Where an agent has restated it, each form that is denied, so that an allowance lifts no other. */
  readonly calls: ReadonlyArray<Event>
  readonly lane: string
  readonly receipt: string
  readonly now: number
}

const spend = (call: string, { denials, lane, receipt, now }: Passage): boolean => {
  const granted = Number(textOf(join(denials, `${call}.allowed`)))
  if (!isWithin(allowanceMinutes.toRetry, granted, now)) return false
  const mark = join(denials, `${call}.${hashOf(granted, lane)}`)
  unlessThrown(() => writeFileSync(mark, receipt, { flag: "wx", mode: 0o600 }))
  return textOf(mark) === receipt
}

/** Lifts a denial that the person has allowed, or else gives the code by which they can. */
export const settle = (
  wanted: Decision,
  denies: (decision: Decision) => boolean,
  passage: Passage
): { readonly decision?: Decision; readonly hint?: string | undefined } => {
  const { action, rule, opaque, binding = pass, audit, audits, notice, policyHash, teamPolicyHash } = wanted
  const [event] = passage.calls
  if (!event || !isCallRequest(event) || !denies(wanted) || denies(binding)) return {}
  const call = passage.calls.map(callHash).reduce((all, next) => hashOf(all, next))
  if (spend(call, passage))
    return {
      decision: { ...binding, lifted: { action, rule, opaque }, audit, audits, notice, policyHash, teamPolicyHash }
    }
  const code = offer(passage, event, call, rule)
  return { hint: code && `The user can let this call through once: hookline allow ${code}` }
}

const namesIn = (denials: string): ReadonlyArray<string> => unlessThrown(() => readdirSync(denials)) ?? []

/** The denials that can still be allowed, the latest first. */
export const recentDenials: Effect.Effect<ReadonlyArray<Denial>, never, Home> = Effect.zipWith(
  folder,
  Clock.currentTimeMillis,
  (denials, now) =>
    namesIn(denials)
      .flatMap((name) => (/^[\da-f]+$/.test(name) && denialAt(join(denials, name), now)) || [])
      .sort((a, b) => b.time.localeCompare(a.time))
)

/** Lets a denied call through once, and gives the time until which it may come. Its code is then used up. */
export const allowOnce = ({ call, code }: Denial): Effect.Effect<Date, FileError, Home> =>
  Effect.flatMap(Effect.zip(folder, Clock.currentTimeMillis), ([denials, now]) =>
    Effect.try({
      try: () => {
        writeFileSync(join(denials, `${call}.allowed`), String(now), { mode: 0o600 })
        rmSync(join(denials, code), { force: true })
        return new Date(now + allowanceMinutes.toRetry * 60_000)
      },
      catch: (cause) => new FileError({ path: denials, reason: `cannot be written: ${messageOf(cause)}` })
    })
  )

/** Deletes what has expired. */
export const sweepDenials: Effect.Effect<void, never, Home> = Effect.zipWith(
  folder,
  Clock.currentTimeMillis,
  (denials, now) => {
    for (const name of namesIn(denials).filter((each) => denialName.test(each))) {
      const path = join(denials, name)
      unlessThrown(() => isWithin(allowanceMinutes.toAllow, statSync(path).mtimeMs, now) || rmSync(path))
    }
  }
)
