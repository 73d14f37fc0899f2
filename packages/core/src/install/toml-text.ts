// Adds a table to TOML and takes it out again, as text, so that comments and layout stay. Each result is parsed, and
// refused unless that table is the only difference.
import { isDeepStrictEqual } from "node:util"
import { isRecord } from "effect/Predicate"
import { parse } from "smol-toml"
import { unlessThrown } from "../attempt.ts"

type Keys = ReadonlyArray<string>

/** Throws for text that is not TOML. */
export const parseToml = (text: string): unknown => parse(text, { integersAsBigInt: "asNeeded" })

/** The value at a path of keys. */
export const valueAt = (root: unknown, keys: Keys): unknown =>
  keys.reduce((value, key) => (isRecord(value) ? value[key] : undefined), root)

/** Without the value at the keys, and without the tables that this leaves empty. */
const apartFrom = (value: unknown, [key, ...rest]: Keys): unknown => {
  if (key === undefined || value === undefined) return undefined
  if (!isRecord(value)) return value
  const kept = Object.entries({ ...value, [key]: apartFrom(value[key], rest) }).filter(([, one]) => one !== undefined)
  return kept.length > 0 ? Object.fromEntries(kept) : undefined
}

const differsOnlyAt = (before: string, after: string, keys: Keys): boolean =>
  unlessThrown(() => isDeepStrictEqual(apartFrom(parseToml(before), keys), apartFrom(parseToml(after), keys))) === true

const render = (value: unknown): string => {
  if (Array.isArray(value)) return `[${value.map(render).join(", ")}]`
  return isRecord(value) ? `{ ${pairsOf(value).join(", ")} }` : JSON.stringify(value)
}

const pairsOf = (table: object): ReadonlyArray<string> =>
  Object.entries(table).flatMap(([key, value]) => (value === undefined ? [] : `${key} = ${render(value)}`))

/** The text with a header and its keys at its end. */
export const withBlock = (text: string, header: string, table: object): string => {
  const eol = text.includes("\r\n") ? "\r\n" : "\n"
  const block = [header, ...pairsOf(table)].join(eol)
  return text === "" ? block + eol : text.replace(/(\r?\n)?$/, (end) => eol + eol + block + end)
}

/** The text with a table at its end, or undefined where TOML allows none, as after an inline table of that name. */
export const withTable = (text: string, keys: Keys, table: object): string | undefined => {
  const result = withBlock(text, `[${keys.join(".")}]`, table)
  return differsOnlyAt(text, result, keys) ? result : undefined
}

/** A line in a long string or array can look like a header too, but then the text before it is unfinished. */
const startsStatement = (text: string, offset: number): boolean =>
  unlessThrown(() => parseToml(text.slice(0, offset))) !== undefined

/** Where each header's block lies. The comments before the next header are that table's. */
const blocksIn = (text: string): ReadonlyArray<readonly [start: number, end: number]> =>
  Array.from(text.matchAll(/^[ \t]*\[/gm), ({ index }) => index)
    .filter((start) => startsStatement(text, start))
    .map((start, nth, starts) => {
      const lines = text.slice(start, starts[nth + 1]).split(/(?=\r\n)|(?<!\r)(?=\n)/)
      return [start, start + lines.slice(0, lines.findLastIndex((line) => !/^\s*(#|$)/.test(line)) + 1).join("").length]
    })

/** The text without some blocks. The test is given each as a document of its own. */
export const withoutBlocks = (text: string, isUnwanted: (block: unknown) => boolean): string =>
  blocksIn(text)
    .filter(([start, end]) => isUnwanted(unlessThrown(() => parseToml(text.slice(start, end)))))
    .reduceRight((rest, [start, end]) => {
      const before = rest.slice(0, start).replace(/(\r?\n){1,2}$/, "")
      return before + (start === 0 ? rest.slice(end).replace(/^(\r?\n){1,2}/, "") : rest.slice(end))
    }, text)

/** The text without a table and those below it, or undefined if it is not written under headers of its own. */
export const withoutTable = (text: string, keys: Keys): string | undefined => {
  const result = withoutBlocks(text, (block) => valueAt(block, keys) !== undefined)
  return differsOnlyAt(text, result, keys) && valueAt(parseToml(result), keys) === undefined ? result : undefined
}
