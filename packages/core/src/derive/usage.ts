import type { Event } from "../event.ts"
import { type Account, accountOf, accountsOf, type Step } from "./accounts.ts"
import { firstIndex, groupBy } from "./lanes.ts"
import { repliesBetween, shareOut } from "./share-out.ts"
import { noTokens, sumUsage, totalTokens, type UsageEntry, type UsageTotals } from "./totals.ts"

/** The first of those that measure the most. */
const fullest = (accounts: ReadonlyArray<Account>, measure: (total: UsageTotals) => number): Account =>
  accounts.toSorted((a, b) => measure(b.total) - measure(a.total))[0] ?? accountOf(undefined, [])

const byTime = (a: UsageEntry, b: UsageEntry): number => (a.time < b.time ? -1 : a.time > b.time ? 1 : 0)

const repliesIn = (accounts: ReadonlyArray<Account>): ReadonlyArray<Step> =>
  fullest(accounts, totalTokens)
    .steps.filter((reply) => totalTokens(reply) > 0)
    .sort(byTime)

/** Each total is shared out over the replies. Agents keep one for each model, so more are left as they are. */
const mostTotals = 100

const sharedOut = (
  steps: ReadonlyArray<Step>,
  replies: ReadonlyArray<UsageEntry>
): ((step: Step) => ReadonlyArray<UsageEntry>) => {
  const areFew = [...groupBy(steps, ({ since }) => since)].every(
    ([since, own]) => since === undefined || own.length <= mostTotals
  )
  return ({ since, ...entry }) =>
    since !== undefined && areFew ? shareOut(entry, repliesBetween(replies, since, entry.time)) : [entry]
}

/** A turn without a cost has to be priced, which takes its single requests. */
const byRequest = (account: Account, responses: ReadonlyArray<UsageEntry>, starts: ReadonlyArray<string>): Account => {
  if (account.scope !== "turn" || responses.length === 0) return account
  const steps = account.steps.map((turn) =>
    turn.costUsd ? turn : { ...turn, since: starts[firstIndex(starts, (start) => start >= turn.time) - 1] }
  )
  return { ...account, steps: steps.flatMap(sharedOut(steps, responses)) }
}

const lastTimeOf = (steps: ReadonlyArray<Step>): string =>
  steps
    .map(({ time }) => time)
    .sort()
    .at(-1) ?? ""

/** A running total is written on exit, so it lacks the replies of a session that was taken up again. */
const broughtUpToDate = (account: Account, replies: ReadonlyArray<Step>, starts: ReadonlyArray<string>): Account => {
  if (account.scope !== "session" || totalTokens(account.total) === 0) return account
  const end = lastTimeOf(account.steps)
  const resumed = starts.find((start) => start > end)
  return resumed ? accountOf("session", [...account.steps, ...repliesBetween(replies, resumed)]) : account
}

const costedTo = ({ steps }: Account): string => lastTimeOf(steps.filter(({ costUsd }) => costUsd))

const coveredIf = (isCovered: boolean, entry: UsageEntry): UsageEntry =>
  isCovered ? { ...entry, covered: true } : entry

/** A cost that comes with its tokens covers those alone, and 0 is how vendors say that they know no price. */
const withOwnCost = (account: Account, replies: ReadonlyArray<UsageEntry>): ReadonlyArray<UsageEntry> => {
  if (account.steps.every(({ since }) => since === undefined))
    return account.steps.map((step) => coveredIf(Boolean(step.costUsd), step))
  const [entriesOf, end] = [sharedOut(account.steps, replies), costedTo(account)]
  return account.steps.flatMap((step) => {
    const isSilent = step.since !== undefined && step.costUsd === undefined
    return entriesOf(step).map((entry) => coveredIf(isSilent ? entry.time <= end : Boolean(step.costUsd), entry))
  })
}

/** A cost for fewer tokens than had been used by its end lacks an earlier run. Gives the time of that run's end. */
const uncostedTo = (cost: Account, entries: ReadonlyArray<UsageEntry>): string => {
  const end = costedTo(cost)
  const upToEnd = (all: ReadonlyArray<UsageEntry>) => all.filter(({ time }) => time <= end)
  const costed = totalTokens(sumUsage(upToEnd(cost.steps)))
  let surplus = costed > 0 ? totalTokens(sumUsage(upToEnd(entries))) - costed : -1
  let last = ""
  for (const [time, together] of groupBy(upToEnd(entries).toSorted(byTime), (entry) => entry.time)) {
    surplus -= totalTokens(sumUsage(together))
    if (surplus < 0) break
    last = time
  }
  return last
}

/** A cost that comes apart from the tokens covers the session up to its time. */
const withCostOf = (cost: Account, tokens: Account, replies: ReadonlyArray<UsageEntry>): ReadonlyArray<UsageEntry> => {
  const bare = tokens.steps.map(({ costUsd: _, ...step }) => step)
  const entries = bare.flatMap(sharedOut(bare, replies))
  const [start, end] = [uncostedTo(cost, entries), costedTo(cost)]
  const costs = cost.steps.map((step) => ({ ...step, ...noTokens, cacheWriteHour: undefined }))
  return [
    ...entries.map((entry) => coveredIf(entry.time > start && entry.time <= end, entry)),
    ...costs
      .flatMap(sharedOut(costs, repliesBetween(replies, start)))
      .map((entry) => coveredIf(entry.time <= end, entry))
  ]
}

/** Two sums of the same costs differ by the noise of floats. */
const roundedCost = ({ costUsd = -1 }: UsageTotals): number => Math.round(costUsd * 1e6)

/**
 * A session's usage. Reports are summed only within one route and scope, and the largest such total is taken: each
 * misses something, and none invents. Cost is chosen on its own, as the route with the most tokens may have none.
 */
export const countUsage = (events: ReadonlyArray<Event>): ReadonlyArray<UsageEntry> => {
  const reported = accountsOf(events)
  if (reported.length === 0) return []
  const starts = events
    .filter(({ type }) => type === "prompt.submitted" || type === "session.started")
    .map(({ time }) => time)
  const responses = repliesIn(reported.filter(({ scope }) => scope === "response"))
  const refined = reported.map((account) => byRequest(account, responses, starts))
  const replies = repliesIn(refined.filter(({ scope }) => scope !== "session"))
  const accounts = refined.map((account) => broughtUpToDate(account, replies, starts))
  const tokens = fullest(accounts, totalTokens)
  const cost = fullest([tokens, ...accounts], roundedCost)
  const entries = tokens === cost ? withOwnCost(tokens, replies) : withCostOf(cost, tokens, replies)
  return entries.filter((entry) => totalTokens(entry) > 0 || entry.costUsd !== undefined)
}
