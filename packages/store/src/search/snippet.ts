import type { Term } from "./terms.ts"

const around = { before: 40, after: 130 }
/** Bounds on the work for a query or a text of any size. */
const most = { terms: 8, words: 8, letters: 40, places: 200 }

/** Drops the accents of Latin letters, and keeps every character in its place. */
const plain = (text: string): string =>
  text.replace(/[\u00c0-\u024f\u1e00-\u1eff]/g, (letter) => letter.normalize("NFD")[0] ?? letter)

/** A term's words hold only letters, digits and marks, so nothing in them is syntax. */
const patternOf = ({ words, isWhole }: Term): string => {
  const starts = words.slice(0, most.words).map((word) => Array.from(word).slice(0, most.letters).join(""))
  return `(${starts.join("[^a-z0-9]{0,20}?")}${isWhole ? "(?![a-z0-9])" : ""})`
}

/** The first place that has the most different terms soon after it. */
const bestPlace = (text: string, pattern: RegExp): number => {
  const found: Array<{ readonly at: number; readonly term: number }> = []
  for (const match of plain(text).matchAll(pattern))
    if (found.push({ at: match.index, term: match.findLastIndex(Boolean) }) === most.places) break
  const counts = found.map(({ at }, nth) => {
    const soon = found.slice(nth, nth + 2 * most.terms).filter((next) => next.at < at + around.after / 2)
    return new Set(soon.map(({ term }) => term)).size
  })
  return found[counts.indexOf(Math.max(...counts))]?.at ?? 0
}

/** Gives a line of a text from where the terms are closest, or from its start if it has none. */
export const snippetsFor = (terms: ReadonlyArray<Term>): ((text: string) => string) => {
  const pattern = new RegExp(
    `(?<![a-z0-9](?=[a-z0-9]))(?:${terms.slice(0, most.terms).map(patternOf).join("|")})`,
    "gi"
  )
  return (text) => {
    const at = bestPlace(text, pattern)
    const [start, end] = [Math.max(0, at - around.before), at + around.after]
    const line = text
      .slice(start, end)
      .replace(/\p{Surrogate}/gu, "")
      .replace(/\s+/g, " ")
      .trim()
    return `${start > 0 ? "…" : ""}${line}${end < text.length ? "…" : ""}`
  }
}
