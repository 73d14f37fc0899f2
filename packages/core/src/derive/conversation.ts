import type { Event } from "../event.ts"
import { hashText } from "../hash.ts"
import { compact } from "../observation.ts"
import { type CallGroup, describeCall } from "./calls.ts"
import { type Change, changesOf } from "./changes.ts"
import { byReliability, type Timeline } from "./lanes.ts"
import { anchorsIn } from "./overtaken.ts"
import type { DerivedSession } from "./session.ts"
import { describeThing, groupThings } from "./things.ts"
import { describeEnding } from "./turns.ts"

/** An event of a conversation. */
export type ConversationEvent = Event & {
  /** The id of its call, message or other thing, which is that of the first event that was recorded of it. */
  readonly entryId: string
  /** The id of its turn, which is that of the turn's prompt, or else of the first thing in it. */
  readonly turnId?: string | undefined
}

/**
 * One thing in a conversation, whose `id` is its `entryId`. A call is one `tool.finished` with its decision, or while
 * it is open one `tool.requested` without an outcome.
 */
export type Entry = ConversationEvent & {
  /** All that was recorded of it. Two things may turn out to be one, so a link is to be looked for among these. */
  readonly eventIds: ReadonlyArray<string>
  /** What an edit did, where its agent says so. */
  readonly changes?: ReadonlyArray<Change> | undefined
  /** It is a fork's copy from another session, and counts there. Only a store can tell. */
  readonly inherited?: true | undefined
}

/** An event of the conversation, and the recorded event whose place it takes. */
type Placed<E> = readonly [event: E, anchor: Event]

const derivedFrom = (source: Event, type: string): Event => {
  const { v, agent, via, time, receivedAt, session, parentSession, subagent, turn, cwd, origin } = source
  const shared = { agent, via, time, receivedAt, session, parentSession, subagent, turn, cwd, origin }
  return compact({ v, id: hashText(`${source.id}\n${type}`), type, ...shared, synthetic: true }) as Event
}

const entryOf = (event: Event, id: string, events: ReadonlyArray<Event>): Entry => ({
  ...event,
  id,
  entryId: id,
  eventIds: events.map(({ id }) => id)
})

/** A call is its request, its decision and its end, each once. */
const callEvents = (group: CallGroup): ReadonlyArray<Placed<ConversationEvent>> => {
  const { tool, decision, time } = describeCall(group)
  const { outcome: _, output, error, exitCode, durationMs, ...asked } = tool
  const ofType = (type: string) => group.events.filter((event) => event.type === type)
  const [requests, results] = [ofType("tool.requested"), ofType("tool.finished")]
  const decided = group.events.find((event) => decision && event.decision === decision)
  const [first, last] = [group.events[0] as Event, group.events.at(-1) as Event]
  const placed: Array<Placed<Event>> = []
  const request = requests.toSorted(byReliability)[0]
  if (request) placed.push([{ ...request, time, tool: asked }, first])
  const question = group.questions?.toSorted(byReliability)[0]
  if (question) placed.push([question, first])
  if (decided) placed.push([decided, decided])
  const result = results.toSorted(byReliability)[0] ?? derivedFrom(last, "tool.finished")
  // A payload that is read later carries the time of reading, so the earliest is the closest to the truth.
  const ended = result.timeInferred ? undefined : results.find(({ timeInferred }) => !timeInferred)
  // A denial ends a call, though the agent may note that only after its next one.
  const denial = tool.outcome === "denied" && decision?.applied === "deny" ? decided : undefined
  if (!group.open) placed.push([{ ...result, time: (ended ?? result).time, tool }, denial ?? results[0] ?? last])
  return placed.map(([event, anchor]) => [{ ...event, entryId: group.id }, anchor])
}

const callEntry = (group: CallGroup): Placed<Entry> => {
  const { tool, decision, time, cwd, model, subagent, turn } = describeCall(group)
  const main = group.events.toSorted(byReliability)[0] as Event
  const changes = changesOf([...group.events.toSorted(byReliability), ...(group.questions ?? [])])
  const type = group.open ? "tool.requested" : "tool.finished"
  const known = compact({ ...tool, outcome: group.open ? undefined : tool.outcome })
  const whole = compact({
    ...main,
    ...(changes.length > 0 && { changes }),
    type,
    time,
    cwd,
    model,
    subagent,
    turn,
    tool: known,
    decision
  })
  return [entryOf(whole as Event, group.id, [...group.events, ...(group.questions ?? [])]), group.events[0] as Event]
}

const isChatStep = ({ via, type }: Event): boolean =>
  via === "acp" && (type === "prompt.submitted" || type === "session.started")

/** Where a session that has had its last step in a chat is taken up elsewhere, as in a terminal. */
const takenUpIn = (later: ReadonlyArray<Event>): Event | undefined => {
  const own = later.filter(({ subagent }) => !subagent)
  // A headless agent's endings are in its output.
  const ending = own.findIndex(({ via, type }) => type === "turn.ended" && (via === "acp" || via === "stream"))
  return own.slice(ending + 1).find(({ type }) => type === (ending < 0 ? "prompt.submitted" : "session.started"))
}

/** In a conversation over ACP an agent may be started anew for each turn, and its hooks then report a whole session. */
const isRestartIn = ({ events, placeOf }: Timeline): ((event: Event) => boolean) => {
  const first = events.findIndex(isChatStep)
  if (first < 0) return () => false
  const start = events.find(({ type, synthetic }) => type === "session.started" && !synthetic)
  const takenUp = takenUpIn(events.slice(events.findLastIndex(isChatStep) + 1))
  return (event) =>
    event.via === "hook" &&
    event.type.startsWith("session.") &&
    event !== start &&
    placeOf(event) > first &&
    placeOf(event) < (takenUp ? placeOf(takenUp) : events.length)
}

/** All but the calls. Usage is in the session's totals; its reports overlap, and cannot be shown once each. */
const otherEntries = (session: DerivedSession): ReadonlyArray<Placed<Entry>> => {
  const [{ timeline, calls, turns }, anchorOf] = [session, anchorsIn(session)]
  const inCalls = new Set(calls.flatMap(({ events, questions = [] }) => [...events, ...questions]))
  const isRestart = isRestartIn(timeline)
  const rest = timeline.events
    .filter((event) => !inCalls.has(event) && (event.type !== "turn.ended" || event.subagent))
    // Or it would be paired with an editor's closing of the session, and hide that.
    .filter((event) => !(event.type === "session.ended" && isRestart(event)))
  const things = [...new Set(rest.map(({ type }) => type))]
    .filter((type) => !type.startsWith("tool.") && type !== "usage.reported")
    .flatMap((type) => groupThings({ ...timeline, events: rest }, type))
    .map(
      (events): Placed<Entry> => [
        entryOf(describeThing(events), timeline.idOf(events), events),
        anchorOf(events[0] as Event)
      ]
    )
  const endings = turns.map((turn): Placed<Entry> => {
    const entry = entryOf(describeEnding(turn), timeline.idOf(turn.endings), turn.endings)
    return [turn.prompt ? { ...entry, turnId: timeline.idOf(turn.prompt) } : entry, turn.last]
  })
  return [...things, ...endings]
}

const earliestTime = (events: ReadonlyArray<Event>): string =>
  events.reduce((first, event) => (event.time < first.time ? event : first)).time

/** A chat's prompt is recorded before its agent has started. The start goes before it, and takes its time. */
const withStartFirst = <E extends Event>(events: ReadonlyArray<E>, timeline: Timeline): ReadonlyArray<E> => {
  const start = events.find(({ type }) => type === "session.started")
  const prompt = events.find(({ type }) => type === "prompt.submitted")
  const isLate = start && prompt && events.indexOf(start) > events.indexOf(prompt)
  if (!isLate || !timeline.events.some(isChatStep)) return events
  return [{ ...start, time: earliestTime(events) }, ...events.filter((event) => event !== start)]
}

const inOrder = <E extends Event>(placed: ReadonlyArray<Placed<E>>, timeline: Timeline): ReadonlyArray<E> => {
  const [{ placeOf }, isRestart] = [timeline, isRestartIn(timeline)]
  const events = placed
    .filter(([, anchor]) => !isRestart(anchor))
    .toSorted(([, a], [, b]) => placeOf(a) - placeOf(b))
    .map(([event]) => event)
    .filter((event) => !(event.type === "session.started" && event.synthetic))
    .filter((event, index, all) => event.type !== "session.ended" || all[index - 1]?.type !== event.type)
  return withStartFirst(events, timeline)
}

const opensTurn = /^(prompt\.submitted|message|thought|tool\..*|turn\.ended)$/

/** A call stays in the turn in which it began, however late it ends. */
const withTurns = <E extends ConversationEvent>(events: ReadonlyArray<E>): ReadonlyArray<E> => {
  const turns = new Map<string, string | undefined>()
  let current: string | undefined
  return events.map((event) => {
    const { type, subagent, entryId } = event
    if (!turns.has(entryId)) {
      if (!subagent && (type === "prompt.submitted" || (!current && opensTurn.test(type)))) current = entryId
      // An ending knows its turn, and the next prompt may have come before it.
      turns.set(entryId, event.turnId ?? current)
      if (!subagent && type === "turn.ended" && turns.get(entryId) === current) current = undefined
    }
    const turnId = turns.get(entryId)
    return turnId ? { ...event, turnId } : event
  })
}

/** A start for a session whose agent reported none, at the time of its earliest event. */
const missingStart = (events: ReadonlyArray<Event>): ReadonlyArray<Entry> => {
  const prompt = events.find(({ type }) => type === "prompt.submitted")
  if (!prompt || events.some(({ type }) => type === "session.started")) return []
  const start = derivedFrom({ ...prompt, time: earliestTime(events) }, "session.started")
  return [entryOf(start, start.id, [start])]
}

const withoutEventIds = ({ eventIds: _, ...event }: Entry): ConversationEvent => event

/** A session in order, with each thing once: what all routes saw of it is merged into one event. */
export const conversationOf = (session: DerivedSession): ReadonlyArray<ConversationEvent> => {
  const others = otherEntries(session).map(([entry, anchor]) => [withoutEventIds(entry), anchor] as const)
  const events = inOrder([...others, ...session.calls.flatMap(callEvents)], session.timeline)
  return [...missingStart(events).map(withoutEventIds), ...withTurns(events)]
}

/** The same as a reader sees it, with each call in one piece at the place where it began. */
export const entriesOf = (session: DerivedSession): ReadonlyArray<Entry> => {
  const entries = inOrder([...otherEntries(session), ...session.calls.map(callEntry)], session.timeline)
  return [...missingStart(entries), ...withTurns(entries)]
}
