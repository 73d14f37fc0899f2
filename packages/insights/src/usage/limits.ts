// A subscription is not paid by the token. It allows so much in each window of time, and agents note that in three ways.
import { groupBy, largest, totalTokens } from "@hookline/core/derive"
import { compact } from "@hookline/core/support"
import { type Filter, type QuotaNote, Store, UsageShape } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { PriceOverrides } from "./prices.ts"
import { type Ask, type Asking, Cost, rounded, withPrices } from "./pricing.ts"

const text = Schema.optional(Schema.String)
const amount = Schema.optional(Schema.Number)

/** One window of a subscription's allowance. It has one of `usedPercent`, `used` and `usage`. */
export const LimitWindow = Schema.Struct({
  agent: Schema.String,
  machine: text,
  name: Schema.String,
  plan: text,
  windowMinutes: amount,
  /** Absent where the agent did not say when it ends. */
  start: text,
  end: text,
  /** The last time at which the record shows it. Of tokens, it is the start of that quarter hour's work. */
  seenAt: Schema.String,
  /** The most that the agent noted for the whole account. */
  usedPercent: amount,
  /** The sum over the recorded sessions, in a calendar month in UTC. */
  used: amount,
  /** The recorded tokens, in a window that is worked out from their times. */
  usage: Schema.optional(Schema.Struct({ ...UsageShape.fields, ...Cost.fields }))
})
export type LimitWindow = typeof LimitWindow.Type

const iso = (time: number): string => new Date(time).toISOString()
const [minuteMs, hourMs] = [60_000, 60 * 60_000]

/** The end of one window is reported a little differently each time. */
const driftMs = 5 * minuteMs

const about = (notes: ReadonlyArray<QuotaNote>) => {
  const { agent, machine, name, plan, time } = notes.reduce((last, note) => (note.time >= last.time ? note : last))
  return { agent, machine: machine || undefined, name, plan: plan ?? undefined, seenAt: iso(time) }
}

/** Without an end, each day's notes stand together. */
const sharesByWindow = (notes: ReadonlyArray<QuotaNote>): ReadonlyArray<LimitWindow> => {
  const endOf = ({ resetsAt, time }: QuotaNote) => resetsAt ?? time - (time % (24 * hourMs))
  const windows: Array<Array<QuotaNote>> = []
  // An unused window has not begun, and its end moves with the clock. It says something only as the latest word.
  const telling = notes.filter((note) => note.usedPercent || note === notes.at(-1))
  for (const note of telling.sort((a, b) => endOf(a) - endOf(b))) {
    const last = windows.at(-1)
    if (last?.[0] && endOf(note) - endOf(last[0]) <= driftMs) last.push(note)
    else windows.push([note])
  }
  return windows.map((own) => {
    const { resetsAt, windowMinutes } = own[0] as QuotaNote
    const start = resetsAt && windowMinutes ? new Date(resetsAt - windowMinutes * minuteMs).toJSON() : undefined
    return {
      ...about(own),
      windowMinutes: windowMinutes ?? undefined,
      start: start ?? undefined,
      end: resetsAt ? iso(resetsAt) : undefined,
      usedPercent: largest(own.map(({ usedPercent }) => usedPercent ?? 0))
    }
  })
}

const countsByMonth = (notes: ReadonlyArray<QuotaNote>): ReadonlyArray<LimitWindow> =>
  Array.from(
    groupBy(notes, ({ time }) => iso(time).slice(0, 7)),
    ([month, own]) => {
      const start = new Date(`${month}-01T00:00:00Z`)
      const end = new Date(start).setUTCMonth(start.getUTCMonth() + 1)
      const used = rounded(own.reduce((sum, note) => sum + (note.used ?? 0), 0))
      return { ...about(own), start: start.toISOString(), end: iso(end), used }
    }
  )

const notedWindows = (notes: ReadonlyArray<QuotaNote>): ReadonlyArray<LimitWindow> =>
  [
    ...groupBy(notes, (note) =>
      JSON.stringify([note.agent, note.machine, note.name, note.windowMinutes, note.used === null])
    ).values()
  ].flatMap((own) => (own[0]?.used === null ? sharesByWindow(own) : countsByMonth(own)))

/** A window begins with the hour of the first reply after the last one ended. All of a machine's work counts for that. */
const workedOutWindows = (
  [agent, hours]: readonly [string, number],
  filter: Filter,
  overrides: PriceOverrides | undefined
): Asking<ReadonlyArray<LimitWindow>> =>
  Effect.gen(function* () {
    const by = ["machine", "hour"] as const
    const keyOf = (machine: string | undefined, hour: string | undefined) => `${hour} ${machine}`
    const starts = new Map<string, number>()
    const all = (yield* (yield* Store).usage(by, { agent, machine: filter.machine })).filter(totalTokens)
    for (const [machine, own] of groupBy(all, ({ group }) => group)) {
      let start = Number.NEGATIVE_INFINITY
      for (const { subgroup } of own.toSorted((a, b) => a.first - b.first)) {
        if (Number(subgroup) >= start + hours * hourMs) start = Number(subgroup)
        starts.set(keyOf(machine, subgroup), start)
      }
    }
    const ask: Ask = (store, detail) => Effect.map(store.usage(by, { ...filter, agent }, detail), (shares) => [shares])
    const [[shares = []], price] = yield* withPrices(ask, overrides)
    const windows = groupBy(shares, ({ group, subgroup }) =>
      keyOf(group, starts.get(keyOf(group, subgroup))?.toString())
    )
    return [...windows.values()].flatMap((own) => {
      const [{ group: machine, subgroup } = { group: undefined }, seen] = [own[0], largest(own.map(({ last }) => last))]
      const start = starts.get(keyOf(machine, subgroup))
      if (start === undefined) return []
      const span = { windowMinutes: hours * 60, start: iso(start), end: iso(start + hours * hourMs), seenAt: iso(seen) }
      return { agent, machine: machine || undefined, name: "usage", ...span, usage: price(own) }
    })
  })

/** Latest first. `windowHours` has the agents that note nothing, and whose plans count in windows of so many hours. */
export const findLimitWindows = (
  filter: Filter,
  windowHours: ReadonlyMap<string, number>,
  overrides?: PriceOverrides
): Asking<ReadonlyArray<LimitWindow>> =>
  Effect.gen(function* () {
    const noted = notedWindows(yield* (yield* Store).quotaNotes(filter))
    const agents = [...windowHours].filter(([agent]) => agent === (filter.agent ?? agent))
    const workedOut = yield* Effect.forEach(agents, (agent) => workedOutWindows(agent, filter, overrides))
    return [...noted, ...workedOut.flat()].map(compact).sort((a, b) => Date.parse(b.seenAt) - Date.parse(a.seenAt))
  })
