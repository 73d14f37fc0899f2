// What more events add to a session, each thing once. It keeps no state, so a stream and a store can both ask.
import type { Event } from "../event.ts"
import { hashText } from "../hash.ts"
import { compact } from "../observation.ts"
import { type ConversationEvent, conversationOf } from "./conversation.ts"
import { isTotal, ownPartOf, totalsAtFork } from "./fork-totals.ts"
import { freshUsage } from "./fresh-usage.ts"
import { type DerivedSession, deriveSession } from "./session.ts"

/** The events of one session that have been counted already, which need no content, and those of its forks. */
export interface Past {
  readonly earlier: ReadonlyArray<Event>
  /** For each other session that holds some of the same records. */
  readonly sharers: ReadonlyArray<ReadonlyArray<Event>>
}

const originalsIn = (events: ReadonlyArray<Event>): ReadonlySet<string | undefined> =>
  new Set(events.flatMap(({ merge }) => merge?.original ?? []))

/** Gives what takes from a session's events the history that other sessions have had counted. */
const withoutShared = (
  all: ReadonlyArray<Event>,
  sharers: Past["sharers"]
): ((events: ReadonlyArray<Event>) => ReadonlyArray<Event>) => {
  const [held, own] = [originalsIn(sharers.flat()), originalsIn(all)]
  const isHeld = ({ merge }: Event) => held.has(merge?.original)
  const isCopy = (event: Event) => event.via === "history" && isHeld(event)
  if (!all.some(isCopy)) return (events) => events
  const isOwn = ({ merge }: Event) => own.has(merge?.original)
  const [parent = []] = sharers.toSorted((a, b) => b.filter(isOwn).length - a.filter(isOwn).length)
  const inherited = [totalsAtFork(all, isHeld), totalsAtFork(parent, isOwn)].find(({ length }) => length > 0)
  return (events) =>
    events.flatMap((event) => (isCopy(event) ? [] : isTotal(event) ? ownPartOf(event, inherited ?? []) : event))
}

/** Some agents report only a call's end. */
const withRequests = (events: ReadonlyArray<ConversationEvent>): ReadonlyArray<ConversationEvent> => {
  const requested = new Set(events.flatMap(({ type, entryId }) => (type === "tool.requested" ? entryId : [])))
  return events.flatMap((event): ReadonlyArray<ConversationEvent> => {
    if (event.type !== "tool.finished" || requested.has(event.entryId)) return [event]
    const { outcome: _, output, error, exitCode, durationMs, ...tool } = event.tool
    const id = hashText(`${event.entryId}\ntool.requested`)
    return [compact({ ...event, id, type: "tool.requested", tool, synthetic: true, raw: undefined }), event]
  })
}

/** A record may pass from a subagent that copied it to its parent, and so change its id. */
const namesOf = ({ type, entryId, merge }: ConversationEvent): ReadonlyArray<string> =>
  merge?.original ? [`${type} ${entryId}`, `${type} of ${merge.original}`] : [`${type} ${entryId}`]

const withoutKnown = (fresh: ReadonlyArray<Event>, earlier: ReadonlyArray<Event>): ReadonlyArray<Event> => {
  const known = new Set(earlier.map(({ id }) => id))
  return fresh.filter(({ id }) => !known.has(id) && known.add(id))
}

/** A report of tokens goes before the first event that is later than it, or else before the end of its turn. */
const interleaved = (
  things: ReadonlyArray<ConversationEvent>,
  usage: ReadonlyArray<ConversationEvent>
): ReadonlyArray<ConversationEvent> => {
  const waiting = usage.toSorted((a, b) => (a.time < b.time ? 1 : a.time > b.time ? -1 : 0))
  const precedes = ({ time }: Event, thing: Event) =>
    time < thing.time || (time === thing.time && thing.type.endsWith(".ended"))
  const all: Array<ConversationEvent> = []
  for (const thing of things) {
    for (let next = waiting.at(-1); next && precedes(next, thing); next = waiting.at(-1)) {
      all.push(next)
      waiting.pop()
    }
    all.push(thing)
  }
  return [...all, ...waiting.reverse()]
}

/** The prompts, messages, calls and tokens that some events of a session add to its earlier ones, from a time on. */
export const countFresh = (
  fresh: ReadonlyArray<Event>,
  { earlier, sharers }: Past,
  since = ""
): ReadonlyArray<ConversationEvent> => {
  const all = [...earlier, ...withoutKnown(fresh, earlier)]
  const own = withoutShared(all, sharers)
  const isRecent = ({ time }: { readonly time: string }) => time >= since
  const derived = (events: ReadonlyArray<Event>): DerivedSession => {
    const session = deriveSession(own(events))
    return { ...session, usage: session.usage.filter(isRecent) }
  }
  const [before, after] = [derived(earlier), derived(all)]
  const counted = withRequests(conversationOf(before))
  const names = new Set(counted.flatMap(namesOf))
  const hasStarted = counted.some(({ type }) => type === "session.started")
  const things = withRequests(conversationOf(after))
    .filter((event) => isRecent(event) && !namesOf(event).some((name) => names.has(name)))
    .filter(({ type, synthetic }) => !(type === "session.started" && synthetic && hasStarted))
  return interleaved(things, freshUsage(before, after))
}

/** How many of a session's events can be counted while more may come: all but the pieces of a text that may go on. */
export const settledLength = (events: ReadonlyArray<Event>): number => {
  const isAside = ({ type }: Event) => type === "usage.reported" || type === "other"
  const tail = events.findLastIndex((event) => event.merge?.part === undefined && !isAside(event))
  const piece = events.findIndex(({ merge }, place) => place > tail && merge?.part !== undefined)
  return piece < 0 ? events.length : piece
}

const startOf = (events: ReadonlyArray<Event>): number =>
  events.reduce(
    (first, { time, timeInferred }) => (timeInferred ? first : Math.min(first, Date.parse(time))),
    Number.MAX_SAFE_INTEGER
  )

const namesParent = (events: ReadonlyArray<Event>): number => Number(events.some(({ parentSession }) => parentSession))

const mainRecordsIn = (events: ReadonlyArray<Event>) => originalsIn(events.filter(({ subagent }) => !subagent))

/**
 * Puts an original before its forks, as the store does: it began first, or else names no parent, or else has nothing that the
 * other lacks, since a fork is made to go on. Zero leaves it to whichever was read first.
 */
export const byClaim = (a: ReadonlyArray<Event>, b: ReadonlyArray<Event>): number => {
  const goesOn = (one: ReadonlyArray<Event>, other: ReadonlyArray<Event>) => {
    const theirs = originalsIn(other)
    return Number([...mainRecordsIn(one)].some((record) => !theirs.has(record)))
  }
  return startOf(a) - startOf(b) || namesParent(a) - namesParent(b) || goesOn(a, b) - goesOn(b, a)
}
