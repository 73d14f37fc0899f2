import { groupBy, sumUsage, totalTokens, type UsageEntry } from "@hookline/core/derive"

/** All that a span says of an entry. */
export const usageKey = ({ time, model, input, output, cacheRead, cacheWrite, costUsd }: UsageEntry): string =>
  JSON.stringify({ time, model, input, output, cacheRead, cacheWrite, costUsd })

/**
 * The number of each entry, for its span's id: its place among `all` of the session's. Those include a fork's copies, so
 * that an id does not depend on which other sessions are known.
 */
export const numbered = (
  own: ReadonlyArray<UsageEntry>,
  all: ReadonlyArray<UsageEntry>
): ReadonlyMap<UsageEntry, number> => {
  const places = groupBy([...all.keys()], (place) => usageKey(all[place] as UsageEntry))
  const left = new Map(Array.from(places, ([key, some]) => [key, [...some]]))
  return new Map(
    [...own.entries()]
      .reverse()
      .map(([place, entry]) => [entry, left.get(usageKey(entry))?.pop() ?? all.length + place])
  )
}

/** A span cannot be taken back, so where a better report replaces an earlier one, only what it adds is sent. */
export const addedUsage = (
  before: ReadonlyArray<UsageEntry>,
  after: ReadonlyArray<UsageEntry>
): ReadonlyArray<UsageEntry> => {
  const unmatched = before.map(usageKey)
  const fresh = after.filter((entry) => {
    const place = unmatched.indexOf(usageKey(entry))
    return place < 0 || unmatched.splice(place, 1).length === 0
  })
  const last = fresh.at(-1)
  if (unmatched.length === 0 || !last) return fresh
  const [was, is] = [sumUsage(before), sumUsage(after)]
  const gain = (field: keyof typeof is) => Math.max(0, (is[field] ?? 0) - (was[field] ?? 0))
  const tokens = {
    input: gain("input"),
    output: gain("output"),
    cacheRead: gain("cacheRead"),
    cacheWrite: gain("cacheWrite")
  }
  const added = { ...last, ...tokens, costUsd: gain("costUsd") || undefined }
  return totalTokens(added) > 0 || added.costUsd ? [added] : []
}
