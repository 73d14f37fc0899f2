import { type Age, ambiguity, readAge } from "@hookline/home"
import * as Either from "effect/Either"
import { DateTime, Duration } from "luxon"
import { english, readDate } from "./dates.ts"

/** The forms of a time, for help and errors. */
export const acceptedTimes =
  "an age (30m, 12h, 7d, 3mo, 1y), today, yesterday, a date (2026-01-31) or a time (2026-01-31T14:05)"

const millisOf = (age: Age): number => Duration.fromObject(age, english).toMillis()

/** Milliseconds for text such as `90s`, `15m` or `2 hours`, or a sentence that says what to write instead. */
export const readDuration = (input: string): Either.Either<number, string> => {
  const text = input.trim()
  if (/^\d+$/.test(text)) return Either.left(ambiguity(text, ["seconds", `${text}s`], ["minutes", `${text}m`]))
  const age = readAge(text) ?? Either.left(`"${text}" is no length of time. Write one such as 90s, 15m or 2h.`)
  return Either.map(age, millisOf)
}

/** The same, without the reason. */
export const parseDuration = (text: string): number | undefined => Either.getOrUndefined(readDuration(text))

/** Months and years follow the calendar, which is slow to load. A day is 24 hours, also when the clocks change. */
const before = (now: DateTime, { years = 0, months = 0, ...fixed }: Age): number =>
  Math.round(+(years || months ? now.minus({ years, months }) : now) - millisOf(fixed))

/** The readings of a number without a unit. */
const bareNumber = (text: string): string => {
  const day = DateTime.fromFormat(text, "yyyyMMdd", english)
  const seconds = text.length > 11 ? text.slice(0, -3) : text
  if (day.isValid) return ambiguity(text, ["a date", day.toISODate()], ["Unix time", `@${text}`])
  if (text.length > 8 && seconds === text) return `"${text}" has no unit. For Unix time, write @${text}.`
  if (text.length > 8) return ambiguity(text, ["Unix seconds", `@${text}`], ["milliseconds", `@${seconds}`])
  if (/^(19|20)\d\d$/.test(text)) return ambiguity(text, ["a year", `${text}-01-01`], ["days ago", `${text}d`])
  return ambiguity(text, ["days", `${text}d`], ["hours", `${text}h`])
}

/** Forms that other tools take, each in its own way. */
const doubtAbout = (text: string, now: DateTime): string | undefined => {
  if (/^\d{1,13}$/.test(text)) return bareNumber(text)
  if (/^\d\d?:\d\d(:\d\d)?$/.test(text))
    return ambiguity(text, ["a time today", `"today ${text}"`], ["an age", "one such as 1h30m"])
  if (/^\d\d?([-/.]\d\d?){1,2}$/.test(text)) {
    return `"${text}" could start with the day, the month or the year. Write the year first, as in ${now.toISODate()}.`
  }
  const unit = (["week", "month", "year"] as const).find((each) => text === `last ${each}`)
  const start = unit && now.minus({ [unit]: 1 }).startOf(unit)
  return (
    start && ambiguity(text, [`a ${unit} ago`, `"1 ${unit}"`], [`the calendar's last ${unit}`, `${start.toISODate()}`])
  )
}

/**
 * Epoch milliseconds for an age, a date or a time, or a sentence that says what to write instead. Without a zone it is
 * local time. A whole day, week or month stands for its start or its end.
 */
export const readTime = (
  input: string,
  edge: "start" | "end",
  at: Date = new Date()
): Either.Either<number, string> => {
  const typed = input.trim().replace(/\s+/g, " ")
  const [text, now] = [typed.toLowerCase(), DateTime.fromMillis(+at, english)]
  const unknown = `"${typed}" is no time. Write ${acceptedTimes}.`
  const read = (): Either.Either<number, string> => {
    if (text === "now") return Either.right(+at)
    if (/^@\d{1,11}$/.test(text)) return Either.right(Number(text.slice(1)) * 1000)
    if (/^\d{8}t\d{6}z$/.test(text)) return Either.right(+DateTime.fromISO(text, english))
    const age = readAge(typed.replace(/^(now ?)?- ?| ago$/i, ""))
    if (age) return Either.map(age, (length) => before(now, length))
    const date = text.length <= 100 ? readDate(text, now) : undefined
    return date ? Either.map(date, (span) => span[edge]) : Either.left(doubtAbout(text, now) ?? unknown)
  }
  return Either.filterOrLeft(read(), Number.isFinite, () => unknown)
}

/** The same, without the reason. */
export const parseTime = (input: string, edge: "start" | "end", now: Date = new Date()): number | undefined =>
  Either.getOrUndefined(readTime(input, edge, now))
