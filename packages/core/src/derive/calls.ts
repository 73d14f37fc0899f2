import { strength } from "../decision.ts"
import type { Event, Outcome, RecordedDecision, Tool } from "../event.ts"
import { compact } from "../observation.ts"
import {
  byReliability,
  firstIndex,
  groupBy,
  laneOf,
  latestRevisions,
  mergeSightings,
  overlay,
  type Timeline
} from "./lanes.ts"
import { callSightings } from "./pairing.ts"
import { longestMs } from "./plausible.ts"
import { questionsAbout } from "./questions.ts"
import type { EndedTurn } from "./turns.ts"

/** The events of one real call, and how it ended. */
export interface CallGroup {
  readonly id: string
  readonly events: ReadonlyArray<Event>
  /** The requests for permission that were about it. */
  readonly questions?: ReadonlyArray<Event> | undefined
  readonly outcome: Outcome
  /** Nothing has closed it yet, not even the end of its turn. */
  readonly open: boolean
}

/** One real call, as all routes together saw it. */
export interface Call {
  /** Its id in its session's conversation. `tool.id` is the vendor's. */
  readonly id: string
  readonly agent: string
  readonly session?: string | undefined
  /** The machine that sent it to a relay. */
  readonly machine?: string | undefined
  readonly subagent?: string | undefined
  readonly turn?: string | undefined
  readonly time: string
  readonly cwd?: string | undefined
  readonly model?: string | undefined
  readonly via: ReadonlyArray<string>
  readonly open?: true | undefined
  readonly tool: Tool & { readonly outcome: Outcome }
  readonly decision?: RecordedDecision | undefined
}

/** The more specific an account of a call's end, the later. */
const precedence: ReadonlyArray<string | undefined> = ["unknown", "ok", "failed", "cancelled", "denied"]

const best = (outcomes: ReadonlyArray<string | undefined>): Outcome =>
  (precedence.findLast((outcome) => outcomes.includes(outcome)) ?? "unknown") as Outcome

const isReported = ({ tool }: Event): boolean => tool?.outcome !== undefined && tool.outcome !== "unknown"

/** What was reported stands, except that a presumption or a decision may explain a failure. */
const outcomeOf = (events: ReadonlyArray<Event>, endings: ReadonlyArray<Event>): Outcome => {
  const results = latestRevisions(events.filter(({ type }) => type === "tool.finished"))
  // To an agent, a question that was withdrawn at a stop is a refusal. Only the editor knows that no one refused.
  const wasStopped = results.some(({ via, tool }) => via === "acp" && tool?.outcome === "cancelled")
  const reports = results.filter((result) => isReported(result) && !(wasStopped && result.tool?.outcome === "denied"))
  const reported = best(reports.map(({ tool }) => tool?.outcome))
  if (reported === "ok") return reported
  const reporting = new Set(reports.map(({ via }) => via))
  const hints = (results.length > 0 ? results : endings).filter(({ via }) => !reporting.has(via))
  const presumed = best(hints.map(({ merge }) => merge?.presumed))
  const told = (action: string) => events.some(({ decision }) => decision?.applied === action)
  const refused = told("deny") || (told("ask") && presumed === "failed" && reports.length === 0)
  return refused ? "denied" : best([reported, presumed])
}

/** Finds the event that ended the turn in which a call was made. */
const turnEnds = (timeline: Timeline): ((request: Event) => Event | undefined) => {
  const ends = timeline.events.filter(({ type }) => /^(turn|session|subagent)\.ended$/.test(type))
  const keyOf = (subagent: string | undefined, turn?: string) => JSON.stringify([subagent, turn])
  const bySubagent = groupBy(ends, ({ subagent }) => keyOf(subagent))
  const byTurn = groupBy(
    ends.filter(({ type, turn }) => type === "turn.ended" && turn),
    ({ subagent, turn }) => keyOf(subagent, turn)
  )
  const inOrder = (events: ReadonlyArray<Event | undefined>) =>
    events.filter((event) => event !== undefined).sort((a, b) => timeline.placeOf(a) - timeline.placeOf(b))
  return (request) => {
    const isLater = (end: Event) => timeline.placeOf(end) > timeline.placeOf(request)
    const nextIn = (lists: ReadonlyArray<ReadonlyArray<Event>>) =>
      inOrder(lists.map((list) => list[firstIndex(list, isLater)]))[0]
    // The main agent's ends cover its subagents' calls too.
    const owners = [undefined, request.subagent]
    const own = owners.map((owner) => byTurn.get(keyOf(owner, request.turn)) ?? [])
    return (
      nextIn(own) ??
      inOrder(own.map((list) => list.at(-1))).at(-1) ??
      nextIn(owners.map((owner) => bySubagent.get(keyOf(owner)) ?? []))
    )
  }
}

/** A stand-in gives way where another route saw, in the same turn, a call that the stand-in's route did not. */
const withoutReplaced = (calls: ReadonlyArray<ReadonlyArray<Event>>): ReadonlyArray<ReadonlyArray<Event>> => {
  const standInOf = (events: ReadonlyArray<Event>) => events.find(({ merge }) => merge?.standIn)
  const placeOf = ({ subagent, turn }: Event) => JSON.stringify([subagent, turn])
  if (!calls.some(standInOf)) return calls
  const routes = new Set(calls.flatMap((events) => standInOf(events)?.via ?? []))
  const unseen = calls.filter((events) => !events.some(({ via }) => routes.has(via)))
  const places = new Set(unseen.flatMap((events) => events.map(placeOf)))
  return calls.filter((events) => {
    const standIn = standInOf(events)
    return !standIn || events.some(({ via }) => via !== standIn.via) || !places.has(placeOf(standIn))
  })
}

/** The events of each real call in one session. */
export const mergeCalls = (timeline: Timeline): ReadonlyArray<ReadonlyArray<Event>> =>
  withoutReplaced(mergeSightings(callSightings(timeline), timeline))

/** Works out how each call ended. */
export const groupCalls = (
  timeline: Timeline,
  calls: ReadonlyArray<ReadonlyArray<Event>>,
  turns: ReadonlyArray<EndedTurn>
): ReadonlyArray<CallGroup> => {
  const { placeOf } = timeline
  const [endOf, asked] = [turnEnds(timeline), questionsAbout(calls, timeline)]
  /** Any report of its turn's end may be the one that says what became of an open call. */
  const endingsAfter = (request: Event): ReadonlyArray<Event> => {
    const turn = turns[firstIndex(turns, ({ last }) => placeOf(last) > placeOf(request))]
    return turn?.prompt?.some((prompt) => placeOf(prompt) < placeOf(request)) ? turn.endings : []
  }
  return calls.map((seen) => {
    const questions = asked.get(seen)?.filter(({ decision }) => !decision)
    const decisions = asked.get(seen)?.filter(({ decision }) => decision) ?? []
    const events = decisions.length > 0 ? [...seen, ...decisions].sort((a, b) => placeOf(a) - placeOf(b)) : seen
    const isClosed = events.some(({ type, decision }) => type === "tool.finished" || decision?.applied === "deny")
    const turnEnd = isClosed ? undefined : endOf(events[0] as Event)
    const outcome = outcomeOf(events, turnEnd ? [turnEnd, ...endingsAfter(events[0] as Event)] : [])
    return { id: timeline.idOf(events), events, questions, outcome, open: !isClosed && !turnEnd }
  })
}

const byWeight = (a: RecordedDecision, b: RecordedDecision): number =>
  strength(b.applied) - strength(a.applied) || strength(b.action) - strength(a.action)

/** Saved payloads that are read in one go arrive closer together than this. */
const shortestLiveMs = 10

/** Working on one file takes less, so the rest was a wait for approval. */
const longestFileMs = 30_000

/** From a call's request to its result, as one lane saw both. A wait for approval may be part of it. */
const timeTaken = (witnesses: ReadonlyArray<Event>): number | undefined => {
  const requests = new Map<string, Event>()
  for (const event of witnesses)
    if (event.type === "tool.requested" && !event.timeInferred && !requests.has(laneOf(event)))
      requests.set(laneOf(event), event)
  for (const result of witnesses) {
    if (result.type !== "tool.finished" || result.timeInferred) continue
    const request = requests.get(laneOf(result))
    const elapsed = Date.parse(result.time) - Date.parse(request?.time ?? "")
    if (elapsed > longestFileMs && /^(read|edit|delete)$/.test(request?.tool?.kind ?? "")) continue
    if (elapsed > longestMs) continue
    if (elapsed >= (result.time === result.receivedAt ? shortestLiveMs : 1)) return elapsed
  }
  return undefined
}

const witnessesOf = (events: ReadonlyArray<Event>): ReadonlyArray<Event> =>
  latestRevisions(events).toSorted(byReliability)

const first = <A>(from: ReadonlyArray<Event>, get: (event: Event) => A | undefined): A | undefined => {
  for (const event of from) {
    const value = get(event)
    if (value !== undefined) return value
  }
  return undefined
}

/** How long a call took, as its agent says or else as one lane saw it. */
export const durationOf = ({ events, outcome }: CallGroup): number | undefined => {
  const witnesses = witnessesOf(events)
  const said = (event: Event) => (event.type === "tool.finished" ? event.tool?.durationMs : undefined)
  return (
    first(witnesses.filter(isReported), said) ??
    first(witnesses, said) ??
    (outcome === "denied" ? undefined : timeTaken(witnesses))
  )
}

/** A rewrite is what ran; a request knows the input best; only a result knows the end. */
const inputsAmong = (witnesses: ReadonlyArray<Event>): ReadonlyArray<Event> => [
  ...witnesses.filter(({ decision }) => decision?.rewritten),
  ...witnesses.filter(({ type, merge }) => type === "tool.requested" && !merge?.echo),
  ...witnesses
]

/** A stream that is read later carries the time of reading, so the earliest is the closest to the truth. */
const timeOf = (events: ReadonlyArray<Event>, main: Event): string =>
  (events.find(({ timeInferred }) => !timeInferred) ?? main).time

/** When and where a call was made and of which tool, as `describeCall` says it, but far sooner. */
export const outlineOf = ({
  events
}: Pick<CallGroup, "events">): Pick<Call, "time" | "cwd"> & Readonly<Record<"name" | "kind", string | undefined>> => {
  const inputs = inputsAmong(witnessesOf(events))
  return {
    time: timeOf(events, inputs[0] as Event),
    cwd: first(inputs, ({ cwd }) => cwd),
    name: first(inputs, ({ tool }) => tool?.name),
    kind: first(inputs, ({ tool }) => tool?.kind)
  }
}

/** Puts together what a call's events say. Each field comes from the most reliable event that has it. */
export const describeCall = (group: CallGroup): Call => {
  const { id, events, outcome, open } = group
  const witnesses = witnessesOf(events)
  const results = witnesses.filter(({ type }) => type === "tool.finished")
  const inputs = inputsAmong(witnesses)
  const reports = results.filter(isReported)
  const endings = [...reports, ...results]
  const ending = <K extends keyof Tool>(key: K) => first(endings, ({ tool }) => tool?.[key])
  // Where a bad end was only presumed, the result's text is what says why.
  const wentWrong = outcome !== "ok" && outcome !== "unknown"
  const error = ending("error") ?? (wentWrong && reports.length === 0 ? ending("output") : undefined)
  const main = inputs[0] as Event
  return compact({
    id,
    agent: main.agent,
    session: main.session,
    machine: main.origin?.machine,
    subagent: first(inputs, ({ subagent }) => subagent),
    turn: first(inputs, ({ turn }) => turn),
    time: timeOf(events, main),
    cwd: first(inputs, ({ cwd }) => cwd),
    model: first(inputs, ({ model }) => model),
    via: [...new Set(witnesses.map(({ via }) => via))],
    open: open || undefined,
    tool: compact({
      ...(overlay(inputs.map(({ tool }) => tool)) as Tool),
      outcome,
      output: first(wentWrong ? reports : endings, ({ tool }) => tool?.output),
      error: outcome === "ok" ? undefined : error,
      exitCode: ending("exitCode"),
      durationMs: durationOf(group)
    }),
    decision: events.flatMap(({ decision }) => decision ?? []).sort(byWeight)[0]
  })
}
