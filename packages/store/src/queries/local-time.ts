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

/** How far local time is ahead of UTC from some time on. */
interface Offset {
  readonly from: number
  readonly offsetMs: number
}

/** The offsets at some times, which come latest first. One that does not change is given once. */
export const offsetsAt = (times: ReadonlyArray<number>): ReadonlyArray<Offset> =>
  times
    .map((from) => ({ from, offsetMs: Math.round(new Date(from).getTimezoneOffset() * -60_000) }))
    .filter(({ offsetMs }, index, all) => offsetMs !== all[index + 1]?.offsetMs)

/** The spans of local time by which usage is grouped. */
export const periods = ["day", "week", "month"] as const
export type Period = (typeof periods)[number]

/** Whether usage that is grouped so is grouped by time. */
export const isPeriod = (name: string | undefined): name is Period => periods.includes(name as Period)

/** The period of a day, which is given as if it were in UTC. A week goes by its Monday. */
export const periodNamed = (period: Period, dayStart: number): string => {
  const date = new Date(dayStart)
  if (period === "week") date.setUTCDate(date.getUTCDate() - ((date.getUTCDay() + 6) % 7))
  return date.toISOString().slice(0, period === "month" ? 7 : 10)
}

/** The local period in which a time lies. */
export const periodAt = (period: Period, time: number): string =>
  periodNamed(period, time - new Date(time).getTimezoneOffset() * 60_000)
