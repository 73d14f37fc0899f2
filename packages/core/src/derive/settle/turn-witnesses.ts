// An ending finds its turn by a few of the steps before it. Those few stand for all, from the last prompt on.
import type { Event } from "../../event.ts"
import { groupBy, type Timeline } from "../lanes.ts"
import { follow, isSure, makeCourse, type Report, sightOf } from "../turns.ts"
import type { Item, Survey } from "./survey.ts"

/** What the turns after a cut depend on. */
export interface TurnWitnesses {
  /** The last prompt of the main agent. */
  readonly prompt: ReadonlyArray<Event> | undefined
  readonly events: ReadonlyArray<Event>
  /** Whether the endings that a later one could follow find the same steps among some witnesses as among all events. */
  readonly areEnough: (witnesses: ReadonlySet<Event>) => boolean
}

const courseOf = (items: ReadonlyArray<Item>, timeline: Timeline) =>
  makeCourse(
    items.flatMap(({ isCounted, seen }) => (isCounted ? [seen] : [])),
    timeline
  )

/** Nothing where a route is still catching up on an earlier turn. `settled` is in order of time. */
export const turnWitnesses = (
  { session: { timeline, turns } }: Survey,
  settled: ReadonlyArray<Event>,
  items: ReadonlyArray<Item>
): TurnWitnesses | undefined => {
  const course = courseOf(items, timeline)
  const { steps, promptOf, numbers } = course
  const current = course.prompts.at(-1) ?? -1
  const since = steps[current]?.events[0]?.time ?? ""
  const kept = new Set([current])
  const endings: Array<Event> = []
  const bearing = new Map<Event, Report>()
  // A hook that keeps a turn going spans the very next step too.
  const keep = (step: number | undefined) => {
    if (step !== undefined) for (const one of [step, step + 1, promptOf(step) ?? -1]) kept.add(one)
  }
  const keepWork = (work: ReadonlyArray<number>) => {
    const [sure, prompt] = [work.findLast((at) => isSure(steps[at])), work.findLast((at) => steps[at]?.isPrompt)]
    for (const step of [work[0], sure, prompt, work.at(-1)]) keep(step)
  }
  for (const events of groupBy(settled, sightOf).values()) {
    const { reports, works, work } = follow(events, course, timeline)
    if ((reports.at(-1)?.step ?? -1) >= current && (work[0] ?? current) < current) return undefined
    const first = reports.findIndex(({ event, step }) => step >= current || event.time >= since)
    const previous = Math.max(0, (first < 0 ? reports.length : first) - 1)
    for (const report of reports.slice(previous)) bearing.set(report.event, report)
    // An ending without work follows the one before it, unless it has found a later prompt.
    const standsAlone = ({ step }: Report, index: number) =>
      index === 0 ||
      works[index]?.length !== 0 ||
      course.placeOf(step) > timeline.placeOf((reports[index - 1] as Report).event)
    const from = Math.max(0, reports.slice(0, previous + 1).findLastIndex(standsAlone))
    const keys = new Set(reports.slice(from).flatMap(({ event }) => event.merge?.key ?? []))
    for (const [index, { event, step }] of reports.entries()) {
      if (index < from && !(event.merge?.key !== undefined && keys.has(event.merge.key))) continue
      endings.push(event)
      keep(step)
      keepWork(works[index] ?? [])
    }
    keepWork(work)
  }
  // The last result before an ending decides which report of it is the turn's end.
  const isKept = new Set(endings)
  let last: number | undefined
  for (const event of settled) {
    last = numbers.get(event) ?? last
    if (isKept.has(event)) keep(last)
  }
  for (const { start, endings: own } of turns)
    if (start && own.some((one) => isKept.has(one))) keep(numbers.get(start[0] as Event))
  const areEnough = (witnesses: ReadonlySet<Event>) => {
    const few = courseOf(
      items.filter(({ seen }) => witnesses.has(seen[0] as Event)),
      timeline
    )
    const routes = groupBy(
      settled.filter((event) => witnesses.has(event)),
      sightOf
    )
    return [...routes.values()]
      .flatMap((events) => follow(events, few, timeline).reports)
      .every(({ event, step, repeat }) => {
        const known = bearing.get(event)
        return !known || (known.repeat === repeat && steps[known.step]?.events === few.steps[step]?.events)
      })
  }
  const events = [...endings, ...[...kept].flatMap((at) => steps[at]?.events ?? [])]
  return { prompt: steps[current]?.events, events, areEnough }
}
