const unitMs: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 }

/** Milliseconds for text such as `90s`, `15m`, `2h`, `7d` or `4w`. */
export const parseDuration = (text: string): number | undefined => {
  const [, amount, unit = ""] = /^(\d{1,6}(?:\.\d+)?) ?([smhdw])$/.exec(text.trim().toLowerCase()) ?? []
  return amount === undefined ? undefined : Number(amount) * (unitMs[unit] ?? 0)
}

/** The forms of a time, for help and errors. */
export const acceptedTimes =
  "an age (30m, 12h, 7d, 4w), today, yesterday, a date (2026-01-31) or a time (2026-01-31T14:05)"

const dayOf = (text: string, now: Date): Date | undefined => {
  const back = ["today", "yesterday"].indexOf(text)
  if (back >= 0) return new Date(now.getFullYear(), now.getMonth(), now.getDate() - back)
  const [year, month, day] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text)?.slice(1).map(Number) ?? []
  const date = year && month && day ? new Date(year, month - 1, day) : undefined
  // Date would roll 30 February over into March.
  return date?.getDate() === day && date?.getMonth() === (month ?? 0) - 1 ? date : undefined
}

/** Epoch milliseconds for what `acceptedTimes` lists, in local time. A whole day stands for its start or its end. */
export const parseTime = (input: string, edge: "start" | "end", now: Date = new Date()): number | undefined => {
  const text = input.trim().toLowerCase()
  const age = text === "now" ? 0 : parseDuration(text)
  if (age !== undefined) return +now - age
  const day = dayOf(text, now)
  if (day) return edge === "start" ? +day : day.setDate(day.getDate() + 1)
  const [, date = "", clock] = /^(\S{10})[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[+-]\d\d:\d\d)?)$/.exec(text) ?? []
  const time = clock && dayOf(date, now) ? Date.parse(`${date}T${clock.toUpperCase()}`) : Number.NaN
  return Number.isNaN(time) ? undefined : time
}
