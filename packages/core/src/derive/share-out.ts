// A total may come days after the work, and does not say how each request was billed. The replies within it do.
import { firstIndex } from "./lanes.ts"
import { sumUsage, tokenFields, totalTokens, type UsageEntry } from "./totals.ts"

/** Each reply's part of an amount. Rounding the running sum keeps the parts whole and their total exact. */
const partsOf = (amount: number, weights: ReadonlyArray<number>, round: (part: number) => number): Array<number> => {
  const total = weights.reduce((sum, weight) => sum + weight, 0)
  let [weighed, given] = [0, 0]
  return weights.map((weight) => {
    weighed += weight
    const before = given
    given = weighed === total ? amount : round((amount * weighed) / total)
    return given - before
  })
}

/** The replies after one time and up to another, from a list in order of time. */
export const repliesBetween = (
  replies: ReadonlyArray<UsageEntry>,
  after: string,
  upTo?: string
): ReadonlyArray<UsageEntry> => {
  const indexAfter = (time: string) => firstIndex(replies, (reply) => reply.time > time)
  return replies.slice(indexAfter(after), upTo === undefined ? undefined : indexAfter(upTo))
}

/** A total may name its model with a setting, as in `model[1m]`, that the replies leave out. */
export const withoutSetting = (model: string | undefined): string | undefined => model?.split("[")[0]

const billedLike = (reply: UsageEntry, share: UsageEntry): UsageEntry => {
  const { provider = share.provider, tier = share.tier, region = share.region, prompt, cacheWriteHour } = reply
  const hour = cacheWriteHour ? Math.round((share.cacheWrite * cacheWriteHour) / reply.cacheWrite) : undefined
  return { ...share, model: share.model ?? reply.model, provider, tier, region, prompt, cacheWriteHour: hour }
}

/** Divides a total among its replies. Each part takes a reply's time and, if the model is the same, its terms. */
export const shareOut = (total: UsageEntry, replies: ReadonlyArray<UsageEntry>): ReadonlyArray<UsageEntry> => {
  const model = withoutSetting(total.model)
  const sameModel = replies.filter((reply) => model === undefined || withoutSetting(reply.model) === model)
  const own = sameModel.length > 0 ? sameModel : replies
  if (own.length === 0) return [total]
  const sizes = own.map(totalTokens)
  const weightsOf = (field: (typeof tokenFields)[number]) =>
    own.some((reply) => reply[field] > 0) ? own.map((reply) => reply[field]) : sizes
  const tokens = tokenFields.map((field) => [field, partsOf(total[field], weightsOf(field), Math.round)] as const)
  const costs = total.costUsd === undefined ? undefined : partsOf(total.costUsd, sizes, (part) => part)
  // A run that crashed is missing from the total of the run that resumed it.
  const isShort = totalTokens(total) > 0 && sumUsage(sameModel.filter(({ partial }) => partial)).output > total.output
  return own.map((reply, index) => {
    const share: UsageEntry = {
      ...total,
      report: reply.report,
      time: reply.time,
      ...Object.fromEntries(tokens.map(([field, parts]) => [field, parts[index]])),
      ...(costs && { costUsd: costs[index] }),
      ...(isShort && { partial: true })
    }
    return own === sameModel ? billedLike(reply, share) : share
  })
}
