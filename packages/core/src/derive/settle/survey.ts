// A derived session as settling sees it: also what was not counted, since a later event may make that count.
import type { Event } from "../../event.ts"
import type { CallGroup } from "../calls.ts"
import { isMainEnding, joinByKey, joinSightings, lanesOf, type Thing } from "../lanes.ts"
import { callSightings } from "../pairing.ts"
import type { DerivedSession } from "../session.ts"
import { textSightings } from "../things.ts"

/** A call, prompt or message. */
export interface Item {
  /** `call`, or the type of a text. */
  readonly family: string
  /** Its sightings as ids alone put them together, before fingerprints did. */
  readonly parts: ReadonlyArray<Thing>
  /** Its family, and the lanes of each part. */
  readonly shape: string
  /** What its lanes saw, in order of time. */
  readonly seen: ReadonlyArray<Event>
  /** The same with the questions about it and their decisions. */
  readonly events: ReadonlyArray<Event>
  readonly isCounted: boolean
  readonly call: CallGroup | undefined
}

/** A session with the events from which it was derived, in their order of arrival. */
export interface Survey {
  readonly given: ReadonlyArray<Event>
  readonly session: DerivedSession
  /** In order of time. */
  readonly items: ReadonlyArray<Item>
  /** Tells apart the stretches between the main agent's endings, within which results without ids are paired first. */
  readonly stretchOf: (event: Event) => string
}

export const partsOfShape = (shape: string): { readonly family: string; readonly parts: ReadonlyArray<string> } => {
  const [family = "", ...parts] = shape.split("\t")
  return { family, parts }
}

/** `session` is what `deriveSession` made of `given`. */
export const surveyOf = (given: ReadonlyArray<Event>, session: DerivedSession): Survey => {
  const { timeline } = session
  const byPlace = (a: Event, b: Event) => timeline.placeOf(a) - timeline.placeOf(b)
  const calls = new Map<Event, CallGroup>()
  for (const call of session.calls) for (const event of call.events) calls.set(event, call)
  const texts = new Set([...session.prompts, ...session.messages].map(([first]) => first))
  const itemsOf = (family: string, sightings = textSightings(timeline, family)) =>
    joinSightings(sightings, timeline).map((thing): Item => {
      const seen = thing.flatMap(({ events }) => events).sort(byPlace)
      const [parts, call] = [joinByKey(thing), calls.get(seen[0] as Event)]
      const events = call?.questions ? [...call.events, ...call.questions].sort(byPlace) : seen
      const shape = [family, ...parts.map(lanesOf).sort()].join("\t")
      return { family, parts, shape, seen, events, isCounted: call !== undefined || texts.has(seen[0]), call }
    })
  const items = [...itemsOf("call", callSightings(timeline)), ...itemsOf("prompt.submitted"), ...itemsOf("message")]
  let stretch = ""
  const stretches = timeline.events.map((event) => {
    if (isMainEnding(event)) stretch = event.id
    return stretch
  })
  return {
    given,
    session,
    items: items.sort((a, b) => byPlace(a.seen[0] as Event, b.seen[0] as Event)),
    stretchOf: (event) => stretches[timeline.placeOf(event)] ?? ""
  }
}
