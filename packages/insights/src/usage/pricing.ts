// The one place where usage gets its cost: the vendor's where it reported one, and otherwise an estimate.
import { totalTokens, type UsageTotals } from "@hookline/core/derive"
import { compact } from "@hookline/core/support"
import { type Detail, Store, type StoreError, type StoreService, type UsageShare } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { loadListPrices } from "./list-prices.ts"
import { makePricer, nameOf, type PriceOverrides, type Pricer } from "./prices.ts"

/** What some tokens cost. */
export const Cost = Schema.Struct({
  /** Reported and estimated together. Absent, not 0, where nothing could be priced. */
  costUsd: Schema.optional(Schema.Number),
  reportedUsd: Schema.optional(Schema.Number),
  estimatedUsd: Schema.optional(Schema.Number),
  /** Some of `costUsd` is an estimate. */
  estimated: Schema.Boolean,
  /** The models whose tokens are not in `costUsd`. */
  unpriced: Schema.Array(Schema.String),
  /** The agents that did some of this work without reporting all its tokens. Absent where there are none. */
  incomplete: Schema.optional(Schema.Array(Schema.String)),
  /** How many events had a count, cost, duration or time that cannot be real, and is in no figure. Absent for none. */
  setAside: Schema.optional(Schema.Int)
})
export type Cost = typeof Cost.Type

/** The tokens and cost of one group, such as a day or a session. */
export interface Spending extends Omit<UsageTotals, "costUsd">, Cost {
  readonly group?: string | undefined
  /** By the second of two things. */
  readonly subgroup?: string | undefined
}

export type Asking<A> = Effect.Effect<A, StoreError, Store>
export type Shares = ReadonlyArray<UsageShare>

const needsPrice = (share: UsageShare): boolean => !share.terms.covered && totalTokens(share) > 0

/** Rounded, since a sum of floats ends in noise. */
export const rounded = (amount: number | undefined): number | undefined => amount && Number(amount.toFixed(10))

const plus = (sum: number | undefined, amount: number | undefined): number | undefined =>
  amount === undefined ? sum : (sum ?? 0) + amount

const setAsideIn = (parts: ReadonlyArray<Pick<Cost, "setAside">>): number | undefined =>
  parts.map(({ setAside }) => setAside).reduce(plus, undefined)

const priced = (shares: Shares, pricer: Pricer | undefined): Spending => {
  const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }
  const usd: Partial<Record<"reported" | "estimated" | "free", number | undefined>> = {}
  const [unpriced, incomplete] = [new Set<string>(), new Set<string>()]
  for (const share of shares) {
    tokens.input += share.input
    tokens.output += share.output
    tokens.cacheRead += share.cacheRead
    tokens.cacheWrite += share.cacheWrite
    usd.reported = plus(usd.reported, share.costUsd)
    if (share.terms.missingFrom) incomplete.add(share.terms.missingFrom)
    if (!needsPrice(share)) continue
    const price = pricer?.costOf(share)
    if (price === undefined) unpriced.add(nameOf(share.terms))
    else if (price === "free") usd.free = 0
    else usd.estimated = plus(usd.estimated, price)
  }
  return compact({
    ...tokens,
    costUsd: rounded([usd.reported, usd.estimated].reduce(plus, usd.free)),
    reportedUsd: rounded(usd.reported),
    estimatedUsd: rounded(usd.estimated),
    estimated: usd.estimated !== undefined,
    unpriced: [...unpriced].sort(),
    incomplete: incomplete.size > 0 ? [...incomplete].sort() : undefined,
    setAside: setAsideIn(shares)
  })
}

/** What some groups that have been priced come to. */
export const sumSpending = (groups: ReadonlyArray<Spending>): Spending => {
  const sum = (name: "costUsd" | "reportedUsd" | "estimatedUsd") =>
    rounded(groups.map((group) => group[name]).reduce(plus, undefined))
  const tokens = (name: "input" | "output" | "cacheRead" | "cacheWrite") =>
    groups.reduce((total, group) => total + group[name], 0)
  const names = (name: "unpriced" | "incomplete") => [...new Set(groups.flatMap((group) => group[name] ?? []))].sort()
  const incomplete = names("incomplete")
  return compact({
    ...{ input: tokens("input"), output: tokens("output") },
    ...{ cacheRead: tokens("cacheRead"), cacheWrite: tokens("cacheWrite") },
    ...{ costUsd: sum("costUsd"), reportedUsd: sum("reportedUsd"), estimatedUsd: sum("estimatedUsd") },
    estimated: groups.some(({ estimated }) => estimated),
    unpriced: names("unpriced"),
    incomplete: incomplete.length > 0 ? incomplete : undefined,
    setAside: setAsideIn(groups)
  })
}

/** The same tokens, to be priced from the list whatever the vendor reported. That is the only way to price a part of them. */
export const atListPrice = (share: UsageShare, tokens: Partial<UsageShare> = {}): UsageShare => ({
  ...share,
  ...tokens,
  costUsd: undefined,
  terms: { ...(tokens.terms ?? share.terms), covered: false }
})

/** For taking one kind of token out of a share. */
export const noTokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cacheWriteHour: 0 }

/** Prices some shares together. */
export type Price = (shares: Shares) => Spending

/** The way to price shares that each lie at one time. */
export const loadPrice = (overrides: PriceOverrides | undefined): Effect.Effect<Price> =>
  Effect.map(loadListPrices, (list) => {
    const pricer = makePricer(list, overrides)
    return (shares) => priced(shares, pricer)
  })

export type Ask = (store: StoreService, detail?: Detail) => Effect.Effect<ReadonlyArray<Shares>, StoreError>

/** Gives some lists of shares, and the way to price a list. Models whose rates changed midway are asked for again, by time. */
export const withPrices = (
  ask: Ask,
  overrides: PriceOverrides | undefined
): Asking<readonly [ReadonlyArray<Shares>, Price]> =>
  Effect.gen(function* () {
    const store = yield* Store
    const lists = yield* ask(store)
    const open = lists.flat().filter(needsPrice)
    const pricer = open.length > 0 ? makePricer(yield* loadListPrices, overrides) : undefined
    const price = (shares: Shares) => priced(shares, pricer)
    const changing = open.filter((share) => pricer?.steadyMs(share))
    if (changing.length === 0) return [lists, price]
    const models = [...new Set(changing.flatMap(({ terms }) => terms.model ?? []))]
    const spanMs = changing.reduce((least, share) => Math.min(least, pricer?.steadyMs(share) ?? least), Infinity)
    const details = yield* ask(store, { models, spanMs })
    const isSteady = ({ terms: { model = "" } }: UsageShare) => !models.includes(model)
    return [lists.map((shares, index) => [...shares.filter(isSteady), ...(details[index] ?? [])]), price]
  })
