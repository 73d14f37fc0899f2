/** Tokens, and the cost where a vendor reported one. */
export interface UsageTotals {
  readonly input: number
  readonly output: number
  readonly cacheRead: number
  readonly cacheWrite: number
  readonly costUsd?: number | undefined
}

/** What the price of a token depends on, besides its model and its time. */
export interface Terms {
  readonly provider?: string | undefined
  readonly tier?: string | undefined
  readonly region?: string | undefined
  /** All input tokens of the request, cached or not. It is unknown where only a sum of requests was reported. */
  readonly prompt?: number | undefined
}

/** A share of a session's usage. The entries of a session can be added. */
export interface UsageEntry extends UsageTotals, Terms {
  /** The id of the report that gave this entry its time. */
  readonly report: string
  readonly time: string
  readonly model?: string | undefined
  /** The part of `cacheWrite` that is kept for an hour. */
  readonly cacheWriteHour?: number | undefined
  /** A reported cost takes in these tokens, here or in another entry. */
  readonly covered?: true | undefined
  /** More tokens were used than the agent reported. */
  readonly partial?: true | undefined
}

export const tokenFields = ["input", "output", "cacheRead", "cacheWrite"] as const
export const noTokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }

export const combine = (a: UsageTotals, b: UsageTotals, operation: (a: number, b: number) => number): UsageTotals => {
  const [input, output] = [operation(a.input, b.input), operation(a.output, b.output)]
  const [cacheRead, cacheWrite] = [operation(a.cacheRead, b.cacheRead), operation(a.cacheWrite, b.cacheWrite)]
  return (a.costUsd ?? b.costUsd) === undefined
    ? { input, output, cacheRead, cacheWrite }
    : { input, output, cacheRead, cacheWrite, costUsd: operation(a.costUsd ?? 0, b.costUsd ?? 0) }
}

const add = (a: number, b: number): number => a + b

/** Adds up totals that do not overlap. */
export const sumUsage = (entries: ReadonlyArray<UsageTotals>): UsageTotals =>
  entries.reduce((total, entry) => combine(total, entry, add), noTokens)

/** All four kinds of token together. */
export const totalTokens = (usage: UsageTotals): number =>
  usage.input + usage.output + usage.cacheRead + usage.cacheWrite
