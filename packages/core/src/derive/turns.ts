// Few agents name their turns, and a route may miss an ending or report it twice, so endings cannot be counted off.
// An ending belongs to the turn that it names, or else to the work that its own route saw before it.
import type { Event } from "../event.ts"
import { compact } from "../observation.ts"
import { firstIndex, groupBy, largest, latestRevisions, type Timeline } from "./lanes.ts"
import { describeThing } from "./things.ts"

type Thing = ReadonlyArray<Event>

/** A turn that has ended. */
export interface EndedTurn {
  /** The prompt that began it. An agent that wakes up by itself has none. */
  readonly prompt: Thing | undefined
  /** The prompt, message or call with which it began, if any was seen. */
  readonly start: Thing | undefined
  /** Every report of its end. */
  readonly endings: Thing
  /** The report at whose place the turn is over. */
  readonly last: Event
}

/** A prompt, message or call of the main agent. */
export interface Step {
  readonly events: Thing
  readonly place: number
  /** Where a call's result was first seen. */
  readonly endPlace: number
  readonly isPrompt: boolean
  readonly sights: ReadonlySet<string>
}

/** An ending, with the number of the last step before it. */
export interface Report {
  readonly event: Event
  readonly step: number
  /** Tells apart the endings of turns of which nothing else was seen. */
  readonly repeat: number
}

/** A lane together with its echoes. */
export const sightOf = ({ via, merge }: Event): string => (merge?.channel ? `${via} ${merge.channel}` : via)

const toStep = (events: Thing, { placeOf }: Timeline): Step => {
  const first = events.find(({ timeInferred }) => !timeInferred) ?? (events[0] as Event)
  const isPrompt = first.type === "prompt.submitted"
  const result = events.find(({ type }) => type === "tool.finished") ?? first
  return { events, place: placeOf(first), endPlace: placeOf(result), isPrompt, sights: new Set(events.map(sightOf)) }
}

/** A session's steps in order, and the ways to find a prompt among them. -1 is the time before the first step. */
export const makeCourse = (things: ReadonlyArray<Thing>, timeline: Timeline) => {
  const steps = things
    .filter((events) => !events.some(({ subagent }) => subagent))
    .map((events) => toStep(events, timeline))
    .sort((a, b) => a.place - b.place)
  const placeOf = (step: number) => steps[step]?.place ?? -1
  const prompts = steps.flatMap(({ isPrompt }, step) => (isPrompt ? step : []))
  const named = groupBy(prompts, (step) => steps[step]?.events.find(({ turn }) => turn)?.turn)
  const lastBefore = (among: ReadonlyArray<number>, event: Event) =>
    among[firstIndex(among, (step) => placeOf(step) > timeline.placeOf(event)) - 1]
  const numbers = new Map<Event, number>()
  for (const [step, { events }] of steps.entries()) for (const event of events) numbers.set(event, step)
  const following = (step: number) => firstIndex(prompts, (prompt) => prompt > step)
  return {
    steps,
    placeOf,
    prompts,
    numbers,
    promptOf: (step: number) => prompts[following(step) - 1],
    promptAfter: (step: number) => prompts[following(step)],
    promptBefore: (event: Event) => lastBefore(prompts, event),
    promptNamedBy: (event: Event) => {
      const among = (event.turn && named.get(event.turn)) || []
      return lastBefore(among, event) ?? among[0]
    }
  }
}
type Course = ReturnType<typeof makeCourse>

const differ = (a: string | undefined, b: string | undefined): boolean => a !== undefined && b !== undefined && a !== b

/** An ending before which its route saw no new step. */
const withoutWork = (event: Event, before: Report | undefined, course: Course, { placeOf }: Timeline): Report => {
  const [key, keyBefore] = [event.merge?.key, before?.event.merge?.key]
  // An agent may note that a turn is over, and then give its result.
  if (before && key !== undefined && (keyBefore ?? key) === key) return { ...before, event }
  const [step, latest] = [before?.step ?? -1, course.promptBefore(event) ?? -1]
  const hasTwoIds = differ(key, keyBefore) || differ(event.turn, before?.event.turn)
  // Output that is read later has the time of reading, so only its order tells.
  const isLive = !before || course.placeOf(latest) > placeOf(before.event)
  const prompt = (isLive ? latest : hasTwoIds ? course.promptAfter(step) : undefined) ?? -1
  if (prompt > step && !course.steps[prompt]?.sights.has(sightOf(event))) return { event, step: prompt, repeat: 0 }
  const isAnother = hasTwoIds || (course.promptOf(step) === undefined && !event.continued)
  return { event, step, repeat: before ? before.repeat + Number(isAnother) : 0 }
}

/** A step that another route saw too has the surer place. */
export const isSure = (step: Step | undefined): boolean => step?.isPrompt || step?.sights.size !== 1

/** The endings that one route reported, and the steps with which it saw the agent take up work again unasked. */
export const follow = (events: Thing, course: Course, timeline: Timeline) => {
  const { steps, numbers, promptOf } = course
  const reports: Array<Report> = []
  const wakings: Array<number> = []
  /** Where a hook kept a turn going: from the step before one ending to the step before the next. */
  const bridges: Array<readonly [number, number]> = []
  const seen = new Set<number>()
  const keyed = new Map<string | undefined, Report>()
  /** For each report, the steps that its route had seen since the one before. */
  const works: Array<ReadonlyArray<number>> = []
  let work: Array<number> = []
  for (const event of events) {
    const number = numbers.get(event)
    if (number !== undefined && !seen.has(number)) work.push(number)
    if (number !== undefined) seen.add(number)
    if (event.type !== "turn.ended" || event.subagent) continue
    const [before, again] = [reports.at(-1), keyed.get(event.merge?.key)]
    works.push(again ? [] : work)
    if (again) {
      reports.push({ ...again, event })
      continue
    }
    const step = work.findLast((at) => isSure(steps[at])) ?? work.at(-1)
    const found = step === undefined ? withoutWork(event, before, course, timeline) : { event, step, repeat: 0 }
    const named = course.promptNamedBy(event) ?? work.findLast((at) => steps[at]?.isPrompt)
    const report = named === undefined || named === promptOf(found.step) ? found : { event, step: named, repeat: 0 }
    if (before && promptOf(before.step) === promptOf(report.step)) {
      if (event.continued) bridges.push([before.step, report.step])
      else if (work[0] !== undefined && report.step > before.step) wakings.push(work[0])
    }
    if (event.merge?.key !== undefined) keyed.set(event.merge.key, report)
    reports.push(report)
    work = []
  }
  return { reports, wakings, bridges, works, work }
}

/** The turns of the main agent that have ended, in order. `things` are the session's prompts, messages and calls. */
export const groupTurns = (timeline: Timeline, things: ReadonlyArray<Thing>): ReadonlyArray<EndedTurn> => {
  const { placeOf, events: all } = timeline
  if (!all.some(({ type }) => type === "turn.ended")) return []
  const course = makeCourse(things, timeline)
  const routes = [...groupBy(all, sightOf).values()].map((events) => follow(events, course, timeline))
  const bridges = routes.flatMap(({ bridges }) => bridges)
  const wakings = routes
    .flatMap(({ wakings }) => wakings)
    .filter((step) => !bridges.some(([from, to]) => from < step && step <= Math.max(to, from + 1)))
  const starts = [-1, ...new Set([...course.prompts, ...wakings])].sort((a, b) => a - b)
  const turnOf = ({ step }: Report) => firstIndex(starts, (start) => start > step) - 1
  const reports = routes.flatMap(({ reports }) => reports).sort((a, b) => placeOf(a.event) - placeOf(b.event))
  const hasDirect = reports.some(({ event }) => !event.merge?.echo)
  return [...groupBy(reports, (report) => `${turnOf(report)} ${report.repeat}`).values()]
    .filter((group) => !hasDirect || group.some(({ event }) => !event.merge?.echo))
    .map((group): EndedTurn => {
      const [turn, endings] = [turnOf(group[0] as Report), group.map(({ event }) => event)]
      const [start, next = course.steps.length] = [course.steps[starts[turn] ?? -1], starts[turn + 1]]
      // One route may report the end before another has reported the last words.
      const inTime = endings.filter((event) => placeOf(event) < (course.steps[next]?.place ?? Infinity))
      const work = group[0]?.repeat === 0 ? course.steps.slice(Math.max(0, starts[turn] ?? 0), next) : []
      const done = largest(work.map(({ endPlace }) => endPlace))
      const last = inTime.find((event) => placeOf(event) > done) ?? inTime.at(-1) ?? endings[0]
      const isPrompted = start?.isPrompt && group[0]?.repeat === 0
      return { prompt: isPrompted ? start.events : undefined, start: start?.events, endings, last: last as Event }
    })
    .sort((a, b) => placeOf(a.last) - placeOf(b.last))
}

/** The more specific an account of a turn's end, the later. */
const precedence: ReadonlyArray<string | undefined> = ["ok", "failed", "cancelled"]

/** A failure that hookline only suspects stands until a route says more. */
const isGuess = ({ status, synthetic, merge }: Event): boolean =>
  status === "failed" && synthetic === true && merge?.revision === 0

/** One event for a turn's end. Any route may be the only one to know that it went wrong. */
export const describeEnding = ({ endings, last }: EndedTurn): Event => {
  const reports = latestRevisions(endings).filter(({ status }) => status)
  const known = reports.every(isGuess) ? reports : reports.filter((report) => !isGuess(report))
  const status = precedence.findLast((one) => known.some((report) => report.status === one)) ?? known[0]?.status
  const agreeing = endings.filter((event) => (event.status ?? status) === status)
  const [all, best] = [describeThing(endings), describeThing(agreeing)]
  return compact({
    ...best,
    time: last.timeInferred ? all.time : last.time,
    timeInferred: all.timeInferred,
    timing: all.timing,
    synthetic: endings.every(({ synthetic }) => synthetic) || undefined,
    // What agents say of a stop only restates it.
    error: status === "cancelled" ? undefined : best.error
  })
}
