// Some facts hold for a whole session, such as whether echoes count. A witness is a settled thing that is derived again
// with the tail. It tells the tail such a fact, and where the tail changes one, it changes like all that it stands for.
import type { Event } from "../../event.ts"
import { firstIndex, isMainEnding, laneOf } from "../lanes.ts"
import { isWaiting } from "../pairing.ts"
import type { Item, Survey } from "./survey.ts"
import { namesOf } from "./ties.ts"
import { turnWitnesses } from "./turn-witnesses.ts"

/** The events to derive again, and the names of the turns and subagents for which they can speak. */
export interface Witnesses {
  readonly events: ReadonlySet<Event>
  readonly prompt: ReadonlyArray<Event> | undefined
  readonly names: ReadonlySet<string>
}

/** The first of each kind. */
const samples = <A>(values: ReadonlyArray<A>, kindOf: (value: A) => string | undefined): ReadonlyArray<A> => {
  const kinds = new Set<string | undefined>([undefined])
  return values.filter((value) => kinds.size < kinds.add(kindOf(value)).size)
}

/** Those that give a session's summary, and that say whether it has subagents and tokens. */
const summaryWitnesses = (settled: ReadonlyArray<Event>): ReadonlyArray<Event | undefined> => [
  settled[0],
  settled.at(-1),
  settled.find(({ timeInferred }) => !timeInferred),
  settled.findLast(({ timeInferred }) => !timeInferred),
  settled.find(({ cwd }) => cwd),
  settled.find(({ parentSession }) => parentSession),
  settled.findLast(({ title }) => title),
  settled.find(({ subagent }) => subagent),
  settled.findLast(isMainEnding),
  settled.findLast(({ type }) => type === "usage.reported"),
  settled.findLast(({ type, subagent }) => type === "session.ended" && !subagent),
  ...samples(settled, (event) => {
    const { type, usage } = event
    if (isMainEnding(event)) return laneOf(event)
    const hasTokens = usage && Boolean(usage.input || usage.output || usage.cacheRead || usage.cacheWrite)
    return usage && `${type} ${laneOf(event)} ${usage.scope} ${hasTokens}`
  })
]

/**
 * The witnesses for the events before a cut, which are in order of time. `also` adds those that the caller's own rows need.
 */
export const witnessesOf = (
  survey: Survey,
  { settled, items, tail }: Readonly<Record<"settled" | "tail", ReadonlyArray<Event>> & { items: ReadonlyArray<Item> }>,
  also: ReadonlyArray<Event>
): Witnesses | undefined => {
  const turns = turnWitnesses(survey, settled, items)
  if (!turns) return undefined
  const { placeOf } = survey.session.timeline
  const names = new Set([...tail, ...(turns.prompt ?? [])].flatMap(namesOf))
  const goesOn = (event: Event) => namesOf(event).filter((name) => names.has(name))
  const isOfGone = ({ subagent }: Event) => subagent !== undefined && !names.has(`subagent ${subagent}`)
  const placeOfCall = (event: Event) =>
    isOfGone(event) || goesOn(event).length < namesOf(event).length ? "" : `at ${goesOn(event)}`
  const bounds = settled.filter(
    (event) => /\.ended$|^prompt\./.test(event.type) && !isOfGone(event) && goesOn(event).length > 0
  )
  const single = [...turns.events, ...bounds, ...summaryWitnesses(settled), ...also].filter((one) => one !== undefined)
  const marks = single
    .flatMap((event) => (/\.ended$|^prompt\./.test(event.type) ? placeOf(event) : []))
    .sort((a, b) => a - b)
  const calls = items.filter(({ family }) => family === "call")
  const chosen = [
    // For echoes.
    ...samples(items, ({ shape, parts }) => `${shape} ${parts.flat().map(({ lane, sort }) => lane + sort)}`),
    // For stand-ins.
    ...samples(calls, ({ shape, seen, isCounted }) => {
      const standIn = seen.find(({ merge }) => merge?.standIn)
      return `${shape} ${isCounted} ${standIn?.via} ${[...new Set(seen.map(placeOfCall))]}`
    }),
    // A call without a result ends with its turn, like all that are alike between the same two endings.
    ...samples(calls, ({ call, seen }) => {
      if (!call || !isWaiting(call)) return undefined
      const first = call.events[0] as Event
      const told = new Set(call.events.map(({ decision }) => decision?.applied))
      const after = firstIndex(marks, (place) => place > placeOf(first))
      return `${after} ${call.open} ${call.outcome} ${[...told]} ${isOfGone(first)} ${goesOn(first)} ${seen.length}`
    })
  ]
  const events = new Set([...single, ...chosen.flatMap((item) => item.events)])
  for (const item of items)
    if (item.events.some((event) => events.has(event))) for (const event of item.events) events.add(event)
  return turns.areEnough(events) ? { events, prompt: turns.prompt, names } : undefined
}
