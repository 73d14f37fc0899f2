import type { Event } from "@hookline/core"
import { groupBy, totalTokens } from "@hookline/core/derive"
import { compact } from "@hookline/core/support"
import { type Family, type Filter, type Grouping, isPeriod, type SessionKey, Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import { type PriceOverrides, unmatched } from "./prices.ts"
import { type Ask, type Asking, type Price, type Shares, type Spending, withPrices } from "./pricing.ts"

const dearest = (a: Spending, b: Spending) => (b.costUsd ?? 0) - (a.costUsd ?? 0) || totalTokens(b) - totalTokens(a)

/** Periods come latest first, the rest dearest first. */
const divided = (shares: Shares, field: "group" | "subgroup", by: string | undefined, price: Price) =>
  Array.from(
    groupBy(shares, (share) => share[field]),
    ([name, own]) => ({ name, own, spent: price(own) })
  ).sort((a, b) => (isPeriod(by) ? ((a.name ?? "") < (b.name ?? "") ? 1 : -1) : dearest(a.spent, b.spent)))

/** Usage with its cost, in groups. Those of a pair stay together by the first of the two. */
export const spending = (
  by: Grouping,
  filter: Filter = {},
  overrides?: PriceOverrides
): Asking<{ readonly groups: ReadonlyArray<Spending>; readonly total: Spending }> =>
  Effect.gen(function* () {
    const ask: Ask = (store, detail) => Effect.map(store.usage(by, filter, detail), (shares) => [shares])
    const [[used = []], price] = yield* withPrices(ask, overrides)
    const shares = [...used, ...(yield* (yield* Store).setAside(by, filter))]
    const [first, second] = [by].flat()
    const groups = divided(shares, "group", first, price).flatMap(({ name: group, own, spent }) =>
      second
        ? divided(own, "subgroup", second, price).map((part) => compact({ group, subgroup: part.name, ...part.spent }))
        : [compact({ group, ...spent })]
    )
    return { total: price(shares), groups }
  })

/** What each of some sessions cost, in their order. */
export const spendingOfSessions = (
  sessions: ReadonlyArray<SessionKey>,
  overrides?: PriceOverrides
): Asking<ReadonlyArray<Spending>> =>
  Effect.map(
    withPrices((store, detail) => store.usageOfSessions(sessions, detail), overrides),
    ([lists, price]) => lists.map(price)
  )

/** What each of some sessions cost together with its subagents' own sessions, in their order. */
export const spendingOfFamilies = (
  families: ReadonlyArray<Family>,
  overrides?: PriceOverrides
): Asking<ReadonlyArray<Spending>> => {
  const sessions = families.flatMap(({ main, subagents }) => [main, ...subagents])
  return Effect.map(
    withPrices((store, detail) => store.usageOfSessions(sessions, detail), overrides),
    ([lists, price]) => {
      const rest = [...lists]
      return families.map(({ subagents }) => price(rest.splice(0, 1 + subagents.length).flat()))
    }
  )
}

/** What is counted at each of some events, with the model as the group. Over all events it adds up to the total. */
export const spendingOfEvents = (
  events: ReadonlyArray<Event>,
  overrides?: PriceOverrides
): Asking<ReadonlyArray<ReadonlyArray<Spending>>> =>
  Effect.map(
    withPrices((store) => store.usageOfEvents(events), overrides),
    ([lists, price]) =>
      lists.map((shares) =>
        Array.from(
          groupBy(shares, ({ terms }) => terms.model),
          ([group, own]) => ({ group, ...price(own) })
        )
      )
  )

/** The names of the user's prices that fit no model in the record. */
export const unusedPrices = (overrides: PriceOverrides = {}): Asking<ReadonlyArray<string>> =>
  Object.keys(overrides).length === 0
    ? Effect.succeed([])
    : Effect.flatMap(Store, (store) => Effect.map(store.models, (models) => unmatched(overrides, models)))
