// Where to settle a long session. Core knows what its things depend on; this adds what the store's own rows do.
import { isDeepStrictEqual } from "node:util"
import type { DerivedSession, Event } from "@hookline/core"
import { cutsOf, firstIndex, groupBy, type Survey, settle } from "@hookline/core/derive"
import * as Context from "effect/Context"
import { loopLength, loopReach, openRunAt } from "../patterns.ts"
import { attemptReach, timeOf } from "../setbacks.ts"
import { quarterMs } from "../tallies.ts"
import { type Carry, resume, tailRows } from "./carry.ts"
import { countsOf, type Derived } from "./rows.ts"

/** Numbers of events that say when to settle. */
export interface SettlingOptions {
  /** A shorter session is derived whole. */
  readonly long: number
  /** What a cut leaves after it, at the least, since the latest events are the likeliest to change. */
  readonly lag: number
  /** What a tail gains before it is settled again. */
  readonly step: number
  /** Told how each session was derived. */
  readonly onDerived?: (from: "start" | "settlement") => void
}

export class Settling extends Context.Reference<Settling>()("@hookline/store/Settling", {
  defaultValue: (): SettlingOptions => ({ long: 2000, lag: 128, step: 192 })
}) {}

/** A new settlement, with the ties of the events since the one before. */
export interface Settled {
  readonly carry: Carry
  readonly ties: ReadonlyArray<string>
}

const firstOf = (events: ReadonlyArray<Event>): Event => events[0] as Event

/** The time up to which the work after a cut says what the failures before it cost. Nothing if more may yet add to that. */
const costsKnownAt = ({ timeline, calls, prompts }: DerivedSession, cut: string): number | undefined => {
  const [from, starts] = [
    Date.parse(cut),
    prompts
      .filter(([first]) => !first?.subagent)
      .map(timeOf)
      .sort((a, b) => a - b)
  ]
  const steps = calls.map(({ events, outcome }) => ({
    time: timeOf(events),
    subagent: firstOf(events).subagent,
    outcome
  }))
  steps.sort((a, b) => a.time - b.time)
  const [turnStart = -Infinity, turnEnd = Infinity] = [
    starts.findLast((at) => at < from),
    starts.find((at) => at >= from)
  ]
  const nextCall = steps.find(({ time }) => time >= from)?.time ?? Infinity
  const goingOn = new Set(
    timeline.events.slice(firstIndex(timeline.events, ({ time }) => time >= cut)).map(({ subagent }) => subagent)
  )
  let until = from - 1
  for (const [subagent, all] of groupBy(steps, (step) => step.subagent)) {
    const run = subagent === undefined ? all.filter(({ time }) => time >= turnStart) : all
    const end = firstIndex(run, ({ time }) => time >= from)
    const failure = run.findLastIndex(({ outcome }, place) => place < end && /^(failed|denied)$/.test(outcome))
    if (failure < 0 || failure + attemptReach < end - 1) continue
    const reached = run[failure + attemptReach]?.time ?? Infinity
    // The tokens of a subagent's last call are those up to the next call of any.
    const isOver = !goingOn.has(subagent)
    until = Math.max(
      until,
      subagent === undefined ? Math.min(reached, turnEnd) : isOver ? Math.min(nextCall, turnEnd) : reached
    )
  }
  return until === Infinity ? undefined : until
}

/** The calls that a loop could go on from, and the work that has a row of `usage` while no tokens are reported for it. */
const ownWitnesses = ({ timeline, calls, prompts, messages }: DerivedSession, cut: string): ReadonlyArray<Event> => {
  const isSettled = ({ time }: Event) => time < cut
  const settled = calls.filter(({ events }) => isSettled(firstOf(events)))
  const lastReport =
    timeline.events.findLast((event) => event.type === "usage.reported" && isSettled(event))?.time ?? ""
  const prompt = prompts.map(firstOf).find((first) => first.time > lastReport && isSettled(first))
  const quarter = new Date(Math.floor(Date.parse(cut) / quarterMs) * quarterMs).toISOString()
  const kinds = [
    settled.map(({ events }) => firstOf(events)),
    messages.map(firstOf).filter(isSettled),
    settled.flatMap(({ events, outcome }) =>
      outcome === "ok" && firstOf(events).tool?.kind === "subagent" ? firstOf(events) : []
    )
  ]
  const starts = ["", quarter, prompt?.time ?? ""]
  return [
    ...settled.slice(-loopReach).map(({ events }) => firstOf(events)),
    ...(prompt ? [prompt] : []),
    ...kinds.flatMap((work) => starts.flatMap((start) => work.find(({ time }) => time >= start) ?? []))
  ]
}

/** The turns that are over at a time or later, by the places of their events in the log. */
const turnsSince = ({ session, seqOf }: Derived, since: string) =>
  session.turns
    .filter(({ start, last }) => last.time >= since || (start?.[0]?.time ?? "") >= since)
    .map(({ start = [], endings, last }) => [...start, last, ...endings.filter(({ time }) => time >= since)].map(seqOf))

/** It is kept only if deriving from it gives the very rows that are at hand. */
const settleAt = (
  derived: Derived,
  survey: Survey,
  cut: string,
  until: number,
  before: Carry | undefined
): Settled | undefined => {
  const { ref, events, session, runs, seqOf } = derived
  const found = settle(survey, cut, before, ownWitnesses(session, cut))
  if (!found) return undefined
  const { settlement, witnesses, ties } = found
  const seqsOf = (some: ReadonlyArray<Event>) => some.map((event) => seqOf(event) ?? 0)
  const prompt = session.prompts.find((own) => firstOf(own).id === settlement.prompt) ?? []
  const hasEnded = session.turns.some((turn) => turn.prompt?.[0] === prompt[0] && firstOf(turn.endings).time < cut)
  const openRuns = runs.flatMap((run) => openRunAt(run, cut, seqOf) ?? [])
  const bounds = { ...settlement, until, openRuns, openTurn: hasEnded ? [] : seqsOf(prompt) }
  const kept = events.filter((event) => event.time >= cut || witnesses.has(event))
  const { derived: again, digest, sought } = resume(ref, kept, seqOf, bounds)
  const wanted = new Set(sought)
  if (!sought || ties.some((tie) => wanted.has(tie))) return undefined
  // A later ending may join a turn that is settled, so the witnesses must have ended it in the same way.
  const outcomeOf = (one: Derived) => [tailRows(one, bounds), turnsSince(one, prompt[0]?.time ?? "")]
  if (!isDeepStrictEqual(outcomeOf(again), outcomeOf(derived))) return undefined
  const seen = Math.max(before?.seen ?? 0, seqOf(events.at(-1) as Event) ?? 0)
  return { carry: { ...bounds, digest, seen, seqs: seqsOf(kept), counts: countsOf(session, before, cut) }, ties }
}

/**
 * How far from the end to settle. A late event takes back the settlements after it, so some lie further back. Each costs
 * deriving its tail once more, and most imported sessions never go on, so the first time there are fewer.
 */
const distancesOf = (lag: number, size: number, isFirst: boolean): ReadonlyArray<number> => {
  const within = (share: number, ...multiples: ReadonlyArray<number>) =>
    multiples.map((times) => times * lag).filter((distance) => distance <= size * share)
  return [...(isFirst ? within(1 / 8, 16) : [...within(1 / 8, 256, 64), ...within(2 / 3, 16, 8, 4)]), lag]
}

/** Cuts that are tried in one place before that is given up. */
const mostTries = 32

/** The settlements that can follow the last one, in order. */
export const settlementsOf = (
  derived: Derived,
  survey: Survey,
  last: Carry | undefined,
  { lag }: SettlingOptions,
  isFirst: boolean
): ReadonlyArray<Settled> => {
  const { session, runs } = derived
  const tail = session.timeline.events.filter(({ time }) => time >= (last?.cut ?? ""))
  // A run is a loop only with its first calls together.
  const cuts = cutsOf(
    survey,
    runs.map(({ calls }) => calls.slice(0, loopLength).map(({ events }) => firstOf(events)))
  )
  const latest = Date.parse(tail.at(-Math.ceil(lag / 8))?.time ?? "")
  const made: Array<Settled> = []
  for (const distance of distancesOf(lag, tail.length, isFirst)) {
    const [before, limit] = [made.at(-1)?.carry ?? last, tail.at(-distance)?.time ?? ""]
    const end = firstIndex(cuts, (cut) => cut > limit)
    for (let tries = 0; tries < mostTries; tries++) {
      const cut = cuts[end - 1 - Math.ceil((tries * tries * lag) / 32)]
      if (cut === undefined || cut <= (before?.cut ?? "")) break
      const until = costsKnownAt(session, cut)
      if (until === undefined || until >= latest) continue
      const settled = settleAt(derived, survey, cut, until, before)
      if (settled) made.push(settled)
      break
    }
  }
  return made
}
