import type { Usage } from "@hookline/core"
import { Field, type Observation } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"

const Tokens = Schema.Struct({
  model: Field.text,
  inputTokens: Field.number,
  outputTokens: Field.number,
  cacheReadTokens: Field.number,
  cacheWriteTokens: Field.number
})

/** The fields of a line's `data` that count tokens, or say whose they are. */
export const UsageFields = Schema.Struct({
  model: Field.text,
  selectedModel: Field.text,
  newModel: Field.text,
  outputTokens: Field.number,
  usage: Field.maybe(Tokens),
  totalNanoAiu: Field.number,
  totalPremiumRequests: Field.number,
  modelMetrics: Field.record(Schema.Struct({ usage: Field.maybe(Tokens), totalNanoAiu: Field.number }))
})
type Data = typeof UsageFields.Type

/** `inputTokens` includes the cached ones. The `cost` beside it is not money. */
const tokensOf = (tokens: typeof Tokens.Type): Omit<Usage, "scope"> => {
  const { inputTokens: all, outputTokens: output, cacheReadTokens: cacheRead, cacheWriteTokens: cacheWrite } = tokens
  return { input: all && Math.max(0, all - (cacheRead ?? 0) - (cacheWrite ?? 0)), output, cacheRead, cacheWrite }
}

/** Copilot bills in AI credits, which are worth a cent, and counts them in billionths. */
const dollarsOf = (nanoCredits: number): number => nanoCredits / 1e11

/** Counts how often a running total has begun again, which shows only when it falls. */
const makeRestartCounter = (): ((total: number) => number) => {
  let [last, restarts] = [0, 0]
  return (total) => {
    if (total < last) restarts++
    last = total
    return restarts
  }
}

type Read = (data: Data) => ReadonlyArray<Observation>

/** Gives what a running total of premium requests has gained. `run` changes when the totals are known to have begun again. */
const makePremiumReader = (): ((data: Data, run?: number) => ReadonlyArray<Observation>) => {
  let [last, atExit, lastRun] = [0, 0, 0]
  return ({ totalPremiumRequests: total }, run) => {
    if (total === undefined) return []
    const isAnew = total < last || (run !== undefined && run !== lastRun && last === atExit)
    const used = Number((isAnew ? total : total - last).toFixed(6))
    last = total
    if (run !== undefined) [atExit, lastRun] = [total, run]
    return used > 0 ? [{ type: "other", quota: { name: "premium requests", used } }] : []
  }
}

/**
 * Reads one session's tokens and cost, from the kinds of line that have held them. Premium requests are read only where
 * the lines start with the session, since a total that is met midway does not say what is new.
 */
export const makeUsageReader = (
  isWhole: boolean
): Readonly<Record<"ofChoice" | "ofRecord" | "ofMessage" | "ofCheckpoint" | "ofShutdown", Read>> => {
  const premium = isWhole ? makePremiumReader() : () => []
  let hasRecords = false
  let chosen: string | undefined
  // In spring 2026 the totals began again at each resume.
  const [tokenRestarts, creditRestarts] = [makeRestartCounter(), makeRestartCounter()]
  const credits: Read = ({ totalNanoAiu: total }) =>
    total
      ? [
          {
            type: "usage.reported",
            usage: { scope: "session", key: `credits ${creditRestarts(total)}`, costUsd: dollarsOf(total) }
          }
        ]
      : []
  return {
    // Older replies do not name their model.
    ofChoice: ({ selectedModel, newModel = selectedModel }) => {
      chosen = newModel ?? chosen
      return []
    },
    ofRecord: ({ usage }) => {
      hasRecords = true
      return usage
        ? [{ type: "usage.reported", model: usage.model, usage: { scope: "response", ...tokensOf(usage) } }]
        : []
    },
    // With the checkpoints, all that is left of an older session that has not closed.
    ofMessage: ({ outputTokens: output, model = chosen }) =>
      output && !hasRecords
        ? [{ type: "usage.reported", model, usage: { scope: "response", output, partial: true } }]
        : [],
    ofCheckpoint: (data) => [...credits(data), ...premium(data)],
    ofShutdown: (data) => {
      const models = Object.entries(data.modelMetrics ?? {})
      const restarts = tokenRestarts(models.reduce((sum, [, { usage }]) => sum + (usage?.inputTokens ?? 0), 0))
      const isBilled = models.some(([, { totalNanoAiu }]) => totalNanoAiu)
      const totals = models.map(([model, { usage = {}, totalNanoAiu = 0 }]): Observation => {
        const costUsd = isBilled ? dollarsOf(totalNanoAiu) : undefined
        return {
          type: "usage.reported",
          model,
          usage: { scope: "session", key: `${model} ${restarts}`, ...tokensOf(usage), costUsd }
        }
      })
      return [...totals, ...credits(data), ...premium(data, restarts)]
    }
  }
}
