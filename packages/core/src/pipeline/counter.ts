// The state of `countOnce`: the events that wait for the rest of their session, and the calls that have not ended.
import * as Effect from "effect/Effect"
import type { ConversationEvent } from "../derive/conversation.ts"
import { byClaim, countFresh, settledLength } from "../derive/fresh.ts"
import type { Event } from "../event.ts"
import { hashText } from "../hash.ts"
import { compact } from "../observation.ts"
import type { Archive } from "./archive.ts"
import { type CountedReader, sessionKeyOf } from "./counting.ts"
import type { Parcel, Receipt } from "./receipts.ts"

type Parcels = ReadonlyArray<Parcel<ConversationEvent>>

/** Takes events, and gives each thing once. */
export interface Counter {
  /** Gives the sessions that have been left behind. */
  readonly take: (parcel: Parcel<Event>) => Effect.Effect<Parcels>
  readonly isWaiting: () => boolean
  /** Gives what can be given while more may come. */
  readonly pause: Effect.Effect<Parcels>
  /** Gives all that is left. */
  readonly finish: Effect.Effect<Parcels>
}

interface Waiting {
  readonly agent: string
  readonly events: Array<Event>
  readonly receipts: Map<Event, ReadonlyArray<Receipt>>
  /** How many events its agent had had at its latest. */
  seenAt: number
}

/** A session is left behind once its agent has had this many events of others. */
const patience = 1000

/** A call that has been open for this long is taken to have no end, even where reading will go on. */
const longestCallMs = 24 * 60 * 60 * 1000

const nameOf = ({ type, entryId }: ConversationEvent): string => `${type} ${entryId}`

const unknownEnd = ({ raw: _, ...request }: ConversationEvent & Event<"tool.requested">): ConversationEvent => ({
  ...request,
  id: hashText(`${request.id}\ntool.finished`),
  type: "tool.finished",
  synthetic: true,
  tool: { ...request.tool, outcome: "unknown" }
})

export const makeCounter = (archive: Archive, readers: ReadonlyArray<CountedReader>): Counter => {
  const waiting = new Map<string, Waiting>()
  const seen = new Map<string, number>()
  const openCalls = new Map<string, ConversationEvent & Event<"tool.requested">>()
  const loose: Array<Receipt> = []
  let taken = 0
  const readersOf = (agent: string) => readers.filter((reader) => reader.agent === agent)
  const handedFor = (agent: string) => readersOf(agent).find(({ handed }) => handed)?.handed

  /** The archive has no content, so a call's end takes its input from the request that was kept. */
  const followCall = (event: ConversationEvent): ConversationEvent => {
    if (event.type === "tool.requested") openCalls.set(event.entryId, event)
    const request = openCalls.get(event.entryId)
    if (event.type !== "tool.finished" || !request) return event
    openCalls.delete(event.entryId)
    return { ...event, tool: compact({ ...event.tool, ...request.tool }) as typeof event.tool }
  }

  /** With a checkpoint, each event is noted on its own until the last one covers them all. */
  const parcelsOf = (agent: string, events: ReadonlyArray<ConversationEvent>, covers?: ReadonlyArray<Receipt>) => {
    const handed = handedFor(agent)
    if (!handed) return [{ items: events, receipts: covers ?? [] }]
    const parcels = events
      .filter((event) => !handed.has(nameOf(event)))
      .map((event) => ({ items: [event], receipts: [() => handed.add(nameOf(event))] }))
    if (!covers) return parcels
    const { items = [], receipts = [] } = parcels.pop() ?? {}
    const forget = events.map((event) => () => handed.delete(nameOf(event)))
    return [...parcels, { items, receipts: [...receipts, ...covers, ...forget] }]
  }

  const count = (agent: string, fresh: ReadonlyArray<Event>): ReadonlyArray<ConversationEvent> => {
    const [own, { earlier, sharers }] = [readersOf(agent), archive.pastOf(fresh)]
    // What other sessions hold has been given with them, unless they are left out. Then it is the original's.
    const isAlone = own.length > 0 && own.every(({ session }) => session)
    const isOriginal = (theirs: ReadonlyArray<Event>) => {
      const order = byClaim(theirs, [...earlier, ...fresh])
      return order === 0 ? own.some(({ isReadEarlier }) => isReadEarlier(theirs[0]?.session)) : order < 0
    }
    const holders = isAlone ? sharers.filter(isOriginal) : sharers
    return countFresh(fresh, { earlier, sharers: holders }, own.map(({ since }) => since).sort()[0])
  }

  const settle = ([key, session]: readonly [string, Waiting], isLast: boolean): Effect.Effect<Parcels> =>
    Effect.gen(function* () {
      const { agent, events, receipts } = session
      const fresh = events.splice(0, isLast ? events.length : settledLength(events))
      if (events.length === 0) waiting.delete(key)
      if (fresh.length === 0) return []
      for (const { recall } of readersOf(agent)) archive.add(yield* recall(fresh))
      const counted = count(agent, fresh)
      archive.add(fresh)
      const covers = fresh.flatMap((event) => receipts.get(event) ?? [])
      for (const event of fresh) receipts.delete(event)
      return parcelsOf(agent, counted.map(followCall), covers)
    })

  const settleAll = (isDue: (session: Waiting) => boolean, isLast = false): Effect.Effect<Parcels> =>
    Effect.suspend(() =>
      Effect.forEach(
        [...waiting].filter(([, session]) => isDue(session)).sort(([, a], [, b]) => byClaim(a.events, b.events)),
        (entry) => settle(entry, isLast)
      )
    ).pipe(Effect.map((parcels) => parcels.flat()))

  const add = (event: Event): Waiting => {
    const { agent } = event
    const key = sessionKeyOf(event)
    const session: Waiting = waiting.get(key) ?? { agent, events: [], receipts: new Map(), seenAt: 0 }
    session.seenAt = (seen.get(agent) ?? 0) + 1
    session.events.push(event)
    seen.set(agent, session.seenAt)
    waiting.set(key, session)
    return session
  }

  const unendedCalls = (): Parcels =>
    [...openCalls.values()]
      .filter(({ agent, time }) => !handedFor(agent) || Date.now() - Date.parse(time) > longestCallMs)
      .flatMap((request) => parcelsOf(request.agent, [unknownEnd(request)]))

  return {
    take: ({ items, receipts }) => {
      const [last, session] = [items.at(-1), items.map(add).at(-1)]
      if (!last || !session) for (const receipt of receipts) loose.push(receipt)
      else if (receipts.length > 0) session.receipts.set(last, [...(session.receipts.get(last) ?? []), ...receipts])
      taken += items.length
      if (taken < patience / 4) return Effect.succeed([])
      taken = 0
      return settleAll(({ agent, seenAt }) => (seen.get(agent) ?? 0) - seenAt >= patience)
    },
    isWaiting: () => [...waiting.values()].some(({ events }) => settledLength(events) > 0),
    pause: settleAll(({ agent }) => !readersOf(agent).some(({ isBusy }) => isBusy())),
    finish: Effect.map(
      settleAll(() => true, true),
      (parcels) => [...parcels, ...unendedCalls(), { items: [], receipts: loose }]
    )
  }
}
