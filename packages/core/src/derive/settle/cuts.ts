// A cut is a time in a session that nothing straddles.
import type { Event } from "../../event.ts"
import { firstIndex, isMainEnding } from "../lanes.ts"
import type { Survey } from "./survey.ts"
import { keysOf, subjectOf } from "./ties.ts"

/** The times of events before which a session may be cut, in order. Each of `together` stays on one side. */
export const cutsOf = (
  { given, session, items }: Survey,
  together: ReadonlyArray<ReadonlyArray<Event>>
): ReadonlyArray<string> => {
  /** For each time, the latest that must be on its side. */
  const reach = new Map<string, string>()
  const hold = (a: string, b: string) => {
    const [from, to] = a < b ? [a, b] : [b, a]
    if (from < to && to > (reach.get(from) ?? "")) reach.set(from, to)
  }
  const holdAll = (events: ReadonlyArray<Event>) => {
    for (const { time } of events) hold((events[0] as Event).time, time)
  }
  const firsts = new Map<string, string>()
  const subjects = new Map<string, string>()
  for (const event of given) {
    for (const key of keysOf(event)) {
      const first = firsts.get(key)
      if (first === undefined) firsts.set(key, event.time)
      else hold(first, event.time)
    }
    const subject = subjectOf(event)
    if (subject !== undefined) hold(subjects.get(subject) ?? event.time, event.time)
    if (subject !== undefined) subjects.set(subject, event.time)
  }
  for (const { id, time } of subjects.size > 0 ? given : []) hold(subjects.get(id) ?? time, time)
  for (const { events } of items) holdAll(events)
  for (const events of together) holdAll(events)
  const prompts = session.prompts.flatMap((events) =>
    events.some(({ subagent }) => subagent) ? [] : (events[0] as Event)
  )
  for (const { start, endings } of session.turns) {
    const [began, ended] = [start?.[0]?.time ?? "", (endings.findLast(isMainEnding) as Event).time]
    // An ending that is late keeps the next prompt on its side, and one that is early its own.
    const next = prompts[firstIndex(prompts, ({ time }) => time > began)]
    holdAll([
      ...endings,
      ...(next && next.time <= ended ? [next] : []),
      ...(start && began > (endings[0] as Event).time ? start : [])
    ])
  }
  let held = ""
  return [...new Set(given.map(({ time }) => time))].sort().filter((time, index) => {
    const isFree = index > 0 && held < time
    const to = reach.get(time) ?? ""
    if (to > held) held = to
    return isFree
  })
}
