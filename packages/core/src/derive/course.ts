// What a session is doing now, and the moments at which a person would want to hear of it. It is read from the latest
// events in the order of their arrival, so that a later event never changes an earlier moment.
import type { Event } from "../event.ts"
import { laneOf } from "./lanes.ts"

/** What a session can be doing, from the most pressing to the least. */
export const states = ["waiting", "working", "idle", "ended"] as const
/** One of the {@link states}. */
export type State = (typeof states)[number]

/** The names of the tools that put a question or a plan to the user, as a pattern that `grep -Ei` takes too. */
export const questionTools =
  "ask_?(user|followup)?_?questions?|ask_?user|question|request_?user_?input|exit_?plan_?mode"

/** Whether a call of a tool waits for the user. */
export const isQuestionTool = (name: string): boolean => new RegExp(`^(${questionTools})$`, "i").test(name)

/** Something that happened once, with the first event that told of it. */
export interface Moment {
  readonly kind: "waiting" | "finished" | "denied"
  readonly event: Event
  /** The request of the call that it is about, or the last words of the turn. */
  readonly about: Event | undefined
}

/** Where a session stands after some events. */
export interface Course {
  readonly state: State
  /** When it came into that state. Absent if no event told of any. */
  readonly since: string | undefined
  /** A call has begun and not ended. */
  readonly isInCall: boolean
  /** A wait is among them only while it lasts. */
  readonly moments: ReadonlyArray<Moment>
}

interface Question extends Moment {
  /** The ways in which it has been reported. A second report in one way is another question. */
  readonly ways: Set<string>
}

/** Calls that are made together are announced within this time. A later one shows that the model has gone on. */
const togetherMs = 2000

const isSameCall = (a: Event, b: Event): boolean =>
  a.tool?.id && b.tool?.id && a.via === b.via
    ? a.tool.id === b.tool.id
    : a.merge?.fingerprint === b.merge?.fingerprint || (a.tool?.id !== undefined && a.tool.id === b.tool?.id)

/** Some agents do not say which call they ask about. */
const mayConcern = ({ event }: Question, other: Event): boolean =>
  event.tool && other.tool ? isSameCall(event, other) : event.subagent === other.subagent

const withoutFirst = <A>(items: ReadonlyArray<A>, test: (item: A) => boolean): ReadonlyArray<A> => {
  const index = items.findIndex(test)
  return index < 0 ? items : items.toSpliced(index, 1)
}

/** Says whether a report is the first of its thing, where every lane reports each thing once. */
const makeFirstReport = (): ((event: Event) => boolean) => {
  const counts = new Map<string, Map<string, number>>()
  return (event) => {
    const key = event.merge?.fingerprint ?? ""
    const lanes = counts.get(key) ?? new Map<string, number>()
    const [most, own] = [Math.max(0, ...lanes.values()), (lanes.get(laneOf(event)) ?? 0) + 1]
    counts.set(key, lanes.set(laneOf(event), own))
    return own > most
  }
}

/** Follows one session's events. They may start anywhere, but tell most if they start between turns. */
export const courseOf = (events: ReadonlyArray<Event>): Course => {
  const [moments, subagents, isFirstDenial] = [[] as Array<Moment>, new Set<string>(), makeFirstReport()]
  const judged = new Map(events.flatMap((event) => (event.decision?.request ? [[event.decision.request, event]] : [])))
  const byId = new Map(events.map((event) => [event.id, event]))
  let [questions, calls]: [ReadonlyArray<Question>, ReadonlyArray<Event>] = [[], []]
  let [isBusy, hasWorked, hasEnded] = [false, false, false]
  let [state, since, lastWords]: [State, string | undefined, Event | undefined] = ["idle", undefined, undefined]

  const ask = (event: Event) => {
    const way = `${event.type} ${laneOf(event)}`
    const known = questions.find((question) => !question.ways.has(way) && mayConcern(question, event))
    const about = event.tool ? event : calls.findLast(({ subagent }) => subagent === event.subagent)
    if (known) known.ways.add(way)
    else questions = [...questions, { kind: "waiting", event, about, ways: new Set([way]) }]
  }
  const closeCall = (event: Event) => {
    calls = calls.filter((call) => !isSameCall(call, event))
    questions = withoutFirst(questions, (question) => mayConcern(question, event))
  }
  const closeAll = (subagent: string | undefined) => {
    calls = calls.filter((call) => call.subagent !== subagent)
    questions = questions.filter(({ event }) => event.subagent !== subagent)
  }
  const begin = ({ subagent }: Event) => {
    hasEnded = false
    if (subagent) subagents.add(subagent)
    else isBusy = hasWorked = true
  }
  const stopAll = () => {
    for (const subagent of [undefined, ...subagents]) closeAll(subagent)
    subagents.clear()
    isBusy = false
  }

  const onCall = (event: Event) => {
    begin(event)
    const isPassed = ({ event: asked }: Question) =>
      asked.subagent === event.subagent && Date.parse(event.time) - Date.parse(asked.time) > togetherMs
    if (!event.merge?.echo) questions = questions.filter((question) => !isPassed(question))
    calls = [...calls, event]
    if (isQuestionTool(event.tool?.name ?? "")) ask(event)
  }
  const onDecision = (event: Event) => {
    const { applied, request = "" } = event.decision ?? {}
    const about = byId.get(request)
    if (applied === "ask") ask(event)
    if (applied === "allow" && about?.type === "permission.requested")
      questions = withoutFirst(questions, (question) => mayConcern(question, event))
    if (applied !== "deny") return
    if (isFirstDenial(event)) moments.push({ kind: "denied", event, about })
    if (event.tool) closeCall(event)
    else if (about?.type === "prompt.submitted") isBusy = hasWorked = false
  }
  const onEnding = (event: Event) => {
    if (judged.get(event.id)?.decision?.keepWorking) return begin(event)
    // Whoever stopped a turn knows that it is over.
    if (hasWorked && event.status !== "cancelled") moments.push({ kind: "finished", event, about: lastWords })
    if (event.status === "cancelled") stopAll()
    closeAll(undefined)
    isBusy = hasWorked = false
    lastWords = undefined
  }

  for (const event of events) {
    const { type, subagent } = event
    if (type === "tool.requested") onCall(event)
    else if (type === "tool.finished") closeCall(event)
    else if (type === "permission.requested") ask(event)
    else if (type === "decision.made") onDecision(event)
    else if (subagent) {
      if (type === "subagent.ended" || type === "turn.ended") {
        closeAll(subagent)
        subagents.delete(subagent)
      }
    } else if (type === "prompt.submitted") {
      questions = questions.filter(({ event: asked }) => asked.subagent)
      begin(event)
    } else if (type === "turn.ended") onEnding(event)
    else if (type === "message") lastWords = event
    // An agent that wakes up by itself gets one in place of a prompt.
    else if (type === "notification") hasWorked = true
    else if (type === "session.started") hasEnded = false
    else if (type === "session.ended") {
      stopAll()
      hasEnded = true
    }
    const isActive = isBusy || subagents.size > 0
    const now = hasEnded ? "ended" : questions.length > 0 ? "waiting" : isActive ? "working" : "idle"
    if (now !== state || (since === undefined && type !== "other")) [state, since] = [now, event.time]
  }
  const waits = questions.map(({ ways: _, ...moment }) => moment)
  return { state, since, isInCall: calls.length > 0, moments: [...moments, ...waits] }
}
