// The database sums by quarter hours. They are put into local hours and days here, so its time zone plays no part.

/** A span of local time by which figures are grouped. */
export type Bucket = "hour" | "day"

/** The start of the local hour or day in which a time lies. */
export const startOf = (bucket: Bucket, time: number): number => {
  const date = new Date(time)
  if (bucket === "day") return date.setHours(0, 0, 0, 0)
  // Subtracted, since an hour comes twice when the clocks go back.
  return time - (date.getMinutes() * 60_000 + date.getSeconds() * 1000 + date.getMilliseconds())
}

/** The local day in which a time lies, as 2026-01-31. */
export const dayOf = (time: number): string =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
