// A tie is a reason why a later event could belong with an earlier one. Settled events offer theirs, and the tail seeks
// them. One that is found in vain only costs time, so each rule here errs on that side.
import type { Event } from "../../event.ts"
import { fingerprintsOf, lanesOf, type Sighting } from "../lanes.ts"
import { isLoose, isWaiting } from "../pairing.ts"
import { isQuestion } from "../questions.ts"
import { isInDoubt } from "../session.ts"
import { type Item, partsOfShape, type Survey } from "./survey.ts"

/** The vendor's ids that put an event together with others. */
export const keysOf = ({ type, via, tool, merge, usage }: Event): ReadonlyArray<string> => {
  const keys: Array<string> = []
  if (tool?.id !== undefined) keys.push(`call ${tool.id}`)
  if (merge?.key !== undefined && type !== "thought") keys.push(`${type} ${merge.key}`)
  if (merge?.original && via === "history") keys.push(`record ${merge.original}`)
  if (usage?.key !== undefined && usage.scope !== "session") keys.push(`usage ${usage.key}`)
  return keys
}

/** The id of the event that an event is about. */
export const subjectOf = (event: Event): string | undefined =>
  isInDoubt(event) ? event.merge?.key : event.type === "decision.made" ? event.decision?.request : undefined

/** Its turn and its subagent. Unlike a key, such a name may go on across a cut. */
export const namesOf = ({ turn, subagent }: Event): ReadonlyArray<string> => [
  ...(turn === undefined ? [] : [`turn ${turn}`]),
  ...(subagent === undefined ? [] : [`subagent ${subagent}`])
]

/** A request or a result that found no partner in its own stretch. A result gives the ties that a request seeks. */
const unpaired = (sighting: Sighting, { stretchOf }: Survey, ofRequest: string, ofResult: string): Array<string> => {
  const { events, lane, fingerprints } = sighting
  const [first, result] = [events[0] as Event, events.find(isLoose)]
  if (!result && !isWaiting(sighting)) return []
  const isPaired = result !== undefined && result !== first && stretchOf(result) === stretchOf(first)
  const tiesOf = (kind: string, event: Event) =>
    fingerprints.flatMap((fingerprint) => {
      const tie = `${kind} ${lane} ${fingerprint}`
      return isPaired ? [`${tie} ${stretchOf(event)}`] : [`${tie} ${stretchOf(event)}`, tie]
    })
  return [...(result === first ? [] : tiesOf(ofRequest, first)), ...(result ? tiesOf(ofResult, result) : [])]
}

const isUnpaired = ({ events }: Sighting, { stretchOf }: Survey): boolean => {
  const result = events.find(isLoose)
  return !result || result === events[0] || stretchOf(result) !== stretchOf(events[0] as Event)
}

const isRunning = ({ seen }: Item): boolean => !seen.some(({ type }) => type === "tool.finished")

/** What some settled events and their items leave open to later ones. */
export const tiesOffered = (
  survey: Survey,
  events: ReadonlyArray<Event>,
  items: ReadonlyArray<Item>
): Array<string> => {
  const ties: Array<string> = []
  const placed = new Set(items.flatMap((item) => item.events))
  for (const event of events) {
    ties.push(...keysOf(event))
    if (placed.has(event)) continue
    const subject = subjectOf(event)
    if (subject !== undefined) ties.push(`event ${subject}`)
    if (isQuestion(event)) ties.push(`question ${event.merge?.fingerprint}`)
  }
  for (const item of items) {
    const sightings = item.parts.flat()
    for (const fingerprint of fingerprintsOf(sightings)) {
      ties.push(`${item.shape} ${fingerprint}`)
      if (item.family === "call" && isRunning(item)) ties.push(`running ${fingerprint}`)
    }
    for (const sighting of item.family === "call" ? sightings : [])
      if (isUnpaired(sighting, survey)) ties.push(...unpaired(sighting, survey, "request", "result"))
  }
  return ties
}

const lanesIn = (part: string): ReadonlyArray<string> => part.split("\n").map((lane) => lane.replace(/\+$/, ""))

/** The settled shapes that a part could join or disturb. One with a part like it has had its turn, since that came first. */
const rivalsOf = (family: string, part: string, shapes: ReadonlyArray<string>): ReadonlyArray<string> =>
  shapes.filter((shape) => {
    const [other, lanes] = [partsOfShape(shape), lanesIn(part)]
    const isApart = (one: string) => !lanesIn(one).some((lane) => lanes.includes(lane))
    return other.family === family && !other.parts.includes(part) && other.parts.some(isApart)
  })

/** A question without an id may be about any earlier call that is alike. Only a decision about it changes a call. */
const soughtByQuestions = (tail: ReadonlyArray<Event>, items: ReadonlyArray<Item>, shapes: ReadonlyArray<string>) => {
  const [questions, subjects] = [tail.filter(isQuestion), new Set(tail.map(subjectOf))]
  if (!questions.some(({ id }) => subjects.has(id))) return []
  const calls = new Map(items.flatMap((item) => item.call?.questions?.map((one) => [one, item] as const) ?? []))
  return questions.flatMap((question) => {
    const [{ tool, merge }, call] = [question, calls.get(question)]
    if (tool?.id && call?.seen.some((event) => event.tool?.id === tool.id)) return []
    const follows = call !== undefined && call.events.indexOf(question) > call.events.indexOf(call.seen[0] as Event)
    return ["running", ...(follows ? [] : shapes)].map((kind) => `${kind} ${merge?.fingerprint}`)
  })
}

/** The ties by which the events after a cut, and their items, could reach settled things of some shapes. */
export const tiesSought = (
  survey: Survey,
  tail: ReadonlyArray<Event>,
  items: ReadonlyArray<Item>,
  shapes: ReadonlyArray<string>
): Array<string> => {
  const ties = tail.flatMap((event) => [...keysOf(event), ...namesOf(event), `event ${event.id}`])
  const rivals = new Map<string, ReadonlyArray<string>>()
  for (const { family, parts } of items)
    for (const part of parts) {
      const name = `${family}\t${lanesOf(part)}`
      if (!rivals.has(name)) rivals.set(name, rivalsOf(family, lanesOf(part), shapes))
      for (const kind of [...(rivals.get(name) ?? []), ...(family === "call" ? ["question"] : [])])
        ties.push(...fingerprintsOf(part).map((fingerprint) => `${kind} ${fingerprint}`))
      for (const sighting of family === "call" ? part : [])
        ties.push(...unpaired(sighting, survey, "result", "request"))
    }
  return [...ties, ...soughtByQuestions(tail, items, shapes)]
}
