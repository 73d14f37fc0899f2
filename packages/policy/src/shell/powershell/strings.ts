// Variables, the four kinds of string, and words without quotes.
import {
  breaks,
  type Cursor,
  doubleQuotes,
  enclosed,
  fail,
  here,
  letters,
  placeOf,
  singleQuotes,
  take
} from "./cursor.ts"
import type { Node } from "./tree.ts"

const variable = here(String.raw`\$(?:\{([^{}]+)\}|([$?^]|[${letters}](?:[${letters}?]|:(?!:))*))`)

export const readVariable = (cursor: Cursor): Node | undefined => {
  const [, braced, plain] = take(cursor, variable) ?? []
  const name = braced ?? plain
  return name === undefined ? undefined : { type: "Variable", name }
}

const escapes: Readonly<Record<string, string>> = {
  0: "\0",
  a: "\x07",
  b: "\b",
  e: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v"
}

type Part = Node | string

/** What a backtick or a dollar sign starts. */
const readExpansion = (cursor: Cursor): Part | undefined => {
  const [, point, escaped] = take(cursor, /`(?:u\{((?:10|[\da-fA-F])?[\da-fA-F]{1,4})\}|(.?))/sy) ?? []
  if (point) return String.fromCodePoint(Number.parseInt(point, 16))
  if (escaped !== undefined) return escapes[escaped] ?? (escaped || "`")
  if (take(cursor, /\$\(/y)) return { type: "Group", body: enclosed(cursor, ")", cursor.statements) }
  return readVariable(cursor) ?? take(cursor, /\$/y)?.[0]
}

/** Reads pieces up to an end, which it takes. */
const readUntil = (cursor: Cursor, end: RegExp, piece: () => Part | undefined): ReadonlyArray<Part> => {
  const parts: Array<Part> = []
  while (!take(cursor, end)) {
    const part = piece()
    if (part === undefined) {
      fail(cursor, "a quote is not closed")
      break
    }
    parts.push(part)
  }
  return parts
}

/** Within a string, two quotes stand for the second. */
const quoting = (quotes: string, special: string) => ({
  start: here(`[${quotes}]`),
  end: here(`[${quotes}](?![${quotes}])`),
  piece: here(`[${quotes}]([${quotes}])|([^${quotes}${special}]+)`),
  documentStart: here(String.raw`@[${quotes}][^\S\r\n]*(?:(?=\r?\n[${quotes}]@)|\r?\n)`),
  documentEnd: here(String.raw`\r?\n[${quotes}]@`),
  documentPiece: here(String.raw`([\r\n]|[^\r\n${special}]+)`)
})

const kinds = [quoting(singleQuotes, ""), quoting(doubleQuotes, "`$")]

const readPieces = (cursor: Cursor, end: RegExp, piece: RegExp): ReadonlyArray<Part> =>
  readUntil(cursor, end, () => take(cursor, piece)?.findLast(Boolean) ?? readExpansion(cursor))

const readQuoted = (cursor: Cursor): ReadonlyArray<Part> | undefined => {
  const kind = kinds.find(({ start }) => take(cursor, start))
  return kind && readPieces(cursor, kind.end, kind.piece)
}

const nodeOf = (parts: ReadonlyArray<Part>): Node => {
  const merged: Array<Part> = []
  for (const part of parts) {
    const last = merged.at(-1)
    if (typeof part === "string" && typeof last === "string") merged[merged.length - 1] = last + part
    else merged.push(part)
  }
  const [first = ""] = merged
  if (merged.length <= 1 && typeof first === "string") return { type: "Text", value: first }
  return {
    type: "Template",
    parts: merged.map((value) => (typeof value === "string" ? { type: "Text", value } : value))
  }
}

/** A string in quotes, or a here-string. */
export const readString = (cursor: Cursor): Node | undefined => {
  const kind = kinds.find(({ documentStart }) => take(cursor, documentStart))
  const parts = kind ? readPieces(cursor, kind.documentEnd, kind.documentPiece) : readQuoted(cursor)
  return parts && nodeOf(parts)
}

const plain = here(`[^${breaks}${singleQuotes}${doubleQuotes}\`$]+`)

/** A word that starts without a quote. It may hold strings and variables, and even `>`. */
export const readWord = (cursor: Cursor): Node | undefined => {
  const at = cursor.index
  const parts: Array<Part> = []
  for (;;) {
    const part = take(cursor, plain)?.[0] ?? readQuoted(cursor) ?? readExpansion(cursor)
    if (part === undefined) break
    for (const each of [part].flat()) parts.push(each)
  }
  if (cursor.index === at) return undefined
  const node = nodeOf(parts)
  return node.type === "Text" && node.value === cursor.text.slice(at, cursor.index)
    ? { ...node, at: placeOf(cursor, at) }
    : node
}
