// Statements and whole scripts. A test compares this parser with PowerShell's own.
import { mostLevels, type Word } from "../command.ts"
import { type Cursor, enclosed, fail, nested, peek, skipLines, skipSpace, take, takeAhead } from "./cursor.ts"
import { nothing, readArguments, readBlock, readBlockBody, readType } from "./expressions.ts"
import { readArgument, readChain } from "./pipelines.ts"
import type { Block, Clause, Node } from "./tree.ts"

const opensClause =
  /(?::\w+\s+)?(if|while|for|foreach|switch|try|do|trap|begin|process|end|clean|dynamicparam)(?=\s*[({]|(?<=switch|foreach)\s+-|(?<=trap)\s*\[)/iy

/** The keywords that may carry on after each. */
const sequels: Readonly<Record<string, RegExp>> = {
  if: /(elseif|else)(?=\s*[({#<])/iy,
  try: /(catch|finally)(?=\s*[[{#<])/iy,
  do: /(while|until)(?=\s*\()/iy
}

/** The body of a `switch` or a class, as words and blocks in any order. */
const readLoosely = (cursor: Cursor): ReadonlyArray<Node> => {
  const nodes: Array<Node> = []
  for (;;) {
    do skipLines(cursor)
    while (take(cursor, /[;,]/y))
    const node = readArgument(cursor)
    if (!node) return nodes
    nodes.push(node)
  }
}

const readClause = (cursor: Cursor, keyword: string, hasBody: boolean): Clause => {
  const head: Array<Node> = []
  for (skipLines(cursor); take(cursor, /,|-(?!file)\w+/iy) || readType(cursor); ) skipLines(cursor)
  if (take(cursor, /-file\s+/iy)) head.push(readArgument(cursor) ?? nothing)
  const opened = take(cursor, /\((?:\s*\$\{?([^\s}]+)\}?\s+in\b)?/iy)
  if (opened) head.push({ type: "Group", body: enclosed(cursor, ")", cursor.statements) })
  const readBody = keyword === "switch" ? () => readLoosely(cursor) : cursor.statements
  const body = hasBody && takeAhead(cursor, /\{/y) ? enclosed(cursor, "}", readBody) : undefined
  if (hasBody && !body) fail(cursor, `"${keyword}" has no block`)
  return { keyword, variable: opened?.[1], head, body: body ?? [] }
}

const readControl = (cursor: Cursor, keyword: string): Node => {
  const clauses = [readClause(cursor, keyword, true)]
  const sequel = sequels[keyword]
  for (let next = sequel && takeAhead(cursor, sequel); sequel && next; next = takeAhead(cursor, sequel)) {
    clauses.push(readClause(cursor, next[0].toLowerCase(), keyword !== "do"))
    if (keyword === "do") break
  }
  return { type: "Control", clauses }
}

const readFunction = (cursor: Cursor, name: string): Node => {
  const parameters = takeAhead(cursor, /\(/y) ? readArguments(cursor) : []
  skipLines(cursor)
  const block = readBlock(cursor)
  if (!block) fail(cursor, "a function has no block")
  return block
    ? { type: "Function", name, block: { ...block, parameters: [...parameters, ...block.parameters] } }
    : nothing
}

const readStatement = (cursor: Cursor): Node | undefined => {
  const keyword = (take(cursor, opensClause) ?? take(cursor, /(data)\s+\w+(?=\s*\{)/iy))?.[1]
  if (keyword) return readControl(cursor, keyword.toLowerCase())
  const name = take(cursor, /(?:function|filter)\s+(?:\w+:)?([^\s(){};|&]+)/iy)?.[1]
  if (name) return readFunction(cursor, name)
  if (take(cursor, /(?:class|enum)\s+\w[\w.,:\s]{0,200}\{/iy)) {
    const body = enclosed(cursor, "}", () => readLoosely(cursor))
    return { type: "Control", clauses: [{ keyword: "class", head: [], body }] }
  }
  if (take(cursor, /(?:break|continue)(?: +\w+)?(?=\s|[;)}]|$)/iy)) return nothing
  // It may load code, so the text is not one that an `allow` rule covers.
  if (take(cursor, /using +(?:namespace|module|assembly) [^;\r\n]*/iy)) return { type: "Group", body: [] }
  if (!take(cursor, /(?:return|throw|exit)(?=[\s;(){}]|$)/iy)) return readChain(cursor)
  skipSpace(cursor)
  return { type: "Group", body: [nested(cursor, () => readChain(cursor)) ?? nothing] }
}

const readStatements = (cursor: Cursor): ReadonlyArray<Node> => {
  const nodes: Array<Node> = []
  for (;;) {
    do skipLines(cursor)
    while (take(cursor, /;/y))
    if (peek(cursor, /[)}]|$/y)) return nodes
    const { index } = cursor
    const node = readStatement(cursor)
    if (node) nodes.push(node)
    skipSpace(cursor)
    const hasEnded = node && (take(cursor, /&(?!&)|(?=[;\r\n)}]|$)/y) || /^(Control|Function)$/.test(node.type))
    if (!hasEnded) fail(cursor, `"${cursor.text[cursor.index] ?? "&"}" is not expected`)
    if (cursor.index === index) cursor.index++
  }
}

/** Parses as much as it can, and names the first thing that it could not. */
export const parsePowerShell = ({
  value: text,
  at: offset
}: Word): { readonly script: Block; readonly error?: string | undefined } => {
  const cursor: Cursor = {
    text,
    offset,
    index: 0,
    room: mostLevels,
    statement: () => readStatement(cursor),
    statements: () => readStatements(cursor)
  }
  const script = readBlockBody(cursor)
  const body = [...script.body]
  while (cursor.index < text.length) {
    fail(cursor, `"${text[cursor.index++]}" is not expected`)
    for (const node of readStatements(cursor)) body.push(node)
  }
  return { script: { ...script, body }, error: cursor.error }
}
