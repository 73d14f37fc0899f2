import type { Event } from "@hookline/core"

/** Scripts that are written without spaces. Each character is indexed as a word, and a query is a phrase of them. */
const unspaced =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/gu

/** Colour codes would glue themselves to the next word, and SQLite may stop at a NUL. */
const withoutNoise = (text: string): string => text.replace(/\x1b\[[\d;]{0,32}[A-Za-z]/g, "").replaceAll("\0", " ")

/** Text as the index takes it. */
export const toWords = (text: string): string => (/[^\0-\u0dff]/.test(text) ? text.replace(unspaced, " $& ") : text)

/** What can be found in an event. */
export const searchableText = ({ type, text, tool }: Event): string => {
  if (type === "prompt.submitted" || type === "message") return withoutNoise(text ?? "")
  if (!tool || !type.startsWith("tool.")) return ""
  return withoutNoise([tool.command, ...(tool.paths ?? []), tool.error, tool.output].filter(Boolean).join("\n"))
}

const termsOf = (query: string): ReadonlyArray<string> =>
  withoutNoise(query)
    .split(/\s+/)
    .filter((term) => /[\p{L}\p{N}]/u.test(term))

/** An FTS5 query in which nothing that the user typed is syntax: every term must start a word. Empty if it has none. */
export const toMatch = (query: string): string =>
  termsOf(query)
    .map((term) => `"${toWords(term).replaceAll('"', " ")}"*`)
    .join(" ")

const around = { before: 40, after: 120 }

/** A line of text around the first place where the query, or else one of its words, occurs. */
export const snippetOf = (text: string, query: string): string => {
  const lower = text.toLowerCase()
  const needles = [query.trim(), ...termsOf(query), ...(query.match(/[\p{L}\p{N}]+/gu) ?? [])]
  const at = needles.map((needle) => lower.indexOf(needle.toLowerCase())).find((index) => index >= 0) ?? 0
  const [start, end] = [Math.max(0, at - around.before), at + query.length + around.after]
  const line = text
    .slice(start, end)
    .replace(/\p{Surrogate}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
  return `${start > 0 ? "…" : ""}${line}${end < text.length ? "…" : ""}`
}
