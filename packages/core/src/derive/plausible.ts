// One value that cannot be real would drown every true one. It moves to the event's `setAside`, where nothing sums it.
import type { Event, SetAside } from "../event.ts"

const dayMs = 24 * 60 * 60_000

/** No call, command or turn takes longer. */
export const longestMs: number = 90 * dayMs

/** The most that each field can be. None can be negative. */
type Bounds = ReadonlyArray<readonly [field: keyof SetAside, most: number]>

const usageBounds = (input: number, output: number, cacheRead: number, costUsd: number): Bounds => [
  ...(["input", "cacheWrite", "cacheWriteHour", "largestPrompt"] as const).map((field) => [field, input] as const),
  ["output", output],
  ["cacheRead", cacheRead],
  ["costUsd", costUsd]
]

/** Tokens are priced too, so at the dearest list prices each of their bounds is worth about that of the cost. */
const bounds = {
  reply: usageBounds(1e8, 1e8, 1e8, 10_000),
  /** Every request reads the cache again, so a long turn or session has billions of those tokens. */
  sum: usageBounds(5e9, 1e9, 5e10, 100_000),
  duration: [["durationMs", longestMs]],
  timing: [
    ["totalMs", longestMs],
    ["apiMs", longestMs]
  ],
  quota: [
    ["usedPercent", 10_000],
    ["windowMinutes", 400 * 24 * 60],
    ["used", 1e8]
  ]
} satisfies Record<string, Bounds>

type Part = "usage" | "tool" | "run" | "timing" | "quota"
type Fields = Readonly<Record<string, unknown>>

/** Which tokens a report has says what kind it is, and a run must have a duration. So these become 0. */
const isRequired = (part: Part, field: string): boolean =>
  part === "run" || /^(input|output|cacheRead|cacheWrite)$/.test(field)

const move = (event: Event, part: Part, field: keyof SetAside): Event => {
  const { [field]: value, ...rest } = event[part] as Fields
  const kept = isRequired(part, field) ? { ...rest, [field]: 0 } : rest
  return { ...event, [part]: kept, setAside: { ...event.setAside, [field]: value } }
}

const within = (given: Event, part: Part, limits: Bounds): Event => {
  const fields = given[part] as Fields | undefined
  let event = given
  if (fields)
    for (const [field, most] of limits) {
      const value = fields[field]
      if (typeof value === "number" && !(value >= 0 && value <= most)) event = move(event, part, field)
    }
  return event
}

const resetsTooLate = ({ quota, time }: Event): boolean =>
  quota?.resetsAt !== undefined && Date.parse(quota.resetsAt) - Date.parse(time) > 400 * dayMs

/** An event without the counts, costs and durations that cannot be real. One that has none is given as it is. */
export const withPlausibleNumbers = (given: Event): Event => {
  let event = within(given, "usage", given.usage?.scope === "response" ? bounds.reply : bounds.sum)
  event = within(within(event, "tool", bounds.duration), "run", bounds.duration)
  event = within(within(event, "timing", bounds.timing), "quota", bounds.quota)
  return resetsTooLate(event) ? move(event, "quota", "resetsAt") : event
}

/** Before any coding agent. */
const earliest = Date.UTC(2020, 0)

/** The first and the last time at which something can have happened. A clock that was never set is no judge of that. */
export const plausibleSpan = (now: number): readonly [from: number, to: number] =>
  now < earliest ? [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER] : [earliest, now + dayMs]

/**
 * An event whose time cannot be real gets the time at which it was received, or else recorded. That depends on the
 * clock, so it is done once, as the event is recorded.
 */
export const withPlausibleTimes = (event: Event, now: number, recordedAt = now): Event => {
  const [from, to] = plausibleSpan(now)
  const isAbsurd = (time: string) => Date.parse(time) < from || Date.parse(time) > to
  const [badTime, badReceipt] = [isAbsurd(event.time), isAbsurd(event.receivedAt)]
  if (!badTime && !badReceipt) return event
  const receivedAt = badReceipt ? new Date(recordedAt).toISOString() : event.receivedAt
  const claimed = { ...(badTime && { time: event.time }), ...(badReceipt && { receivedAt: event.receivedAt }) }
  return {
    ...event,
    receivedAt,
    ...(badTime && { time: receivedAt, timeInferred: true }),
    setAside: { ...claimed, ...event.setAside }
  }
}
