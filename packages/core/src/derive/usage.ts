import type { Event, Usage } from "../event.ts"
import { groupBy } from "./lanes.ts"

/** Tokens, and the cost where a vendor reported one. */
export interface UsageTotals {
  readonly input: number
  readonly output: number
  readonly cacheRead: number
  readonly cacheWrite: number
  readonly costUsd?: number | undefined
}

/** A share of a session's usage. The entries of a session can be added. */
export interface UsageEntry extends UsageTotals {
  readonly time: string
  readonly model?: string | undefined
}

const tokenFields = ["input", "output", "cacheRead", "cacheWrite"] as const
const noTokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }

const combine = (a: UsageTotals, b: UsageTotals, operation: (a: number, b: number) => number): UsageTotals => ({
  input: operation(a.input, b.input),
  output: operation(a.output, b.output),
  cacheRead: operation(a.cacheRead, b.cacheRead),
  cacheWrite: operation(a.cacheWrite, b.cacheWrite),
  ...((a.costUsd ?? b.costUsd) !== undefined && { costUsd: operation(a.costUsd ?? 0, b.costUsd ?? 0) })
})

export const sumUsage = (entries: ReadonlyArray<UsageTotals>): UsageTotals =>
  entries.reduce((total, entry) => combine(total, entry, (a, b) => a + b), noTokens)

/** All four kinds of token together. */
export const totalTokens = (usage: UsageTotals): number => tokenFields.reduce((sum, field) => sum + usage[field], 0)

/** Reports under one key only ever grow, so each adds what it has beyond the largest before it. */
const growth = (reports: ReadonlyArray<Event>): ReadonlyArray<UsageEntry> => {
  let largest: UsageTotals = noTokens
  const steps = reports.map(({ time, model, usage }) => {
    const before = largest
    largest = combine(before, { ...noTokens, ...(usage as Usage & UsageTotals) }, Math.max)
    return { time, model, ...combine(largest, before, (a, b) => a - b) }
  })
  // A running total is spread over time; a reply or a turn is one entry.
  const { time, model } = reports.at(-1) as Event
  return reports[0]?.usage?.scope === "session" ? steps : [{ time, model, ...largest }]
}

const keyOf = (event: Event): string => event.usage?.key ?? (event.usage?.scope === "session" ? "" : event.id)

/**
 * A session's usage. Reports are summed only within one route and scope, and the largest such total is taken: each
 * misses something, and none invents. Cost is chosen on its own, as the route with the most tokens may have none.
 */
export const countUsage = (events: ReadonlyArray<Event>): ReadonlyArray<UsageEntry> => {
  const reports = events.filter(({ type, usage }) => type === "usage.reported" && usage)
  const accounts = [...groupBy(reports, ({ via, usage, merge }) => `${usage?.scope} ${via} ${merge?.channel ?? ""}`)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, account]) => [...groupBy(account, keyOf).values()].flatMap(growth))
  const rankBy = (measure: (total: UsageTotals) => number) =>
    accounts.sort((a, b) => measure(sumUsage(b)) - measure(sumUsage(a)))[0] ?? []
  const tokens = rankBy(totalTokens)
  const cost = rankBy(({ costUsd = -1 }) => costUsd)
  const entries: ReadonlyArray<UsageEntry> =
    tokens === cost
      ? tokens
      : [...tokens.map(({ costUsd: _, ...entry }) => entry), ...cost.map((entry) => ({ ...entry, ...noTokens }))]
  return entries.filter((entry) => totalTokens(entry) > 0 || entry.costUsd !== undefined)
}
