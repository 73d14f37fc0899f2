// Small changes to real samples, of the kinds that break parsers. What comes out is only ever parsed.
import type { Random } from "./random.ts"

const marks = [
  ..." \t\n\r\0\"'`\\/{}[]()<>$&|;:,.=*?!#%@~+-_0aA",
  ...["\r\n", "\ud800", "\udfff", "\ufeff", "\u2028", "\u202e", "\u0301", "\u009b", "İ", "ß", "漢", "😀"],
  ...["\x1b[", "\x1b]0;", "$(", "${", "<<", "<<'E'\n", "{a,b}", "**/", "../", "/*", "//", "&a ", "*a", "- ", "```"],
  ...["%00", "%zz", "\\u", "--", "$&", "://", "token=", "Bearer ", "-----BEGIN ", "*** Add File: ", "<user_query>"]
]
const words = [
  ...["", " ", "__proto__", "constructor", "toString", "length", "null", "NaN", "Infinity", "-1", "1e999", "C:\\", "/"],
  ...["0000-01-01T00:00:00Z", "9999-12-31T23:59:59.999Z", "9999-12-31T24:00:00Z", "+275760-09-13T00:00:00.000Z"],
  ...["1969-12-31T23:59:59.9999999Z", "2026-02-30T00:00:00Z", "1883-11-18T12:00:00Z"]
]
const numbers = [0, -1, 0.5, 1e-320, 2 ** 31, 2 ** 53, 2 ** 63, -(2 ** 63), 8.64e15 + 1, 1e21, 1.7e308, -1.7e308]

const repeated = (random: Random, piece: string): string => piece.repeat(random.length() / (piece.length || 1))

export const mutateText = (random: Random, sample: string): string =>
  random
    .some(3, () => random.below(8))
    .reduce((text, change) => {
      const at = random.below(text.length + 1)
      const [before, after] = [text.slice(0, at), text.slice(at)]
      const from = random.below(text.length)
      return [
        () => before + random.pick(marks) + after,
        () => before + random.pick(marks) + after.slice(1),
        () => before + random.pick(words) + after.replace(/^\w+/, ""),
        () => before + after.slice(1 + random.below(12)),
        () => before + text.slice(from, from + random.below(80)) + after,
        () => before + repeated(random, random.some(2, () => random.pick(marks)).join("")) + after,
        () => before + repeated(random, after.slice(0, 1 + random.below(16))) + after,
        () => before
      ][change]()
    }, sample)

export const mutateBytes = (random: Random, sample: string | Uint8Array): Buffer => {
  const bytes =
    typeof sample === "string"
      ? Buffer.from(mutateText(random, sample), random.oneIn(10) ? "utf16le" : "utf8")
      : Buffer.from(sample)
  if (typeof sample !== "string" || random.oneIn(3)) bytes[random.below(bytes.length)] = random.below(256)
  return bytes
}

/** Another value of the same type. */
export const twist = (random: Random, value: unknown): unknown => {
  if (typeof value === "number") return random.pick(numbers)
  if (typeof value === "boolean") return !value
  if (typeof value !== "string") return mutateJson(random, value)
  if (/^[[{]/.test(value) && random.oneIn(2)) {
    try {
      return JSON.stringify(mutateJson(random, JSON.parse(value)))
    } catch {
      // Text that only starts like JSON.
    }
  }
  return random.oneIn(3) ? random.pick(words) : mutateText(random, value)
}

const nested = (depth: number, open: string, close: string) =>
  JSON.parse(`${open.repeat(depth)}1${close.repeat(depth)}`)

/** A value of any type. */
const stranger = (random: Random, value: unknown): unknown =>
  random.pick([
    () => random.pick([null, true, [], {}, [null], [[]], [value], { text: value }]),
    () => random.pick(numbers),
    () => random.pick(words),
    // Neither can be turned into text.
    () => random.pick([{ toString: 1 }, [{ toString: null }]]),
    () => Object.fromEntries([[random.pick(words), value]]),
    () => Array(random.length()).fill(random.pick([0, "a", null, {}])),
    () => (random.oneIn(2) ? nested(120, "[", "]") : nested(120, '{"content":', "}"))
  ])()

/** A copy of a JSON value with one change, at any depth. */
export const mutateJson = (random: Random, value: unknown): unknown => {
  if (typeof value !== "object" || value === null)
    return value === null || random.oneIn(2) ? stranger(random, value) : twist(random, value)
  const entries = Object.entries(value)
  if (entries.length === 0 || random.oneIn(12)) return stranger(random, value)
  const at = random.below(entries.length)
  const [key, inner] = entries[at]
  if (random.oneIn(8)) entries.splice(at, 1)
  else if (random.oneIn(12)) entries.push([random.pick(words), inner])
  else entries[at] = [key, mutateJson(random, inner)]
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries)
}

export const mutateValue = (random: Random, value: unknown): unknown =>
  random.some(3, () => 0).reduce((changed) => mutateJson(random, changed), value)

/** Records of which some are changed, lost, repeated or out of order. */
export const mutateRecords = (random: Random, records: ReadonlyArray<unknown>): Array<unknown> =>
  records.flatMap((record) => {
    if (random.oneIn(20)) return random.pick([[], [record, record], [random.pick(records), record]])
    return [random.oneIn(3) ? mutateValue(random, record) : record]
  })
