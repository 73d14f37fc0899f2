// A request repeats the whole context of the one before. Where the cache does not have that, it is paid for again in full.
import { compact } from "@hookline/core/support"
import { type Coldness, type ColdRequest, type Filter, Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { PriceOverrides } from "./prices.ts"
import { type Asking, atListPrice, loadPrice, noTokens, type Price, rounded } from "./pricing.ts"

/** A request that sent its earlier context again, and did not read it from the cache. */
export const CacheMiss = Schema.Struct({
  time: Schema.String,
  /** Those that the request before had sent already. */
  tokens: Schema.Number,
  /** Their list price. Absent where the model has none. */
  costUsd: Schema.optional(Schema.Number),
  /** The part of it that reading them from the cache would have saved. No cache could have had a new summary. */
  extraUsd: Schema.optional(Schema.Number),
  /** What the record shows between the two requests. */
  cause: Schema.Literal("compaction", "model-switch", "changed", "pause", "unknown"),
  /** With the cause `changed`: the provider said that this part of the request was no longer the same. */
  changed: Schema.optional(Schema.String),
  /** The time since the request before. */
  afterMs: Schema.Number,
  model: Schema.optional(Schema.String),
  subagent: Schema.optional(Schema.String)
})
export type CacheMiss = typeof CacheMiss.Type

/** Providers cache in steps, and agents change the end of a context, so a little is always sent again. */
const least: Coldness = { tokens: 5000, part: 0.1 }

/** How long providers keep a context unless they are paid for an hour. */
const keptMs = { usual: 5 * 60_000, hourly: 60 * 60_000 }

/** A running total may name a model with a setting, as in `model[1m]`. */
const plainName = (model: string | undefined) => model?.split("[")[0]

const causeOf = (request: ColdRequest): CacheMiss["cause"] => {
  const { followsCompaction, changed, terms, before, first, cacheWriteHour } = request
  if (followsCompaction) return "compaction"
  if (terms.model && before.model && plainName(terms.model) !== plainName(before.model)) return "model-switch"
  if (changed) return "changed"
  const kept = before.cacheWriteHour + cacheWriteHour > 0 ? keptMs.hourly : keptMs.usual
  return first - before.time > kept ? "pause" : "unknown"
}

const missedBy = ({ context, before, input, cacheRead, cacheWrite }: ColdRequest): number => {
  const repeated = Math.min(context, before.context)
  const missed = Math.min(repeated - cacheRead, input + cacheWrite)
  return missed >= Math.max(least.tokens, least.part * repeated) ? missed : 0
}

const describe = (request: ColdRequest, price: Price): CacheMiss => {
  const { first, before, terms, subagent, cacheWrite, cacheWriteHour } = request
  const [tokens, cause] = [missedBy(request), causeOf(request)]
  // What is written to the cache is the start of the context, and so is what was missed.
  const written = Math.min(tokens, cacheWrite)
  const sent = {
    input: tokens - written,
    cacheWrite: written,
    cacheWriteHour: (written * cacheWriteHour) / (cacheWrite || 1)
  }
  const [costUsd, ifCached] = [sent, { cacheRead: tokens }].map(
    (part) => price([atListPrice(request, { ...noTokens, ...part })]).costUsd
  )
  return compact({
    ...{ time: new Date(first).toISOString(), tokens, costUsd },
    extraUsd: cause === "compaction" ? undefined : costUsd && rounded(costUsd - (ifCached ?? 0)),
    ...{ cause, changed: cause === "changed" ? request.changed : undefined },
    ...{ afterMs: first - before.time, model: terms.model, subagent }
  })
}

/** The cache misses in the order of time. */
export const findCacheMisses = (filter: Filter, overrides?: PriceOverrides): Asking<ReadonlyArray<CacheMiss>> =>
  Effect.gen(function* () {
    const requests = (yield* (yield* Store).coldRequests(filter, least)).filter((request) => missedBy(request) > 0)
    if (requests.length === 0) return []
    const price = yield* loadPrice(overrides)
    return requests.map((request) => describe(request, price))
  })
