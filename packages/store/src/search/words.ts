import type { Event, Tool } from "@hookline/core"
import { type Change, changesOf } from "@hookline/core/derive"

/** Scripts that are written without spaces. Each character is indexed as a word, and a query is a phrase of them. */
const unspaced =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/gu

/** Colour codes would glue themselves to the next word, and SQLite may stop at a NUL. */
export const withoutNoise = (text: string): string =>
  text.replace(/\x1b\[[\d;]{0,32}[A-Za-z]/g, "").replaceAll("\0", " ")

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

/** The same as one text, with one space before and after each word. */
export const spaced = (text: string): string => ` ${toWords(text).toLowerCase()} `.replace(/[\0-/:-`{-\x7f]+/g, " ")

/** The texts in a call's input. Its keys are the same in every call, and would match them all. */
const textsIn = (value: unknown, depth = 0): ReadonlyArray<string> => {
  if (typeof value === "string") return [value]
  if (typeof value !== "object" || value === null || depth > 16) return []
  return Object.values(value).flatMap((inner) => textsIn(inner, depth + 1))
}

/** Some agents give the whole file as a patch's context. */
const changedIn = ({ patch, before, after }: Change): ReadonlyArray<string | undefined> =>
  patch ? [patch.match(/^(?!--- |\+\+\+ )[-+].*/gm)?.join("\n")] : [before, after]

/** Names such as Read are common words, and the filter on tools finds those. */
const inputsOf = ({ name, kind, command, paths = [], input }: Tool) => [
  kind === "mcp" ? name : undefined,
  command,
  ...paths,
  ...textsIn(input)
]

/** The numbers that a tool puts before the lines of a file would be a large part of the index, and would break phrases. */
const withoutGutter = ({ kind, output }: Tool): string | undefined => {
  if (kind !== "read") return output
  let last = Number.NaN
  return output?.replace(/^ {0,8}(\d{1,7})(?:→|\t|[.:|] )/gm, (gutter, digits: string) => {
    const countsOn = Number(digits) === last + 1
    last = Number(digits)
    return countsOn ? "" : gutter
  })
}

const callTexts = (event: Event, tool: Tool) => [
  ...inputsOf(tool),
  ...changesOf([event]).flatMap(changedIn),
  ...[tool.error, withoutGutter(tool)]
]

/** What can be found in an event. A change to this needs a migration that empties the index. */
export const searchableText = (event: Event): string => {
  const { type, text, tool, decision } = event
  if (type === "prompt.submitted" || type === "message") return withoutNoise(text ?? "")
  if (!type.startsWith("tool.") && type !== "decision.made") return ""
  const texts = [...(tool ? callTexts(event, tool) : []), decision?.reason, decision?.rule]
  return withoutNoise([...new Set(texts.filter(Boolean))].join("\n"))
}

/** What a call was asked to do, without anything that came of it. */
export const inputText = ({ tool }: Event): string => withoutNoise(tool ? inputsOf(tool).join("\n") : "")
