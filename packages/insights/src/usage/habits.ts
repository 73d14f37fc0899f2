// The ways of working that cost money of their own. Each is an amount that the record shows, not a saving that is promised.
import type { Filter, UsageShare } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type CacheMiss, findCacheMisses } from "./cache-misses.ts"
import { atStandardSpeed, type PriceOverrides } from "./prices.ts"
import { type Ask, type Asking, atListPrice, noTokens, type Price, rounded, withPrices } from "./pricing.ts"

/** What one way of working cost. Two may take in the same tokens, so they are not to be added. */
export const Habit = Schema.Struct({
  habit: Schema.Literal("long-context", "pause", "model-switch", "changed", "subagents", "fast-mode"),
  costUsd: Schema.Number,
  /** It comes from list prices. */
  estimated: Schema.Boolean,
  /** How often it happened, where it is a cache miss. */
  times: Schema.optional(Schema.Int)
})
export type Habit = typeof Habit.Type

const missesBy = (misses: ReadonlyArray<CacheMiss>, habit: "pause" | "model-switch" | "changed"): Habit => {
  const own = misses.filter(({ cause, extraUsd }) => cause === habit && extraUsd)
  const costUsd = own.reduce((sum, { extraUsd = 0 }) => sum + extraUsd, 0)
  return { habit, costUsd, estimated: true, times: own.length }
}

const partsOf = (shares: ReadonlyArray<UsageShare>) => [
  shares.filter(({ group }) => group === "subagent"),
  shares.flatMap((share) => (share.longRead ? atListPrice(share, { ...noTokens, cacheRead: share.longRead }) : [])),
  shares.flatMap((share) => (atStandardSpeed(share.terms) ? atListPrice(share) : []))
]

/** Nothing, unless both prices are known. */
const surchargeOf = (share: UsageShare, price: Price): number => {
  const [paid, usual] = [share.terms, atStandardSpeed(share.terms) ?? share.terms].map(
    (terms) => price([{ ...share, terms }]).costUsd
  )
  return paid && usual ? paid - usual : 0
}

/** Less is no reason to change anything. */
const leastUsd = 0.01

/** The habits under a filter whose cache misses are known already. */
export const habitsWith = (
  misses: ReadonlyArray<CacheMiss>,
  filter: Filter,
  overrides?: PriceOverrides
): Asking<ReadonlyArray<Habit>> =>
  Effect.gen(function* () {
    const ask: Ask = (store, detail) => Effect.map(store.usage("worker", filter, detail), partsOf)
    const [[ofSubagents = [], long = [], fast = []], price] = yield* withPrices(ask, overrides)
    const subagents = price(ofSubagents)
    const habits: ReadonlyArray<Habit> = [
      { habit: "long-context", costUsd: price(long).costUsd ?? 0, estimated: true },
      missesBy(misses, "pause"),
      missesBy(misses, "model-switch"),
      missesBy(misses, "changed"),
      { habit: "subagents", costUsd: subagents.costUsd ?? 0, estimated: subagents.estimated },
      { habit: "fast-mode", costUsd: fast.reduce((sum, share) => sum + surchargeOf(share, price), 0), estimated: true }
    ]
    return habits
      .filter(({ costUsd }) => costUsd >= leastUsd)
      .map((habit) => ({ ...habit, costUsd: rounded(habit.costUsd) ?? 0 }))
      .sort((a, b) => b.costUsd - a.costUsd)
  })

/** The habits that cost anything, dearest first. */
export const findHabits = (filter: Filter, overrides?: PriceOverrides): Asking<ReadonlyArray<Habit>> =>
  Effect.flatMap(findCacheMisses(filter, overrides), (misses) => habitsWith(misses, filter, overrides))
