import type { Event, Tool } from "@hookline/core"
import { type Change, changesOf } from "@hookline/core/derive"

/** Scripts that are written without spaces. Each character is indexed as a word, and a query is a phrase of them. */
const unspaced =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/gu

/** Colour codes would glue themselves to the next word, and SQLite may stop at a NUL. */
const withoutNoise = (text: string): string => text.replace(/\x1b\[[\d;]{0,32}[A-Za-z]/g, "").replaceAll("\0", " ")

/** Drops the accents of Latin letters, which may be the ASCII letter just before. */
const fold = (run: string): string =>
  run
    // No language stacks so many marks, and normalising takes the square of their number.
    .replace(/\p{M}{30}/gu, "$& ")
    .normalize("NFD")
    .replace(/(?<=^|\p{sc=Latin})[\u0300-\u036f]+/gu, "")
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replace(/[^\p{L}\p{N}\p{M}]|\p{Variation_Selector}/gu, " ")
    .replace(unspaced, " $& ")

/** Text in which only ASCII is left to be folded and split, as FTS5's `ascii` tokenizer does. */
export const toWords = (text: string): string => text.replace(/[^\0-\x7f]+/g, fold)

/** The words of a text, as both engines index them. */
export const wordsOf = (text: string): ReadonlyArray<string> =>
  toWords(text)
    .toLowerCase()
    .match(/[^\0-/:-`{-\x7f]+/g) ?? []

/** The texts in a call's input. Its keys are the same in every call, and would match them all. */
const textsIn = (value: unknown, depth = 0): ReadonlyArray<string> => {
  if (typeof value === "string") return [value]
  if (typeof value !== "object" || value === null || depth > 16) return []
  return Object.values(value).flatMap((inner) => textsIn(inner, depth + 1))
}

/** Some agents give the whole file as a patch's context. */
const changedIn = ({ patch, before, after }: Change): ReadonlyArray<string | undefined> =>
  patch ? [patch.match(/^(?!--- |\+\+\+ )[-+].*/gm)?.join("\n")] : [before, after]

const callTexts = (event: Event, { name, kind, command, paths = [], input, error, output }: Tool) => [
  // Names such as Read are common words, and the filter on tools finds those.
  ...[kind === "mcp" ? name : undefined, command, ...paths, ...textsIn(input)],
  ...changesOf([event]).flatMap(changedIn),
  ...[error, output]
]

/** What can be found in an event. A change to this needs a migration that empties the index. */
export const searchableText = (event: Event): string => {
  const { type, text, tool, decision } = event
  if (type === "prompt.submitted" || type === "message") return withoutNoise(text ?? "")
  if (!type.startsWith("tool.") && type !== "decision.made") return ""
  const texts = [...(tool ? callTexts(event, tool) : []), decision?.reason, decision?.rule]
  return withoutNoise([...new Set(texts.filter(Boolean))].join("\n"))
}

/** Words that must come in a row, of which the last need only start one. */
export type Term = ReadonlyArray<string>

const partsOf = (query: string): ReadonlyArray<string> =>
  withoutNoise(query)
    .split(/\s+/)
    .filter((part) => /[\p{L}\p{N}]/u.test(part))

/** A query's terms. Nothing that the user typed is syntax. */
export const termsOf = (query: string): ReadonlyArray<Term> =>
  partsOf(query)
    .map(wordsOf)
    .filter(({ length }) => length > 0)

export const holdsAll = (text: string, terms: ReadonlyArray<Term>): boolean => {
  const words = ` ${wordsOf(text).join(" ")}`
  return terms.every((term) => words.includes(` ${term.join(" ")}`))
}

const around = { before: 40, after: 120 }

/** A line of text around the first place where the query, or else one of its words, occurs. */
export const snippetOf = (text: string, query: string): string => {
  const lower = text.toLowerCase()
  const needles = [query.trim(), ...partsOf(query), ...(query.match(/[\p{L}\p{N}]+/gu) ?? [])]
  const at = needles.map((needle) => lower.indexOf(needle.toLowerCase())).find((index) => index >= 0) ?? 0
  const [start, end] = [Math.max(0, at - around.before), at + query.length + around.after]
  const line = text
    .slice(start, end)
    .replace(/\p{Surrogate}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
  return `${start > 0 ? "…" : ""}${line}${end < text.length ? "…" : ""}`
}
