// A fork inherits its original's running totals, which may be all that knows some of its own tokens and its cost.
import type { Event, Usage } from "../event.ts"

type IsShared = (event: Event) => boolean

/** Whether an event reports a session's running total. */
export const isTotal = ({ usage }: Event): boolean => usage?.scope === "session"

/** Whether an event is a prompt, a message, a call or the tokens of one. */
export const isWork = (event: Event): boolean =>
  /^(prompt\.|message|tool\.|usage\.)/.test(event.type) && !isTotal(event)

/** The time of the last work that a session shares with another. */
export const forkedAt = (events: ReadonlyArray<Event>, isShared: IsShared): string =>
  events.reduce((last, event) => (event.time > last && isWork(event) && isShared(event) ? event.time : last), "")

/** The totals that a session's history has where it parts from another: after the shared work, and before any other. */
export const totalsAtFork = (events: ReadonlyArray<Event>, isShared: IsShared): ReadonlyArray<Event> => {
  const [history, from] = [events.filter(({ via }) => via === "history"), forkedAt(events, isShared)]
  const later = history.filter((event) => isWork(event) && event.time > from).map(({ time }) => time)
  const until = later.sort()[0] ?? "~"
  const totals = history.filter((event) => isTotal(event) && event.time < until)
  return totals.some(({ time }) => time >= from) ? totals : []
}

const amounts = ["input", "output", "cacheRead", "cacheWrite", "costUsd"] as const

/** A total without what it inherited. Nothing is left of one that is smaller, or where the inheritance is not known. */
export const ownPartOf = (total: Event, inherited: ReadonlyArray<Event>): ReadonlyArray<Event> => {
  const usage = total.usage as Usage
  const before = inherited.flatMap((event) => (event.usage && event.usage.key === usage.key ? event.usage : []))
  const gains = amounts.flatMap((name) => {
    const amount = usage[name]
    return amount === undefined
      ? []
      : [[name, before.reduce((least, one) => Math.min(least, amount - (one[name] ?? 0)), amount)] as const]
  })
  const isOwn =
    total.via === "history" &&
    inherited.length > 0 &&
    gains.every(([, gain]) => gain >= 0) &&
    gains.some(([, gain]) => gain > 0)
  return isOwn ? [{ ...total, usage: { ...usage, ...Object.fromEntries(gains) } }] : []
}
