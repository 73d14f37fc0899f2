// Lengths of time as people write them. Settings and policies hold them, so this is on the hook's path and loads no library.
import * as Either from "effect/Either"

const spellings = {
  years: /^(y|yrs?|years?)$/,
  months: /^(mos?|mons?|mths?|months?)$/,
  weeks: /^(w|wks?|weeks?)$/,
  days: /^(d|days?)$/,
  hours: /^(h|hrs?|hours?)$/,
  minutes: /^(m|mins?|minutes?)$/,
  seconds: /^(s|secs?|seconds?)$/
}

type Unit = keyof typeof spellings

/** A length of time, in the units in which it was written. */
export type Age = Readonly<Partial<Record<Unit, number>>>

const units = Object.keys(spellings) as ReadonlyArray<Unit>
const term = /(\d{1,6}(?:\.\d+)?|an?(?= )|one(?= )) ?([a-z]+)(?:,? (?:and )?)?/giy

/** Says that some text has several readings. Each is a meaning, and the text that has only that one. */
export const ambiguity = (
  text: string,
  ...readings: ReadonlyArray<readonly [meaning: string, write: string]>
): string =>
  `"${text}" could mean ${readings.map(([meaning]) => meaning).join(" or ")}. Write ${readings.map(([, write]) => write).join(" or ")}.`

const minutesOrMonths = (text: string): string => {
  const spelled = (unit: string) => text.replace(/(?<![a-z])m(?![a-z])/i, unit)
  return ambiguity(text, ["minutes", spelled("min")], ["months", spelled("mo")])
}

/** Reads `90s`, `7 days` or `1h 30m`, or says why the text is ambiguous. Undefined for text that is no age at all. */
export const readAge = (input: string): Either.Either<Age, string> | undefined => {
  const text = input.trim().replace(/\s+/g, " ")
  const terms = [...text.matchAll(term)]
  if (text === "" || terms.map(([whole]) => whole).join("") !== text) return undefined
  const age: Partial<Record<Unit, number>> = {}
  for (const [, amount = "", name = ""] of terms) {
    const unit = units.find((each) => spellings[each].test(name.toLowerCase()))
    if (!unit || unit in age) return undefined
    age[unit] = /\d/.test(amount) ? Number(amount) : 1
  }
  // Many tools write months as M, and nobody counts minutes beside years or weeks.
  const isLong = "years" in age || "weeks" in age
  const mayBeMonths = terms.some(([, , name]) => name === "M" || (name === "m" && isLong))
  return mayBeMonths ? Either.left(minutesOrMonths(text)) : Either.right(age)
}
