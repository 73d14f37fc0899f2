export type Bucket = "hour" | "day"

/** A chart covers at most this many hours or days: the latest. */
const most = 366
const least = { hour: 12, day: 7 }

/** Stands for a day such as `2026-01-31`: its start in UTC, where all days are equally long. */
export const dayStart = (day: string): number => Date.parse(day)

const hourMs = 3_600_000

/** Rows by hour or day, oldest first and with the empty ones between. */
export const inBuckets = <A>(
  rows: ReadonlyArray<A>,
  startOf: (row: A) => number,
  bucket: Bucket
): ReadonlyArray<{ readonly start: number; readonly rows: ReadonlyArray<A> }> => {
  if (rows.length === 0) return []
  const last = rows.reduce((latest, row) => Math.max(latest, startOf(row)), -Infinity)
  const step = bucket === "day" ? 24 * hourMs : hourMs
  // Rounded, since some clocks change by half an hour.
  const stepsBack = (row: A) => Math.round((last - startOf(row)) / step)
  const span = rows.reduce((longest, row) => Math.max(longest, stepsBack(row) + 1), least[bucket])
  const buckets = Array.from({ length: Math.min(span, most) }, (_, back) => ({
    start: last - back * step,
    rows: [] as Array<A>
  }))
  for (const row of rows) buckets[stepsBack(row)]?.rows.push(row)
  return buckets.reverse()
}
