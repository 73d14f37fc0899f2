// Gives every moment of a session to exactly one thing, so that the parts add up to its length.
import type { ConversationEvent } from "@hookline/core"
import { firstIndex, groupBy, largest } from "@hookline/core/derive"
import type { Activity } from "./activity.ts"
import type { Span } from "./spans.ts"

/** Some of a session's time. It has the call that took it, if any did. */
export interface Stretch extends Activity {
  readonly start: number
  readonly end: number
  readonly call?: ConversationEvent | undefined
}

/** A longer silence is a break. */
const breakMs = 30 * 60_000

/** An agent that makes its next call sooner than this, while another still runs, was not waiting for that one. */
const workingMs = 30_000

/** What ends a silence tells whom it was waiting for. Of several at one time, the later in this list tells. */
const signs = ["subagent", "result", "work", "words", "ending", "wake", "person"] as const
type Sign = (typeof signs)[number]

const signsByType: Readonly<Record<string, Sign>> = {
  "session.started": "person",
  "session.ended": "person",
  "prompt.submitted": "person",
  "turn.ended": "ending",
  notification: "wake",
  message: "words",
  thought: "work",
  "tool.requested": "work",
  "tool.finished": "result",
  "compaction.started": "work"
}

interface Moment {
  readonly time: number
  readonly sign: Sign
  readonly endsTurn: boolean
}

const hasStopped = (sign: Sign | undefined): boolean => sign === "words" || sign === "ending"

const momentsOf = (events: ReadonlyArray<ConversationEvent>): ReadonlyArray<Moment> => {
  const all = events
    .filter(({ type, timeInferred }) => Object.hasOwn(signsByType, type) && !timeInferred)
    .map(({ type, time, subagent }) => ({
      time: Date.parse(time),
      sign: subagent ? "subagent" : (signsByType[type] as Sign),
      endsTurn: !subagent && /^(turn|session)\.ended$/.test(type)
    }))
    .sort((a, b) => a.time - b.time)
  // A notice counts only if the agent had stopped, and then went on without a prompt.
  const main = all.filter(({ sign }) => sign !== "subagent" && sign !== "wake")
  return all.filter(({ sign, time }) => {
    if (sign !== "wake") return true
    const next = firstIndex(main, (moment) => moment.time >= time)
    return hasStopped(main[next - 1]?.sign) && /^(work|words)$/.test(main[next]?.sign ?? "")
  })
}

/** Whether an agent went from one call to the next at a time, although an earlier one was still running. */
const makeWorkFinder = (spans: ReadonlyArray<Span>) => {
  const lanes = new Map(
    Array.from(
      groupBy(spans, ({ subagent }) => subagent),
      ([subagent, own]) => [
        subagent,
        { own, edges: own.flatMap(({ start, end }) => [start, end]).sort((a, b) => a - b) }
      ]
    )
  )
  return (running: Span, time: number): boolean => {
    const { own = [], edges = [] } = lanes.get(running.subagent) ?? {}
    const next = own[firstIndex(own, ({ start }) => start > time)]
    const last = edges[firstIndex(edges, (edge) => edge > time) - 1] ?? time
    return next !== undefined && !next.followsWait && next.start < running.end && next.start - last < workingMs
  }
}

/** Of calls that overlap, the first to end is the one that the others wait for. */
const isSooner = (a: Span, b: Span): boolean => a.end < b.end || (a.end === b.end && !a.isWait)

const waitingFor = (sign: Sign | undefined, isOver: boolean): Activity["part"] => {
  if (sign === "person") return "person"
  if (sign === "wake") return "polling"
  if (sign === "subagent") return "subagents"
  // The end of a call that was left running says nothing about the model.
  return isOver && (sign ?? "result") === "result" ? "person" : "model"
}

/** A session from its first dated event to its last, in stretches that follow each other. */
export const divideTime = (
  events: ReadonlyArray<ConversationEvent>,
  spans: ReadonlyArray<Span>
): ReadonlyArray<Stretch> => {
  const moments = groupBy(momentsOf(events), ({ time }) => time)
  const [first = 0, last] = [moments.keys().next().value, largest([...moments.keys()])]
  const edges = spans.flatMap(({ start, end }) => [start, end]).filter((time) => time > first && time < last)
  const times = [...new Set([...moments.keys(), ...edges])].sort((a, b) => a - b)
  const signAt = (time: number) => signs.findLast((sign) => moments.get(time)?.some((moment) => moment.sign === sign))
  const wasWorking = makeWorkFinder(spans)
  let [open, begun, isOver, lastSign] = [[] as Array<Span>, 0, false, undefined as Sign | undefined]
  return times.slice(1).map((end, index): Stretch => {
    const [start, closing] = [times[index] as number, signAt(end)]
    const opening = signAt(start)
    if (opening && opening !== "subagent" && !(isOver && opening === "result")) {
      isOver = opening !== "person" && (moments.get(start) ?? []).some(({ endsTurn }) => endsTurn)
      lastSign = opening
    }
    for (; (spans[begun]?.start ?? Number.POSITIVE_INFINITY) <= start; begun++) open.push(spans[begun] as Span)
    // What is left running at the end of a turn holds nobody up.
    const isIdle = isOver || (closing === "person" && hasStopped(lastSign))
    open = open.filter((span) => span.end > start && !(isIdle && !span.subagent))
    const calls = open.filter(({ part }) => part !== "subagents")
    const holder = calls.length > 0 ? calls.reduce((best, span) => (isSooner(span, best) ? span : best)) : open[0]
    const isBreak = end - start > breakMs
    if (!holder) return { start, end, part: isBreak ? "away" : waitingFor(closing, isOver) }
    if (holder.part === "person" && isBreak) return { start, end, part: "away" }
    if (holder.part !== "subagents" && wasWorking(holder, start))
      return { start, end, part: holder.subagent ? "subagents" : "model" }
    return { start, end, part: holder.part, name: holder.name, call: holder.call }
  })
}
