import type { Event, Usage } from "../event.ts"
import { firstIndex, groupBy } from "./lanes.ts"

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
  /** A reported cost takes in these tokens, here or in another entry. */
  readonly covered?: true | undefined
}

/** What a running total gained after one time, where `since` is empty for its first report. */
interface Step extends UsageEntry {
  readonly since?: string | undefined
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

/** Adds up totals that do not overlap. */
export const sumUsage = (entries: ReadonlyArray<UsageTotals>): UsageTotals =>
  entries.reduce((total, entry) => combine(total, entry, (a, b) => a + b), noTokens)

/** All four kinds of token together. */
export const totalTokens = (usage: UsageTotals): number => tokenFields.reduce((sum, field) => sum + usage[field], 0)

/** Reports under one key only ever grow, so each adds what it has beyond the largest before it. No sum can overflow. */
const growth = (reports: ReadonlyArray<Event>): ReadonlyArray<Step> => {
  let largest: UsageTotals = noTokens
  const steps = reports.map(({ time, model, usage }, index) => {
    const before = largest
    const reported = { ...noTokens, ...(usage as Usage & UsageTotals) }
    largest = combine(before, reported, (a, b) => Math.min(Math.max(a, b), Number.MAX_SAFE_INTEGER))
    return { time, since: reports[index - 1]?.time ?? "", model, ...combine(largest, before, (a, b) => a - b) }
  })
  // A running total is spread over time; a reply or a turn is one entry.
  const { time, model } = reports.at(-1) as Event
  return reports[0]?.usage?.scope === "session" ? steps : [{ time, model, ...largest }]
}

const indexAfter = (entries: ReadonlyArray<UsageEntry>, time: string): number =>
  firstIndex(entries, (entry) => entry.time > time)

/** Each reply's part of an amount. Rounding the running sum keeps the parts whole and their total exact. */
const shareOut = (amount: number, weights: ReadonlyArray<number>, round: (part: number) => number): Array<number> => {
  const total = weights.reduce((sum, weight) => sum + weight, 0)
  let [weighed, given] = [0, 0]
  return weights.map((weight) => {
    weighed += weight
    const before = given
    given = weighed === total ? amount : round((amount * weighed) / total)
    return given - before
  })
}

/** A running total may come days after the work, so its gain takes the times of the replies that it followed. */
const dated = ({ since, ...entry }: Step, replies: ReadonlyArray<UsageEntry>): ReadonlyArray<UsageEntry> => {
  const within = since === undefined ? [] : replies.slice(indexAfter(replies, since), indexAfter(replies, entry.time))
  const sameModel = within.filter(({ model }) => model === entry.model)
  const own = sameModel.length > 0 ? sameModel : within
  if (own.length === 0) return [entry]
  const sizes = own.map(totalTokens)
  const weightsOf = (field: (typeof tokenFields)[number]) =>
    own.some((reply) => reply[field] > 0) ? own.map((reply) => reply[field]) : sizes
  const tokens = tokenFields.map((field) => [field, shareOut(entry[field], weightsOf(field), Math.round)] as const)
  const costs = entry.costUsd === undefined ? undefined : shareOut(entry.costUsd, sizes, (part) => part)
  return own.map(({ time }, index) => ({
    ...entry,
    time,
    ...Object.fromEntries(tokens.map(([field, parts]) => [field, parts[index]])),
    ...(costs && { costUsd: costs[index] })
  }))
}

/** Each running total is shared out over the replies. Agents keep one for each model, so more are left as they are. */
const mostRunningTotals = 100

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
  const rankBy = (measure: (total: UsageTotals) => number, among = accounts) =>
    among.sort((a, b) => measure(sumUsage(b)) - measure(sumUsage(a)))[0] ?? []
  const tokens = rankBy(totalTokens)
  const cost = rankBy(({ costUsd = -1 }) => costUsd)
  const entries: ReadonlyArray<Step> =
    tokens === cost
      ? tokens
      : [...tokens.map(({ costUsd: _, ...entry }) => entry), ...cost.map((entry) => ({ ...entry, ...noTokens }))]
  const costedTo = entries.reduce((latest, { time, costUsd }) => (costUsd && time > latest ? time : latest), "")
  // A cost that comes with its tokens covers those alone, and 0 is how vendors say that they know no price.
  // One that comes apart from them covers the session up to then.
  const isCovered = ({ time, since, costUsd }: Step) =>
    tokens === cost && (since === undefined || costUsd !== undefined) ? Boolean(costUsd) : time <= costedTo
  const replies = rankBy(
    totalTokens,
    accounts.filter(([first]) => first?.since === undefined)
  )
    .filter((reply) => totalTokens(reply) > 0)
    .sort((a, b) => (a.time < b.time ? -1 : a.time > b.time ? 1 : 0))
  const sharers = entries.filter(({ since }) => since === "").length > mostRunningTotals ? [] : replies
  return entries
    .flatMap((entry) => dated(isCovered(entry) ? { ...entry, covered: true } : entry, sharers))
    .filter((entry) => totalTokens(entry) > 0 || entry.costUsd !== undefined)
}
