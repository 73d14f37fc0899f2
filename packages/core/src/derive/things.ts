import type { Event } from "../event.ts"
import {
  byReliability,
  groupBy,
  laneOf,
  latestRevisions,
  mergeSightings,
  overlay,
  type Sighting,
  sightingOf,
  type Timeline
} from "./lanes.ts"

const byPart = (a: Event, b: Event): number => (a.merge?.part ?? 0) - (b.merge?.part ?? 0)

const sightingsOf = (lane: ReadonlyArray<Event>): ReadonlyArray<Sighting> =>
  [...groupBy(lane, (event) => event.merge?.key ?? event).values()].map((events) => {
    const first = latestRevisions(events).toSorted(byPart)[0] as Event
    return { ...sightingOf(first, first.merge?.key, first.subagent ? "subagent" : "main"), events }
  })

/** Each lane's view of each of a session's things of one type. */
export const textSightings = ({ events }: Timeline, type: string): ReadonlyArray<Sighting> => {
  const own = events.filter((event) => event.type === type)
  return [...groupBy(own, laneOf).values()].flatMap(sightingsOf)
}

/** The real things behind a session's events of one type, such as its prompts: each with all of its events. */
export const groupThings = (timeline: Timeline, type: string): ReadonlyArray<ReadonlyArray<Event>> =>
  mergeSightings(textSightings(timeline, type), timeline)

/** One event for one thing: its most reliable witness, completed by the others, with the pieces of its text joined. */
export const describeThing = (events: ReadonlyArray<Event>): Event => {
  const witnesses = latestRevisions(events).toSorted(byReliability)
  const main = witnesses[0] as Event
  const pieces = witnesses.filter((event) => event.merge?.part !== undefined && laneOf(event) === laneOf(main))
  const texts = new Map(pieces.sort(byPart).map(({ merge, text }) => [merge?.part, text]))
  const text = [...texts.values()].join("")
  const dated = events.find(({ timeInferred }) => !timeInferred)
  const { timeInferred, ...merged } = overlay(witnesses)
  return { ...merged, ...(dated ? { time: dated.time } : { timeInferred }), ...(text && { text }) }
}
