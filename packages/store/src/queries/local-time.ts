// The database counts by quarter hours, of which every time zone's hours and days are made. They are named here.

export const quarterMs = 15 * 60_000

export type Bucket = "hour" | "day"

/** The start of the local hour or day in which a time lies. */
export const startOf = (bucket: Bucket, time: number): number => {
  const date = new Date(time)
  if (bucket === "day") return date.setHours(0, 0, 0, 0)
  // Subtracted, since an hour comes twice when the clocks go back.
  return time - (date.getMinutes() * 60_000 + date.getSeconds() * 1000 + date.getMilliseconds())
}
