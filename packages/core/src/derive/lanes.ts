// A lane is one line of sight on a session: a route, a channel, direct or echo. Within a lane each real thing is
// seen once, so counting once comes down to pairing what different lanes saw.
import { type Event, routes } from "../event.ts"
import { compact } from "../observation.ts"

/** Events in order of time, and their places in that order. */
export interface Timeline {
  readonly events: ReadonlyArray<Event>
  readonly placeOf: (event: Event) => number
  /** A thing's id is that of the first of its events to be given, so one that arrives later does not change it. */
  readonly idOf: (thing: ReadonlyArray<Event>) => string
}

/** Events at one instant keep the order in which they are given. */
export const toTimeline = (unordered: ReadonlyArray<Event>): Timeline => {
  const unique = new Map<string, Event>()
  for (const event of unordered) unique.set(event.id, event)
  const arrived = [...unique.values()]
  const timeAt = (arrival: number) => (arrived[arrival] as Event).time
  const arrivals = [...arrived.keys()].sort((a, b) => (timeAt(a) < timeAt(b) ? -1 : timeAt(a) > timeAt(b) ? 1 : 0))
  const events = arrivals.map((arrival) => arrived[arrival] as Event)
  const places = new Map<Event, number>()
  for (const event of events) places.set(event, places.size)
  const arrivalOf = ({ id }: Event) => arrivals[places.get(unique.get(id) as Event) ?? -1] ?? arrivals.length
  return {
    events,
    placeOf: (event) => places.get(event) ?? 0,
    idOf: (thing) => thing.reduce((first, event) => (arrivalOf(event) < arrivalOf(first) ? event : first)).id
  }
}

/** What one lane saw of one real thing. */
export interface Sighting {
  readonly events: Array<Event>
  readonly lane: string
  readonly via: string
  readonly echo: boolean
  /** The vendor's id. */
  readonly key: string | undefined
  /** More than one where a call was rewritten, or its paths have other spellings. */
  readonly fingerprints: Array<string>
  /** An echo is compared with direct reports of this sort, or with all if it is `other`, which may be anything. */
  readonly sort: string
}

/** Groups items by a key, keeping their order. */
export const groupBy = <A, K>(items: Iterable<A>, keyOf: (item: A) => K): Map<K, Array<A>> => {
  const groups = new Map<K, Array<A>>()
  for (const item of items) {
    const key = keyOf(item)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  }
  return groups
}

/** `Math.max` for a list of any length: spread as arguments, a long one overflows the stack. */
export const largest = (values: ReadonlyArray<number>): number =>
  values.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY)

/** Where a test starts to hold in a list whose end alone passes it, or the list's length. */
export const firstIndex = <A>(items: ReadonlyArray<A>, holds: (item: A) => boolean): number => {
  let [low, high] = [0, items.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (holds(items[middle] as A)) high = middle
    else low = middle + 1
  }
  return low
}

/** Made once, since a string that is built anew must be read through whenever it is compared or looked up. */
const plainLanes = new Map<string, string>(routes.map((via) => [via, `direct ${via} `]))

/** Names the lane in which an event was seen. */
export const laneOf = ({ via, merge }: Event): string =>
  (!merge?.echo && merge?.channel === undefined && plainLanes.get(via)) ||
  `${merge?.echo ? "echo" : "direct"} ${via} ${merge?.channel ?? ""}`

/** A sighting that starts with this event. */
export const sightingOf = (event: Event, key: string | undefined, sort: string): Sighting => ({
  events: [event],
  lane: laneOf(event),
  via: event.via,
  echo: event.merge?.echo === true,
  key,
  fingerprints: event.merge?.pathPrint
    ? [event.merge.pathPrint, event.merge.fingerprint ?? ""]
    : [event.merge?.fingerprint ?? ""],
  sort
})

/** What all lanes saw of one real thing. */
export type Thing = Array<Sighting>

/** One lane never sees a thing twice, and one route never gives it two ids. */
const canJoin = (a: Thing, b: Thing): boolean =>
  a.every((x) => b.every((y) => x.lane !== y.lane && !(x.via === y.via && x.key && y.key && x.key !== y.key)))

export const lanesOf = (thing: Thing): string =>
  thing
    .map(({ lane, key }) => (key ? `${lane}+` : lane))
    .sort()
    .join("\n")

export const fingerprintsOf = (thing: Thing): ReadonlyArray<string> => [
  ...new Set(thing.flatMap((one) => one.fingerprints))
]

/** Each set of lanes takes a pass over the session. Real ones have a handful, and with more only ids pair things. */
export const mostLaneSets = 200

/** Joins the nth thing with a fingerprint in one lane to the nth in each other lane. They come in order of time. */
const joinByFingerprint = (things: ReadonlyArray<Thing>): ReadonlyArray<Thing> => {
  if (things.every((thing) => thing.length === 1 && thing[0]?.lane === things[0]?.[0]?.lane)) return things
  const joined = new Set<Thing>()
  // Things that the same lanes saw cannot join each other, and the same candidates refuse them all.
  const groups = [...groupBy(things, lanesOf)].sort(([a], [b]) => (a < b ? -1 : 1))
  if (groups.length > mostLaneSets) return things
  for (const [, peers] of groups) {
    const candidates = things.filter((thing) => joined.has(thing)).reverse()
    const queues = groupBy(
      candidates.flatMap((thing) => fingerprintsOf(thing).map((fingerprint) => ({ thing, fingerprint }))),
      ({ fingerprint }) => fingerprint
    )
    const partnerBy = (fingerprint: string, thing: Thing): Thing | undefined => {
      const queue = queues.get(fingerprint) ?? []
      while (queue.length > 0 && !canJoin(queue.at(-1)?.thing ?? [], thing)) queue.pop()
      return queue.at(-1)?.thing
    }
    for (const thing of peers) {
      const partner = fingerprintsOf(thing)
        .map((fingerprint) => partnerBy(fingerprint, thing))
        .find(Boolean)
      if (partner) for (const sighting of thing) partner.push(sighting)
      else joined.add(thing)
    }
  }
  return [...joined]
}

/** Tells the echoes that a direct report may stand for, though nothing pairs the two. */
const restatedIn = (sightings: ReadonlyArray<Sighting>): ((sighting: Sighting) => boolean) => {
  const direct = sightings.filter(({ echo }) => !echo)
  if (direct.length === sightings.length) return () => false
  const sorts = new Set(direct.map(({ sort }) => sort))
  // ACP reports each call once, and a route that shares its ids would have been paired by them.
  const acpKeys = new Set(sightings.flatMap(({ via, key }) => (via === "acp" && key) || []))
  const alike = new Set(["acp", ...direct.flatMap(({ via, key }) => (key && acpKeys.has(key) ? via : []))])
  const hasRival = direct.some(({ via }) => !alike.has(via))
  return ({ echo, sort, via }) =>
    echo && (sort !== "other" ? sorts.has(sort) : via === "acp" ? hasRival : sorts.size > 0)
}

/** The sightings that the vendor's ids alone put together. */
export const joinByKey = (sightings: ReadonlyArray<Sighting>): ReadonlyArray<Thing> => [
  ...groupBy(sightings, (sighting) => sighting.key ?? sighting).values()
]

/** Puts together the sightings of each thing, also of one that only restates others. */
export const joinSightings = (sightings: ReadonlyArray<Sighting>, { placeOf }: Timeline): ReadonlyArray<Thing> =>
  joinByFingerprint(
    joinByKey(sightings.toSorted((a, b) => placeOf(a.events[0] as Event) - placeOf(b.events[0] as Event)))
  )

/** The real things behind some sightings, each with all of its events, in order of time. */
export const mergeSightings = (sightings: ReadonlyArray<Sighting>, timeline: Timeline): Array<Array<Event>> => {
  const byPlace = (a: Event, b: Event) => timeline.placeOf(a) - timeline.placeOf(b)
  const isRestated = restatedIn(sightings)
  return joinSightings(sightings, timeline)
    .filter((thing) => !thing.every(isRestated))
    .map((thing) =>
      (thing.length === 1 ? (thing[0] as Sighting).events : thing.flatMap(({ events }) => events)).toSorted(byPlace)
    )
    .sort((a, b) => byPlace(a[0] as Event, b[0] as Event))
}

/** Of the versions of one history record, only the latest. Events without a revision all stay. */
export const latestRevisions = (events: ReadonlyArray<Event>): ReadonlyArray<Event> => {
  if (events.every(({ merge }) => merge?.revision === undefined)) return events
  const latest = new Set(
    [...groupBy(events, ({ via, type }) => `${via} ${type}`).values()].flatMap((versions) => {
      const highest = largest(versions.map(({ merge }) => merge?.revision ?? 0))
      return versions.filter(({ merge }) => (merge?.revision ?? highest) === highest)
    })
  )
  return events.filter((event) => latest.has(event))
}

/** The fields of all, where the first that has one wins. */
export const overlay = <A>(values: ReadonlyArray<A>): A =>
  values.reduceRight((merged, value) => Object.assign(merged, value && compact(value)), {}) as A

const routeRank = ({ via }: Event): number => (routes as ReadonlyArray<string>).indexOf(via)

/** The best witness first: direct before echo, and an own time before a borrowed one. */
export const byReliability = (a: Event, b: Event): number =>
  Number(a.merge?.echo ?? false) - Number(b.merge?.echo ?? false) ||
  Number(a.timeInferred ?? false) - Number(b.timeInferred ?? false) ||
  routeRank(a) - routeRank(b) ||
  Number(a.merge?.channel !== undefined) - Number(b.merge?.channel !== undefined)

export const isMainEnding = ({ type, subagent }: Event): boolean => type === "turn.ended" && !subagent
