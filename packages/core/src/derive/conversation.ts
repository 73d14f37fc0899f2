import type { Event } from "../event.ts"
import { hashText } from "../hash.ts"
import { compact } from "../observation.ts"
import { type CallGroup, describeCall } from "./calls.ts"
import { byReliability } from "./lanes.ts"
import type { DerivedSession } from "./session.ts"
import { describeThing, groupThings } from "./things.ts"

/** An event of the conversation, and the recorded event whose place it takes. */
type Placed = readonly [event: Event, anchor: Event]

const derivedFrom = (source: Event, type: string): Event => {
  const { v, agent, via, time, receivedAt, session, parentSession, subagent, turn, cwd, origin } = source
  const shared = { agent, via, time, receivedAt, session, parentSession, subagent, turn, cwd, origin }
  return compact({ v, id: hashText(`${source.id}\n${type}`), type, ...shared, synthetic: true })
}

/** A call is its request, its decision and its end, each once. */
const callEvents = (group: CallGroup): ReadonlyArray<Placed> => {
  const { tool, decision, time } = describeCall(group)
  const { outcome: _, output, error, exitCode, durationMs, ...asked } = tool
  const ofType = (type: string) => group.events.filter((event) => event.type === type)
  const [requests, results] = [ofType("tool.requested"), ofType("tool.finished")]
  const decided = group.events.find((event) => decision && event.decision === decision)
  const [first, last] = [group.events[0] as Event, group.events.at(-1) as Event]
  const placed: Array<Placed> = []
  const request = requests.toSorted(byReliability)[0]
  if (request) placed.push([{ ...request, time, tool: asked }, first])
  if (decided) placed.push([decided, decided])
  const result = results.toSorted(byReliability)[0] ?? derivedFrom(last, "tool.finished")
  // A payload that is read later carries the time of reading, so the earliest is the closest to the truth.
  const ended = result.timeInferred ? undefined : results.find(({ timeInferred }) => !timeInferred)
  if (!group.open) placed.push([{ ...result, time: (ended ?? result).time, tool }, results[0] ?? last])
  return placed
}

/** A session in order, with each thing once: what all routes saw of it is merged into one event. */
export const conversationOf = ({ timeline, calls }: DerivedSession): ReadonlyArray<Event> => {
  const inCalls = new Set(calls.flatMap(({ events }) => events))
  const types = new Set(timeline.events.map(({ type }) => type).filter((type) => !type.startsWith("tool.")))
  // Usage is in the session's totals; its reports overlap, and cannot be shown once each.
  types.delete("usage.reported")
  const things = [...types]
    .flatMap((type) => groupThings(timeline, type))
    .filter((events) => !events.some((event) => inCalls.has(event)))
    .map((events): Placed => [describeThing(events), events[0] as Event])
  const events = [...calls.flatMap(callEvents), ...things]
    .sort(([, a], [, b]) => timeline.placeOf(a) - timeline.placeOf(b))
    .map(([event]) => event)
    .filter((event) => !(event.type === "session.started" && event.synthetic))
    .filter((event, index, all) => event.type !== "session.ended" || all[index - 1]?.type !== event.type)
  const prompt = events.find(({ type }) => type === "prompt.submitted")
  const hasStart = events.some(({ type }) => type === "session.started")
  return prompt && !hasStart ? [derivedFrom(prompt, "session.started"), ...events] : events
}
