// Finding text in a session's rows, to choose the rows and to mark the places.
import type { Entry } from "@hookline/core"
import { diffsOf } from "@hookline/share/diffs"
import { inputText, plain } from "../format.ts"

/** Where a match starts and ends. */
export type Span = readonly [start: number, end: number]

const mostMarks = 200

/** Drops the accents of Latin letters, as the search does, and keeps every character in its place. */
const fold = (text: string): string =>
  text.replace(/[\u00c0-\u024f\u1e00-\u1eff]/g, (letter) => letter.normalize("NFD")[0] ?? letter)

/** The first places where a pattern matches. */
export const spansIn = (text: string, pattern: RegExp | undefined): ReadonlyArray<Span> => {
  const spans: Array<Span> = []
  for (const { 0: match, index } of pattern ? fold(text).matchAll(pattern) : [])
    if (spans.push([index, index + match.length]) === mostMarks) break
  return spans
}

export const holds = (text: string | undefined, pattern: RegExp | undefined): boolean =>
  pattern !== undefined && text !== undefined && fold(plain(text)).search(pattern) >= 0

/** Matches some text as it was typed, whatever its case and accents, and however its spaces run. */
export const textPattern = (text: string): RegExp | undefined => {
  const literal = fold(text.trim()).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
  return literal ? new RegExp(literal.replace(/\s+/g, "\\s+"), "giu") : undefined
}

/** Matches what a search found in some texts: its words in a row if they occur so, or else each by itself. */
export const searchPattern = (query: string, texts: ReadonlyArray<string | undefined>): RegExp | undefined => {
  // Only letters and digits get into the pattern.
  const inARow = (text: string) => (text.match(/[\p{L}\p{N}]+/gu) ?? []).join("[^\\p{L}\\p{N}]+")
  const anyOf = (terms: ReadonlyArray<string>) => new RegExp(`(?<![a-z0-9])(?:${terms.join("|")})`, "giu")
  const terms = fold(query).split(/\s+/).map(inARow).filter(Boolean)
  if (terms.length === 0) return undefined
  const phrase = anyOf([inARow(fold(query))])
  return texts.some((text) => holds(text, phrase)) ? phrase : anyOf(terms.sort((a, b) => b.length - a.length))
}

const known = new WeakMap<Entry, ReadonlyArray<string | undefined>>()

/** All the recorded text that a row can show. */
export const textsOf = (entry: Entry): ReadonlyArray<string | undefined> => {
  const { text, error, tool, decision, changes, run } = entry
  const texts = known.get(entry) ?? [
    ...[text, error, decision?.rule, decision?.reason, run?.rule, run?.command],
    ...(tool ? [tool.name, tool.command, ...(tool.paths ?? []), inputText(tool.input), tool.output, tool.error] : []),
    ...(tool ? diffsOf(tool, changes) : []).map(({ lines }) => lines.map(({ text }) => text).join("\n"))
  ]
  known.set(entry, texts)
  return texts
}
