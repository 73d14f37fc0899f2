// The parser's place in the text, and the classes of characters that PowerShell knows.
import type { Node } from "./tree.ts"

export interface Cursor {
  readonly text: string
  /** Where the text starts in the tool's own text, if it stands there letter for letter. */
  readonly offset: number | undefined
  index: number
  /** How many more levels of nesting are allowed. */
  room: number
  /** The first thing that could not be read. Parsing goes on after it, since the rest may still earn a denial. */
  error?: string | undefined
  /** The parts of the grammar that strings and expressions hold in turn. */
  readonly statement: () => Node | undefined
  readonly statements: () => ReadonlyArray<Node>
}

// PowerShell takes curly quotes and long dashes for plain ones.
export const singleQuotes = "'\u2018-\u201b"
export const doubleQuotes = '"\u201c-\u201e'
export const dashes = "\\-\u2013-\u2015"
/** These end a word that has no quotes. */
export const breaks = String.raw`\s&(),;{}|`
/** Letters and digits of any script. Unicode's own classes would take longer to compile than a decision takes. */
export const letters = String.raw`\w\u00c0-\u1fff\u3040-\ud7ff`

/** A pattern that matches only at the cursor. */
export const here = (source: string): RegExp => new RegExp(source, "iy")

export const peek = ({ text, index }: Cursor, pattern: RegExp): RegExpExecArray | null => {
  pattern.lastIndex = index
  return pattern.exec(text)
}

export const take = (cursor: Cursor, pattern: RegExp): RegExpExecArray | null => {
  const match = peek(cursor, pattern)
  cursor.index += match?.[0].length ?? 0
  return match
}

const space = /[^\S\r\n]+|`\r\n|`\s|<#.*?(?:#>|$)|#[^\r\n]*/sy

/** Skips white space and comments within a line. */
export const skipSpace = (cursor: Cursor): void => {
  while (take(cursor, space));
}

export const skipLines = (cursor: Cursor): void => {
  do skipSpace(cursor)
  while (take(cursor, /[\r\n]+/y))
}

/** Takes a pattern that may stand on a later line, or else stays where it is. */
export const takeAhead = (cursor: Cursor, pattern: RegExp): RegExpExecArray | null => {
  const { index } = cursor
  skipLines(cursor)
  const match = take(cursor, pattern)
  if (!match) cursor.index = index
  return match
}

/** The place of an index in the tool's own text. */
export const placeOf = ({ offset }: Cursor, index: number): number | undefined =>
  offset === undefined ? undefined : offset + index

export const fail = (cursor: Cursor, why: string): void => {
  cursor.error ??= why
}

/** Goes one level deeper. Past the limit, the rest of the text is dropped. */
export const descend = (cursor: Cursor): void => {
  if (--cursor.room >= 0) return
  fail(cursor, "it is nested too deeply")
  cursor.index = cursor.text.length
}

export const nested = <A>(cursor: Cursor, read: () => A): A => {
  const { room } = cursor
  descend(cursor)
  const result = read()
  cursor.room = room
  return result
}

/** Reads what stands between an opening bracket, which has been taken, and its partner. */
export const enclosed = <A>(cursor: Cursor, closer: string, read: () => A): A => {
  const result = nested(cursor, read)
  skipLines(cursor)
  if (cursor.text[cursor.index] === closer) cursor.index++
  else fail(cursor, `a "${closer}" is missing`)
  return result
}

export const plainDashes = (text: string): string => text.replace(/^[\u2013-\u2015]/, "-")
