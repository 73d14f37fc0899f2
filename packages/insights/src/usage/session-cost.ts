import { totalTokens } from "@hookline/core/derive"
import { compact } from "@hookline/core/support"
import { type SessionKey, type Spent, Store, UsageShape } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { TimeSpent, timeOfSession } from "../time/time-spent.ts"
import { CacheMiss, findCacheMisses } from "./cache-misses.ts"
import { Compaction, ContextSize, contextOf, LargeOutput } from "./context.ts"
import { Habit, habitsWith } from "./habits.ts"
import type { PriceOverrides } from "./prices.ts"
import { type Asking, Cost, loadPrice, noTokens, type Price } from "./pricing.ts"
import { costByTurn, TurnCost } from "./turns.ts"

const dollars = Schema.optional(Schema.Number)

/** Why one session cost what it did, and where its time went. */
export const SessionCost = Schema.Struct({
  ...UsageShape.fields,
  ...Cost.fields,
  /** `estimatedUsd` by the kind of token. A vendor's own cost is not divided. */
  byToken: Schema.Struct({ input: dollars, output: dollars, cacheRead: dollars, cacheWrite: dollars }),
  habits: Schema.Array(Habit),
  turns: Schema.Array(TurnCost),
  context: Schema.Array(ContextSize),
  compactions: Schema.Int,
  compactedAt: Schema.Array(Compaction),
  cacheMisses: Schema.Array(CacheMiss),
  /** The calls that started subagents. */
  subagentCalls: Schema.Int,
  /** Their part of `costUsd`. Absent where there were some, and this session does not have their tokens or a price. */
  subagentsUsd: dollars,
  largestOutputs: Schema.Array(LargeOutput),
  time: TimeSpent
})
export type SessionCost = typeof SessionCost.Type

const byToken = (spent: ReadonlyArray<Spent>, price: Price): SessionCost["byToken"] => {
  const of = (part: (row: Spent) => Partial<Spent>) =>
    price(spent.map((row) => ({ ...row, ...noTokens, ...part(row) }))).estimatedUsd
  return compact({
    input: of(({ input }) => ({ input })),
    output: of(({ output }) => ({ output })),
    cacheRead: of(({ cacheRead }) => ({ cacheRead })),
    cacheWrite: of(({ cacheWrite, cacheWriteHour }) => ({ cacheWrite, cacheWriteHour }))
  })
}

/** Explains the whole of one session's cost. */
export const explainCost = (key: SessionKey, overrides?: PriceOverrides): Asking<SessionCost> =>
  Effect.gen(function* () {
    const [store, price] = [yield* Store, yield* loadPrice(overrides)]
    const only = { agent: key.agent, session: key.session, machine: key.machine ?? "" }
    const [events, spent] = [yield* store.ownConversation(key), yield* store.spentIn(key)]
    const { context, compactedAt, largestOutputs } = contextOf(events, spent)
    const subagentCalls = events.filter(
      ({ type, tool }) => type === "tool.finished" && tool?.kind === "subagent"
    ).length
    const subagents = price(spent.filter(({ subagent }) => subagent))
    const cacheMisses = yield* findCacheMisses(only, overrides)
    const habits = yield* habitsWith(cacheMisses, only, overrides)
    return compact({
      ...price(spent),
      byToken: byToken(spent, price),
      // A subagent's own session is no habit of itself.
      habits: habits.filter(({ habit }) => habit !== "subagents" || subagents.costUsd),
      turns: costByTurn(events, spent, price),
      ...{ context, compactions: compactedAt.length, compactedAt },
      cacheMisses,
      subagentCalls,
      subagentsUsd: subagentCalls === 0 && totalTokens(subagents) === 0 ? (subagents.costUsd ?? 0) : subagents.costUsd,
      largestOutputs,
      time: timeOfSession(events)
    })
  })
