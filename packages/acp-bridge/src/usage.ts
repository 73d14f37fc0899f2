import type { RunnerService, Usage } from "@hookline/core"
import { type Fields, fieldsOf, recordsOf, stringOf } from "@hookline/core/adapter"
import { isNumber } from "effect/Predicate"

/** Agents differ on whether the input holds the cached tokens, which the total tells. */
const usageOf = (usage: unknown): Usage => {
  const [input, output, total, cacheRead, cacheWrite] = ["input", "output", "total", "cachedRead", "cachedWrite"]
    .map((name) => fieldsOf(usage)[`${name}Tokens`])
    .map((count) => (isNumber(count) ? count : undefined))
  const cached = total === (input ?? 0) + (output ?? 0) ? (cacheRead ?? 0) + (cacheWrite ?? 0) : 0
  return { scope: "turn", input: input && Math.max(0, input - cached), output, cacheRead, cacheWrite }
}

const counts = ["input", "output", "cacheRead", "cacheWrite"] as const

/** Reads the tokens of one process's turns in order, and gives each turn's own. */
export const makeUsageReader = (runner: RunnerService | undefined): ((usage: unknown) => Usage) => {
  let before: Usage | undefined
  return (usage) => {
    const [earlier, now] = [before, usageOf(usage)]
    if (!runner?.sumsUsage || !usage) return now
    before = now
    const own = counts.map((name) => [name, now[name] && now[name] - (earlier?.[name] ?? 0)] as const)
    // A sum that has shrunk has begun again.
    return own.some(([, count = 0]) => count < 0) ? now : { ...now, ...Object.fromEntries(own) }
  }
}

/** The session's cost so far, which a `usage_update` may have. */
export const costOf = ({ sessionUpdate, cost }: Fields): Usage | undefined => {
  const { amount, currency } = fieldsOf(cost)
  const isCost = sessionUpdate === "usage_update" && currency === "USD"
  return isCost && isNumber(amount) && amount > 0 && amount < Infinity
    ? { scope: "session", costUsd: amount }
    : undefined
}

/** The model that a result or an update names as the session's: as an option, or in the older field `models`. */
export const modelIn = ({ configOptions, models }: Fields): string | undefined =>
  stringOf(recordsOf(configOptions).find(({ category }) => category === "model")?.currentValue) ??
  stringOf(fieldsOf(models).currentModelId)
