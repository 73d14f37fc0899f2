import type { Usage } from "@hookline/core"
import { Field, type Observation } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import * as Schema from "effect/Schema"

const Counts = Schema.Struct({
  input_tokens: Field.number,
  output_tokens: Field.number,
  cache_read_input_tokens: Field.number,
  cache_creation_input_tokens: Field.number,
  cache_creation: Field.struct({ ephemeral_1h_input_tokens: Field.number })
})
type Counts = typeof Counts.Type

export const Tokens = Schema.Struct({
  ...Counts.fields,
  speed: Field.text,
  service_tier: Field.text,
  inference_geo: Field.text,
  /** The requests that the API made for one reply. */
  iterations: Field.list(Schema.Struct({ ...Counts.fields, type: Field.text, model: Field.text }))
})
type Tokens = typeof Tokens.Type

/** By model. */
export const ModelUsage = Field.record(
  Schema.Struct({
    inputTokens: Field.number,
    outputTokens: Field.number,
    cacheReadInputTokens: Field.number,
    cacheCreationInputTokens: Field.number,
    costUSD: Field.number,
    contextWindow: Field.number
  })
)

const countsOf = (counts: Counts): Omit<Usage, "scope"> => ({
  input: counts.input_tokens,
  output: counts.output_tokens,
  cacheRead: counts.cache_read_input_tokens,
  cacheWrite: counts.cache_creation_input_tokens,
  cacheWriteHour: counts.cache_creation?.ephemeral_1h_input_tokens || undefined
})

const promptSize = (counts: Counts): number =>
  (counts.input_tokens ?? 0) + (counts.cache_read_input_tokens ?? 0) + (counts.cache_creation_input_tokens ?? 0)

/** Requests that are billed beside a reply, and are not in its counts. */
const isBeside = ({ type }: { readonly type?: string | undefined }): boolean =>
  type === "advisor_message" || type === "compaction"

/** How full the context is after a reply. */
export const contextAfter = (tokens: Tokens = {}): number => {
  const last = tokens.iterations?.findLast((request) => !isBeside(request)) ?? tokens
  return promptSize(last) + (last.output_tokens ?? 0)
}

/** The tier `priority` is capacity that is bought in advance, and has no price of its own for a token. */
export const tokensOf = (tokens: Tokens): Omit<Usage, "scope"> => {
  const { speed, service_tier: tier, inference_geo: region, iterations = [] } = tokens
  const prompts = iterations.filter((request) => !isBeside(request)).map(promptSize)
  return {
    ...countsOf(tokens),
    largestPrompt: prompts.length > 1 ? prompts.reduce((a, b) => Math.max(a, b)) : undefined,
    tier: speed === "fast" ? speed : tier === "batch" ? tier : undefined,
    region: region === "us" ? region : undefined
  }
}

/** One report for each model. `key` tells one turn's reports from another's. */
export const modelReports = (
  models: typeof ModelUsage.from.Type,
  scope: Usage["scope"],
  key = ""
): ReadonlyArray<Observation> =>
  Object.entries(models ?? {}).map(([model, used]) => ({
    type: "usage.reported",
    model,
    usage: {
      scope,
      key: key + model,
      input: used.inputTokens,
      output: used.outputTokens,
      cacheRead: used.cacheReadInputTokens,
      cacheWrite: used.cacheCreationInputTokens,
      costUsd: used.costUSD
    }
  }))

export const Diagnostics = Field.struct({ cache_miss_reason: Field.struct({ type: Field.text }) })

interface Reply {
  readonly diagnostics?: typeof Diagnostics.from.Type
  readonly id?: string | undefined
  readonly usage?: Tokens | undefined
}

/**
 * A reply's tokens, and then those of each request beside it, under that request's own model. Each line of a reply
 * repeats its usage, and early ones hold partial counts. A fork copies a reply whole, so only `session` tells them apart.
 */
export const replyReports = ({ id, usage, diagnostics }: Reply = {}, session?: string): ReadonlyArray<Observation> => {
  if (!usage) return []
  const own = tokensOf(usage)
  const common = { type: "usage.reported", merge: { original: id } } as const
  const beside = (usage.iterations ?? []).filter(isBeside).map((request, index): Observation => {
    const terms = { region: own.region, tier: request.type === "compaction" ? own.tier : undefined }
    return {
      ...common,
      ...(request.model && { model: request.model }),
      usage: { scope: "response", key: id && `${id}/${index}`, ...countsOf(request), ...terms },
      identity: hashOf(session, id, index, request)
    }
  })
  const changed = /^(messages|system|tools)_changed$/.exec(diagnostics?.cache_miss_reason?.type ?? "")?.[1]
  return [{ ...common, usage: { scope: "response", key: id, ...own, changed: changed as Usage["changed"] } }, ...beside]
}
