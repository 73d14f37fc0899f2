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

/** The text with a table at its end, or undefined where TOML allows none, as after an inline table of that name. */
export const withTable = (text: string, keys: Keys, table: object): string | undefined => {
  const eol = text.includes("\r\n") ? "\r\n" : "\n"
  const block = [`[${keys.join(".")}]`, ...pairsOf(table)].join(eol)
  const result = text === "" ? block + eol : text.replace(/(\r?\n)?$/, (end) => eol + eol + block + end)
  return differsOnlyAt(text, result, keys) ? result : undefined
}

/** A line in a long string or array can look like a header too, but then the text before it is unfinished. */
const startsStatement = (text: string, offset: number): boolean =>
  unlessThrown(() => parseToml(text.slice(0, offset))) !== undefined

const withoutBlocks = (text: string, keys: Keys): string => {
  const headers = [...text.matchAll(/^[ \t]*\[[^\r\n]*/gm)]
  const isOurs = (line: string) => unlessThrown(() => valueAt(parseToml(line), keys)) !== undefined
  const start = headers.find(({ 0: line, index }) => isOurs(line) && startsStatement(text, index))?.index
  if (start === undefined) return text
  const next = headers.find(({ index }) => index > start && startsStatement(text, index))?.index
  // The comments before the next header are that table's.
  const lines = text.slice(start, next).split(/(?=\r\n)|(?<!\r)(?=\n)/)
  const end = start + lines.slice(0, lines.findLastIndex((line) => !/^\s*(#|$)/.test(line)) + 1).join("").length
  const before = text.slice(0, start).replace(/(\r?\n){1,2}$/, "")
  return withoutBlocks(before + (start === 0 ? text.slice(end).replace(/^(\r?\n){1,2}/, "") : text.slice(end)), keys)
}

/** The text without a table and those below it, or undefined if it is not written under headers of its own. */
export const withoutTable = (text: string, keys: Keys): string | undefined => {
  const result = withoutBlocks(text, keys)
  return differsOnlyAt(text, result, keys) && valueAt(parseToml(result), keys) === undefined ? result : undefined
}
