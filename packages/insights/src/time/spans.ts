// When each call held its agent up. Few agents say how long a call ran, and until its result it may also wait for approval.
import type { ConversationEvent, Tool } from "@hookline/core"
import { fieldsOf } from "@hookline/core/adapter"
import { groupBy } from "@hookline/core/derive"
import { type Activity, activityOf } from "./activity.ts"

/** A call, or its wait for approval. Times are epoch milliseconds. */
export interface Span extends Activity {
  readonly start: number
  readonly end: number
  readonly subagent: string | undefined
  /** The call's end, which has all of it. */
  readonly call: ConversationEvent
  readonly isWait?: true
  /** The model asked for it earlier than its start. */
  readonly followsWait?: true
}

/** Starting a call or working on one file takes less, so more was a wait for approval. */
const longestDelayMs = 30_000

/** Agents end a command after two minutes, unless the call asks for longer. */
const usualLimitMs = 125_000

/** Arguments that say how long to wait are in milliseconds or in seconds. */
const longestRunOf = ({ input }: Tool, { isQuick }: Activity): number =>
  Object.entries(fieldsOf(input))
    .flatMap(([name, value]) => (/timeout|wait/i.test(name) && typeof value === "number" ? value : []))
    .reduce(
      (most, limit) => Math.max(most, (limit < 5000 ? limit * 1000 : limit) + 5000),
      isQuick ? longestDelayMs : usualLimitMs
    )

const spansOfCall = (events: ReadonlyArray<ConversationEvent>, isRepeated: boolean): ReadonlyArray<Span> => {
  const call = events.find(({ type, timeInferred }) => type === "tool.finished" && !timeInferred)
  if (!call) return []
  const [tool, end] = [call.tool as Tool, Date.parse(call.time)]
  const request = events.find(({ type, timeInferred }) => type === "tool.requested" && !timeInferred)
  const elapsed = Math.max(0, end - Date.parse((request ?? call).time))
  // Where the agent has no figure of its own, a call's duration is the same as this.
  const ran =
    tool.durationMs === undefined || tool.durationMs === elapsed ? undefined : Math.round(Math.max(0, tool.durationMs))
  const wasAsked = events.some(({ type, decision }) => type === "permission.requested" || decision?.applied === "ask")
  const activity = activityOf(tool, { ms: ran ?? elapsed, isRepeated })
  const span = (length: number, filed: Activity = activity): Span => ({
    ...{ start: end - length, end, subagent: call.subagent, call },
    ...filed
  })
  const waited = (until: number): Span => ({ ...span(elapsed, { part: "person" }), end: until, isWait: true })
  if (ran !== undefined) {
    const hasWaited = elapsed > ran && (wasAsked || elapsed - ran > longestDelayMs)
    return hasWaited ? [waited(end - ran), { ...span(ran), followsWait: true }] : [span(Math.max(ran, elapsed))]
  }
  if (/^(person|subagents|polling)$/.test(activity.part)) return [span(elapsed)]
  const isOnFile = /^(read|edit|delete)$/.test(tool.kind)
  if (tool.outcome === "denied" || (isOnFile && (wasAsked || elapsed > longestDelayMs)))
    return [waited(end), { ...span(0), followsWait: true }]
  return wasAsked || elapsed > longestRunOf(tool, activity) ? [span(elapsed, { part: "unclear" })] : [span(elapsed)]
}

/** The spans of the calls that have ended at a known time, by their starts. */
export const spansOf = (events: ReadonlyArray<ConversationEvent>): ReadonlyArray<Span> => {
  const calls = [...groupBy(events, ({ entryId }) => entryId).values()].filter(([first]) => first?.tool)
  return [...groupBy(calls, ([first]) => first?.merge?.fingerprint ?? first).values()]
    .flatMap((same) => same.flatMap((call) => spansOfCall(call, same.length > 1)))
    .sort((a, b) => a.start - b.start)
}
