import type { Event } from "../event.ts"
import { compact } from "../observation.ts"
import { type CallGroup, groupCalls, mergeCalls } from "./calls.ts"
import { type Timeline, toTimeline } from "./lanes.ts"
import { withPlausibleNumbers } from "./plausible.ts"
import { groupThings } from "./things.ts"
import type { UsageEntry } from "./totals.ts"
import { describeEnding, type EndedTurn, groupTurns } from "./turns.ts"
import { countUsage } from "./usage.ts"

/** What really happened in one session. It is derived without reading any content. */
export interface DerivedSession {
  readonly timeline: Timeline
  readonly parentSession?: string | undefined
  readonly cwd?: string | undefined
  readonly title?: string | undefined
  readonly startedAt?: string | undefined
  /** The last activity, since many sessions never say that they ended. */
  readonly endedAt?: string | undefined
  readonly calls: ReadonlyArray<CallGroup>
  readonly prompts: ReadonlyArray<ReadonlyArray<Event>>
  readonly messages: ReadonlyArray<ReadonlyArray<Event>>
  /** The turns of the main agent that have ended, each once. */
  readonly turns: ReadonlyArray<EndedTurn>
  readonly usage: ReadonlyArray<UsageEntry>
}

/** A subagent that inherits its parent's context may start with a copy of the parent's records, in the same session. */
const withoutInherited = (events: ReadonlyArray<Event>): ReadonlyArray<Event> => {
  const keyOf = ({ via, merge }: Event) => (via === "history" ? merge?.original : undefined)
  if (!events.some((event) => event.subagent && keyOf(event))) return events
  const rankOf = ({ subagent, timeInferred, time }: Event) =>
    subagent ? `${Number(timeInferred ?? false)} ${time} ${subagent}` : ""
  const owners = new Map<string | undefined, Event>()
  for (const event of events.filter(keyOf)) {
    const owner = owners.get(keyOf(event))
    if (!owner || rankOf(event) < rankOf(owner)) owners.set(keyOf(event), event)
  }
  return events.filter((event) => (owners.get(keyOf(event)) ?? event).subagent === event.subagent)
}

const derive = (events: ReadonlyArray<Event>): DerivedSession => {
  const timeline = toTimeline(events)
  const ordered = timeline.events
  const dated = ordered.some(({ timeInferred }) => !timeInferred) ? ordered.filter((e) => !e.timeInferred) : ordered
  const calls = mergeCalls(timeline)
  const [prompts, messages] = [groupThings(timeline, "prompt.submitted"), groupThings(timeline, "message")]
  const turns = groupTurns(timeline, [...prompts, ...messages, ...calls])
  return compact({
    timeline,
    parentSession: ordered.find(({ parentSession }) => parentSession)?.parentSession,
    cwd: ordered.find(({ cwd }) => cwd)?.cwd,
    title: ordered.findLast(({ title }) => title)?.title,
    startedAt: dated[0]?.time,
    endedAt: dated.at(-1)?.time,
    calls: groupCalls(timeline, calls, turns),
    prompts,
    messages,
    turns,
    usage: countUsage(ordered)
  })
}

/** Words that were taken for the agent's report of an error, and that a model may have written too. */
export const isInDoubt = ({ type, merge }: Event): boolean => type === "message" && merge?.presumed === "failed"

/** Counts each thing in one session's events once, whatever their order and however often they were delivered. */
export const deriveSession = (events: ReadonlyArray<Event>): DerivedSession => {
  const own = withoutInherited(events.map(withPlausibleNumbers))
  if (!own.some(isInDoubt)) return derive(own)
  const sure = derive(own.filter((event) => !isInDoubt(event)))
  // They were the model's if another route knows that their turn went well.
  const wentWell = sure.turns.filter((turn) => describeEnding(turn).status === "ok").flatMap(({ endings }) => endings)
  const cleared = new Set(wentWell.map(({ id }) => id))
  const isCleared = (event: Event) => isInDoubt(event) && cleared.has(event.merge?.key ?? "")
  return own.some(isCleared) ? derive(own.filter((event) => !isInDoubt(event) || isCleared(event))) : sure
}
