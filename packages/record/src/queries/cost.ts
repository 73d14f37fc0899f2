// Every query that gives tokens gets them and their cost here, at the user's own prices where the settings have any.
import type { Event } from "@hookline/core"
import { compact } from "@hookline/core/support"
import { loadSettings } from "@hookline/home"
import {
  Cost,
  type PriceOverrides,
  type Spending,
  spending,
  spendingOfEvents,
  spendingOfSessions,
  unusedPrices
} from "@hookline/insights"
import { type Filter, type Grouping, Session, UsageShape } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Answering } from "./define.ts"
import { QueryError } from "./errors.ts"

/** Tokens, and what they cost. */
export const Priced = Schema.Struct({ ...UsageShape.fields, ...Cost.fields })
export type Priced = typeof Priced.Type

/** A session, with what it cost. */
export const PricedSession = Schema.Struct({
  ...Session.fields,
  usage: Priced,
  /** As in `usage`, which says what it leaves out. */
  costUsd: Schema.optional(Schema.Number)
})
export type PricedSession = typeof PricedSession.Type

/** The user's own prices. */
export const prices: Answering<PriceOverrides | undefined> = Effect.map(loadSettings, (settings) => settings.prices)

/** The first filter that cannot apply to cost. */
const filterOnCalls = (filter: Filter): string | undefined =>
  (["tool", "kind", "outcome", "path", "rule"] as const).find((name) => filter[name] !== undefined)

/** Why such a filter cannot apply. */
const notByCall = "a model is paid for its replies, not for single calls"

/** For a query that is about tokens alone. */
export const refuseFilterOnCalls = (filter: Filter): Answering<void> => {
  const parameter = filterOnCalls(filter)
  const problem = `cannot apply to tokens or cost: ${notByCall}. Leave it out, or ask \`sessions\` for those with such a call.`
  return parameter === undefined ? Effect.void : new QueryError({ reason: "invalid", parameter, problem })
}

/** Why totals have no cost under a filter, if that is so. */
export const whyNoCost = (filter: Filter): string | undefined => {
  const name = filterOnCalls(filter)
  return name && `Cost is left out, since it cannot be filtered by ${name}: ${notByCall}.`
}

/** Tokens and cost in groups, and their total. */
export const pricedUsage = (
  by: Grouping,
  filter: Filter
): Answering<Effect.Effect.Success<ReturnType<typeof spending>>> =>
  Effect.flatMap(prices, (own) => spending(by, filter, own))

/** Tokens without any word on their cost. */
export const withoutCost = ({ input, output, cacheRead, cacheWrite }: typeof UsageShape.Type): Priced => ({
  ...{ input, output, cacheRead, cacheWrite },
  ...{ estimated: false, unpriced: [] }
})

/** How a row of totals gets its cost. Under a filter on calls it has none, and `costOmitted` says why. */
interface Costing {
  readonly total: Priced | undefined
  readonly of: (group: string | undefined) => Priced | undefined
  readonly costOmitted?: string
}

/** The cost for the rows of a query that counts other things too. */
export const costing = (by: Grouping, filter: Filter): Answering<Costing> => {
  const costOmitted = whyNoCost(filter)
  if (costOmitted) return Effect.succeed({ total: undefined, of: () => undefined, costOmitted })
  return Effect.map(pricedUsage(by, filter), ({ groups, total }) => {
    const byName = new Map(groups.map(({ group, ...figures }) => [group || undefined, figures]))
    return { total, of: (group) => byName.get(group) }
  })
}

/** Sessions, each with its whole cost. */
export const pricedSessions = (sessions: ReadonlyArray<Session>): Answering<ReadonlyArray<PricedSession>> =>
  Effect.map(
    Effect.flatMap(prices, (own) => spendingOfSessions(sessions, own)),
    (costs) =>
      sessions.map((session, index) =>
        compact({ ...session, usage: costs[index] as Spending, costUsd: costs[index]?.costUsd })
      )
  )

/** The tokens and cost that are counted at each of some events, with the model as the group. */
export const pricedEvents = (events: ReadonlyArray<Event>): Answering<ReadonlyArray<ReadonlyArray<Spending>>> =>
  Effect.flatMap(prices, (own) => spendingOfEvents(events, own))

/** The names under `prices` in the settings that fit no recorded model. */
export const strayPrices: Answering<ReadonlyArray<string>> = Effect.flatMap(prices, unusedPrices)
