// What a failed call has cost by the time of each later call. Which of those was its second attempt is told by their
// content, which deriving does not read, so the choice is made when the call is labelled.
import type { DerivedSession, Event } from "@hookline/core"
import { type CallGroup, durationOf, groupBy, totalTokens } from "@hookline/core/derive"
import { bounded, type SeqOf } from "./rows.ts"

/** The work from a failed call up to its next attempt. */
export interface Setback {
  readonly calls: number
  readonly durationMs: number
  /** Of all four kinds. */
  readonly tokens: number
}

/** A setback as it is stored. `weight` puts the three measures on one scale. */
export type Spent = readonly [calls: number, durationMs: number, tokens: number, weight: number]

/** What a call cost by itself, and then the later calls of its kind, with what it had cost before each. */
export type Sequel = readonly [alone: Spent, later: ReadonlyArray<readonly [seq: number, failed: 0 | 1, before: Spent]>]

/** How many calls after a failure its next attempt may come. */
export const attemptReach = 20

/** Content is slow to read. Beyond this many calls of its kind, only the very same call is seen as an attempt. */
const mostCompared = 8

/** A usual call takes about this long and this many tokens, where ten from the cache count as one. */
const usualCall = { seconds: 10, tokens: 10_000, cacheDiscount: 0.9 }

/** A longer pause after a call is a wait for the user. */
const longestPauseMs = 120_000

interface Step {
  readonly call: CallGroup
  readonly first: Event
  readonly time: number
  /** How many prompts came before it. */
  readonly turn: number
  /** Worked out when it is first needed, since most calls follow no failure. */
  durationMs?: number
  tokens: number
  cached: number
}

export const timeOf = (events: ReadonlyArray<Event>): number =>
  Date.parse((events.find(({ timeInferred }) => !timeInferred) ?? (events[0] as Event)).time)

/** Counts the times that lie before another. It is asked in rising order. */
const counterOf = (times: ReadonlyArray<number>): ((time: number) => number) => {
  let count = 0
  return (time) => {
    while ((times[count] ?? Infinity) < time) count++
    return count
  }
}

/** The calls in the order of time, each with the tokens of the replies between it and the next. */
const stepsOf = (session: DerivedSession, seqOf: SeqOf): ReadonlyArray<Step> => {
  const prompts = session.prompts
    .filter(([first]) => !first?.subagent)
    .map(timeOf)
    .sort((a, b) => a - b)
  const promptsBefore = counterOf(prompts)
  const steps: ReadonlyArray<Step> = session.calls
    .map((call) => ({ call, first: call.events[0] as Event, time: timeOf(call.events) }))
    .sort((a, b) => a.time - b.time || (seqOf(a.first) ?? 0) - (seqOf(b.first) ?? 0))
    .map(({ call, first, time }) => ({ call, first, time, turn: promptsBefore(time + 1), tokens: 0, cached: 0 }))
  // A total for a whole turn comes after its last call, and says nothing about that call.
  const isByReply = session.timeline.events.some(({ usage }) => usage?.scope === "response")
  const callsBefore = counterOf(steps.map(({ time }) => time))
  const entries = session.usage.map((entry) => ({ entry, time: Date.parse(entry.time) }))
  for (const { entry, time } of entries.sort((a, b) => a.time - b.time)) {
    const place = callsBefore(time)
    const [step, next] = [steps[place - 1], steps[place]]
    if (!step || time >= (prompts[step.turn] ?? Infinity) || (!isByReply && next?.turn !== step.turn)) continue
    step.tokens += totalTokens(entry)
    step.cached += entry.cacheRead
  }
  return steps
}

const spent = (calls: number, durationMs: number, tokens: number, cached: number): Spent => {
  const billed = tokens - cached * usualCall.cacheDiscount
  const weight = calls + Math.floor(durationMs / 1000) / usualCall.seconds + billed / usualCall.tokens
  // Whole numbers give the same sums in any order, and so the same ranking on both engines.
  return [calls, Math.round(bounded(durationMs)), Math.round(bounded(tokens)), Math.round(bounded(weight * 1000))]
}

const durationAt = (step: Step): number => (step.durationMs ??= Math.max(0, durationOf(step.call) ?? 0))

/** `steps` starts with the failed call. */
const sequelOf = (steps: ReadonlyArray<Step>, seqOf: SeqOf): Sequel => {
  const [{ first }, own] = [steps[0] as Step, durationAt(steps[0] as Step)]
  const totals: Array<Spent> = []
  const later: Array<Sequel[1][number]> = []
  let [elapsed, tokens, cached] = [0, 0, 0]
  for (const [place, step] of steps.entries()) {
    const next = steps[place + 1]
    elapsed += next ? Math.min(next.time - step.time, durationAt(step) + longestPauseMs) : durationAt(step)
    tokens += step.tokens
    cached += step.cached
    const total = spent(place + 1, Math.max(elapsed, own), tokens, cached)
    totals.push(total)
    const outcome = next?.call.outcome
    if (!next || next.first.tool?.kind !== first.tool?.kind || outcome === "cancelled") continue
    const hasFailed = outcome === "failed" || outcome === "denied"
    const isRepeat = first.merge?.fingerprint !== undefined && next.first.merge?.fingerprint === first.merge.fingerprint
    if (later.length < mostCompared || hasFailed || isRepeat)
      later.push([seqOf(next.first) ?? 0, hasFailed ? 1 : 0, total])
    if (isRepeat) break
  }
  return [totals[0] as Spent, later]
}

/** The sequel of each of some calls, within its own turn and among the calls of its own agent or subagent. */
export const sequelsOf = (
  session: DerivedSession,
  wanted: ReadonlySet<CallGroup>,
  seqOf: SeqOf
): ReadonlyArray<{ readonly first: Event; readonly sequel: Sequel }> => {
  if (wanted.size === 0) return []
  const runs = groupBy(stepsOf(session, seqOf), ({ first, turn }) => first.subagent ?? turn)
  return [...runs.values()].flatMap((run) =>
    run.flatMap(({ call, first }, place) =>
      wanted.has(call) ? { first, sequel: sequelOf(run.slice(place, place + attemptReach + 1), seqOf) } : []
    )
  )
}
