// A long session is settled up to a cut: what was derived before it stands, and only its witnesses and the tail after it are
// derived again. That gives what the whole would, as long as the tail finds no tie and the witnesses come out as they did.
import type { Event } from "../../event.ts"
import { isMainEnding, mostLaneSets } from "../lanes.ts"
import { isInDoubt } from "../session.ts"
import { type Item, partsOfShape, type Survey } from "./survey.ts"
import { namesOf, subjectOf, tiesOffered, tiesSought } from "./ties.ts"
import { keepsAccounts, type OpenAccount, openAccountOf } from "./usage.ts"
import { witnessesOf } from "./witnesses.ts"

/** What is known of the events before a cut, besides their witnesses and ties. It can be kept as JSON. */
export interface Settlement {
  readonly cut: string
  /** The id of the first event of the last prompt before it. */
  readonly prompt: string | undefined
  readonly shapes: ReadonlyArray<string>
  /** The routes that gave stand-ins. */
  readonly standIns: ReadonlyArray<string>
  readonly account: OpenAccount
}

const mostWitnesses = 1000

const firstTimeOf = ({ events }: Item): string => (events[0] as Event).time
const standInsOf = (events: ReadonlyArray<Event>) => events.flatMap(({ via, merge }) => (merge?.standIn ? via : []))

/** Only such times have the same order as text and as numbers. */
const isPlain = ({ time }: Event): boolean => time.length === 24

/**
 * Settles a session up to one of its cuts, if it can be. `before` is the last settlement, and `survey` has at least its
 * witnesses and its tail. The ties are those of the events between the two.
 */
export const settle = (
  survey: Survey,
  cut: string,
  before: Settlement | undefined,
  also: ReadonlyArray<Event>
):
  | { readonly settlement: Settlement; readonly witnesses: ReadonlySet<Event>; readonly ties: ReadonlyArray<string> }
  | undefined => {
  const { given, session } = survey
  const settled = session.timeline.events.filter(({ time }) => time < cut)
  const account = before?.account ?? openAccountOf(settled)
  const tail = given.filter(({ time }) => time >= cut)
  if (!account || !tail.every((event) => keepsAccounts(account, event))) return undefined
  if (!given.every(isPlain) || session.timeline.events.some(isInDoubt)) return undefined
  const items = survey.items.filter((item) => firstTimeOf(item) < cut)
  const witnesses = witnessesOf(survey, { settled, items, tail }, also)
  if (!witnesses || witnesses.events.size > mostWitnesses) return undefined
  const from = before?.cut ?? ""
  const offered = tiesOffered(
    survey,
    given.filter(({ time }) => time >= from && time < cut),
    items.filter((item) => firstTimeOf(item) >= from)
  )
  const gone = [...new Set(settled.flatMap(namesOf))].filter((name) => !witnesses.names.has(name))
  return {
    settlement: {
      cut,
      prompt: witnesses.prompt?.[0]?.id,
      shapes: [...new Set([...(before?.shapes ?? []), ...items.map(({ shape }) => shape)])],
      standIns: [...new Set([...(before?.standIns ?? []), ...standInsOf(settled)])],
      account
    },
    witnesses: witnesses.events,
    ties: [...offered, ...gone]
  }
}

/** Whether each turn ends on one side of a cut, and those that end after it began with its last prompt or later. */
const keepsTurns = ({ session: { turns, timeline, prompts } }: Survey, { cut, prompt }: Settlement): boolean => {
  const placeOf = (thing: ReadonlyArray<Event> = []) => {
    const first = thing.find(({ timeInferred }) => !timeInferred) ?? thing[0]
    return first ? timeline.placeOf(first) : -1
  }
  const current = placeOf(prompts.find(([first]) => first?.id === prompt))
  // An echo that counts for no turn here might join one that the witnesses lack.
  const counted = new Set(turns.flatMap(({ endings }) => endings))
  if (timeline.events.some((event) => event.time >= cut && isMainEnding(event) && !counted.has(event))) return false
  return turns.every(({ start, endings }) => {
    const early = endings.filter(({ time }) => time < cut).length
    return early === 0 ? placeOf(start) >= current : early === endings.length && (start?.[0]?.time ?? "") < cut
  })
}

/**
 * The ties that a tail seeks, from a survey of a settlement's witnesses and its tail. Nothing if it is plain without them that
 * the tail reaches back.
 */
export const soughtAfter = (survey: Survey, settlement: Settlement): ReadonlyArray<string> | undefined => {
  const { cut, shapes, standIns, account } = settlement
  const tail = survey.given.filter(({ time }) => time >= cut)
  const items = survey.items.filter(({ events }) => (events.at(-1) as Event).time >= cut)
  const ids = new Set<string | undefined>([undefined, ...tail.map(({ id }) => id)])
  const parts = new Set([...shapes, ...items.map(({ shape }) => shape)].flatMap((shape) => partsOfShape(shape).parts))
  const isApart =
    tail.every((event) => isPlain(event) && keepsAccounts(account, event) && ids.has(subjectOf(event))) &&
    items.every((item) => firstTimeOf(item) >= cut) &&
    (standIns.length === 0 || standInsOf(tail).every((via) => standIns.includes(via))) &&
    parts.size <= mostLaneSets &&
    !survey.session.timeline.events.some(isInDoubt) &&
    keepsTurns(survey, settlement)
  return isApart ? tiesSought(survey, tail, items, shapes) : undefined
}
