// A session's events say what it was doing when it was last heard from. Whether it still is depends on the clock, and
// on its agent's process.
import type { Event } from "@hookline/core"
import { type Course, courseOf, type State, states } from "@hookline/core/derive"
import type { LatestEvents } from "@hookline/store"

/** What a session is doing, and since when. */
export interface Standing {
  readonly state: State
  readonly since: string
  /** No event said so: its agent's process has gone, or it has been silent for too long. */
  readonly inferred?: "gone" | "silent" | undefined
}

/** What is known besides the events. */
export interface Signs {
  /** The last activity, by any route. */
  readonly heardAt: string
  /** Whether its agent's process runs. Undefined if that cannot be told. */
  readonly isAlive: boolean | undefined
  /** When the calls that it asked about began to run. */
  readonly approvedAt?: number | undefined
  readonly now: number
}

const minutes = (count: number): number => count * 60_000

/** How long a session may be silent and still count as at work, or as waiting. */
const patienceOf = ({ state, isInCall }: Course, isAlive: boolean | undefined): number => {
  if (state === "waiting") return isAlive ? Number.POSITIVE_INFINITY : minutes(240)
  if (state !== "working") return Number.POSITIVE_INFINITY
  return isInCall && isAlive ? minutes(240) : minutes(30)
}

const tellsOfWork = ({ type }: Event): boolean => /^(prompt|tool|permission|turn|session)\./.test(type)

const isRefusal = ({ type, tool }: Event): boolean =>
  type === "tool.finished" && (tool?.outcome === "denied" || tool?.outcome === "cancelled")

/**
 * Some agents fire no hook when a turn fails or is stopped, but their history has its end. Where it marks no ends, it
 * still has the refusal of the call that was asked about.
 */
const withMissedEnding = ({ live, history }: LatestEvents): ReadonlyArray<Event> => {
  const last = live.findLast(tellsOfWork)
  if (!last) return history
  const ending = history.findLast((event) => tellsOfWork(event) && !event.subagent)
  if (!ending || ending.timeInferred || ending.time <= last.time || last.type === "turn.ended") return live
  if (ending.type === "turn.ended") return [...live, ending]
  const isRefused = isRefusal(ending) && courseOf(live).state === "waiting"
  return isRefused ? [...live, { ...ending, type: "turn.ended", status: "cancelled" }] : live
}

export const standingOf = (events: LatestEvents, { heardAt, isAlive, approvedAt, now }: Signs): Standing => {
  const course = courseOf(withMissedEnding(events))
  const { state, since = heardAt } = course
  if (state !== "ended" && isAlive === false) return { state: "ended", since: heardAt, inferred: "gone" }
  if (approvedAt !== undefined) return { state: "working", since: new Date(approvedAt).toISOString() }
  const isSilent = now - Date.parse(heardAt) > patienceOf(course, isAlive)
  return isSilent ? { state: "idle", since: heardAt, inferred: "silent" } : { state, since }
}

/** A session waits while any of its subagents does, and works while one works. */
export const withSubagents = (main: Standing, subagents: ReadonlyArray<Standing>): Standing =>
  main.state === "ended"
    ? main
    : subagents.reduce((most, one) => (states.indexOf(one.state) < states.indexOf(most.state) ? one : most), main)

/** Waiting sessions first, and of those the one that has waited longest. Otherwise the latest first. */
export const byUrgency = (a: Standing, b: Standing): number =>
  states.indexOf(a.state) - states.indexOf(b.state) ||
  (a.state === "waiting" ? 1 : -1) * (Date.parse(a.since) - Date.parse(b.since))
