import type { Event } from "../event.ts"
import { firstIndex, groupBy, isMainEnding, laneOf, type Sighting, sightingOf, type Timeline } from "./lanes.ts"

const start = (event: Event): Sighting => sightingOf(event, event.tool?.id, event.tool?.kind ?? "other")

/** A call has one for each time that it was rewritten. */
const mostFingerprints = 16

const join = (sighting: Sighting, event: Event): void => {
  sighting.events.push(event)
  const fingerprint = event.merge?.fingerprint
  const known = sighting.fingerprints
  if (fingerprint && known.length < mostFingerprints && !known.includes(fingerprint)) known.push(fingerprint)
}

/** A result that names no call. */
export const isLoose = ({ type, tool }: Event): boolean => type === "tool.finished" && tool?.id === undefined

export const isWaiting = ({ events }: { readonly events: ReadonlyArray<Event> }): boolean =>
  !events.some(({ type, decision }) => type === "tool.finished" || decision?.applied === "deny")

/**
 * Gives each result to a request with its fingerprint: first in, first out within a turn. Clocks tie and deliveries
 * overtake each other, so a result that finds none in its turn takes any that is left.
 */
const pairResults = (
  requests: ReadonlyArray<Sighting>,
  results: ReadonlyArray<Event>,
  turnOf: (event: Event) => number
): ReadonlyArray<Event> => {
  const pair = (unpaired: ReadonlyArray<Event>, scopeOf: (event: Event) => number): ReadonlyArray<Event> => {
    if (unpaired.length === 0) return unpaired
    const entries = requests.filter(isWaiting).flatMap((request) => {
      const scope = scopeOf(request.events[0] as Event)
      return request.fingerprints.map((fingerprint) => ({ request, key: `${scope} ${fingerprint}` }))
    })
    const queues = groupBy(entries.reverse(), ({ key }) => key)
    return unpaired.filter((result) => {
      const queue = queues.get(`${scopeOf(result)} ${result.merge?.fingerprint ?? ""}`) ?? []
      let request = queue.pop()?.request
      while (request && !isWaiting(request)) request = queue.pop()?.request
      if (request) join(request, result)
      return !request
    })
  }
  return pair(pair(results, turnOf), () => 0)
}

const laneSightings = (
  events: ReadonlyArray<Event>,
  decisions: ReadonlyMap<string | undefined, ReadonlyArray<Event>>,
  turnOf: (event: Event) => number
): ReadonlyArray<Sighting> => {
  const sightings = new Map<string | Event, Sighting>()
  for (const event of events.filter((event) => !isLoose(event))) {
    const key = event.tool?.id ?? event
    const sighting = sightings.get(key) ?? start(event)
    if (sightings.has(key)) join(sighting, event)
    sightings.set(key, sighting)
    for (const decision of decisions.get(event.id) ?? []) join(sighting, decision)
  }
  const requests = [...sightings.values()]
  return [...requests, ...pairResults(requests, events.filter(isLoose), turnOf).map(start)]
}

/** Each lane's view of each call: its request, the decisions about that, and its result. */
export const callSightings = ({ events, placeOf }: Timeline): ReadonlyArray<Sighting> => {
  const endings = events.filter(isMainEnding)
  const turnOf = (event: Event) => firstIndex(endings, (ending) => placeOf(ending) > placeOf(event))
  const decisions = groupBy(
    events.filter(({ type }) => type === "decision.made"),
    ({ decision }) => decision?.request
  )
  const calls = events.filter(({ type, tool }) => tool && (type === "tool.requested" || type === "tool.finished"))
  return [...groupBy(calls, laneOf).values()].flatMap((lane) => laneSightings(lane, decisions, turnOf))
}
