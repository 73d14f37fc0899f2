// Values and operators. All binary operators but the comma are read as equals, since few are worked out.
import {
  type Cursor,
  dashes,
  descend,
  enclosed,
  fail,
  here,
  letters,
  nested,
  peek,
  plainDashes,
  skipLines,
  skipSpace,
  take,
  takeAhead
} from "./cursor.ts"
import { readString, readVariable } from "./strings.ts"
import type { Block, Node } from "./tree.ts"

export const number = String.raw`(?:0x[\da-f]+|0b[01]+|(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:e[+-]?\d+)?)(?:u?[lsy]|[dnu])?(?:[kmgtp]b)?`
const comparisons = "eq|ne|gt|ge|lt|le|(?:not)?(?:like|match|contains|in)|replace|split"
const named = `[ci]?(?:${comparisons})|b?(?:and|or|xor)|sh[lr]|join|is|isnot|as|f`

const binary = here(
  String.raw`[${dashes}](?:${named})(?![a-z])|(?:\?\?|[+/%${dashes}])(?!=)|\*(?![=>])|\.\.|\?(?!\?)|:`
)
export const unary: RegExp = here(`[${dashes}](?:b?not|join|[ci]?split)(?![a-z])|[!,+]|[${dashes}](?![a-z_])`)
const step = here(String.raw`\+\+|[${dashes}]{2}`)
const numeral = here(number)
const name = here(`[${letters}]+`)
const typeName = here(String.raw`\[\s*([${letters}.+\x60]+(?:\[(?:[\w.,\s]|\[(?:[\w.,\s]|\[[\w.,\s]*\])*\])*\])*)`)
const dot = here(String.raw`(?:\??\.|::)(?=[${letters}$'"(]|\s*[\r\n])`)
const operand = here(String.raw`[$@(\[{'"\u2018-\u201e\d!]|[${dashes}](?:\d|not\b|join\b|split\b)`)

export const nothing: Node = { type: "List", items: [] }

/** Arguments or parameters up to a closing round bracket. An attribute's may have names. */
export const readArguments = (cursor: Cursor): ReadonlyArray<Node> =>
  enclosed(cursor, ")", () => {
    const args: Array<Node> = []
    do {
      skipLines(cursor)
      take(cursor, /[a-z]\w*\s*=?\s*/iy)
      const target = peek(cursor, /[,)]/y) ? undefined : readExpression(cursor, false)
      const value = target && takeAhead(cursor, /=/y) && required(cursor, () => readExpression(cursor, false))
      if (target) args.push(value ? { type: "Assignment", target, operator: "=", value } : target)
    } while (takeAhead(cursor, /,/y))
    return args
  })

const required = (cursor: Cursor, read: () => Node | undefined): Node => {
  skipLines(cursor)
  const node = read()
  if (!node) fail(cursor, "a value is missing")
  return node ?? nothing
}

/** The inside of a script block, or a whole script. */
export const readBlockBody = (cursor: Cursor): Block => {
  const start = /(?:\[[\w.]+ ?\((?:[^()]|\([^()]*\))*\)\]\s*){0,8}param\s*\(/iy
  const parameters = takeAhead(cursor, start) ? readArguments(cursor) : []
  return { type: "Block", parameters, body: cursor.statements() }
}

export const readBlock = (cursor: Cursor): Block | undefined =>
  take(cursor, /\{/y) ? enclosed(cursor, "}", () => readBlockBody(cursor)) : undefined

const readEntries = (cursor: Cursor): ReadonlyArray<readonly [Node, Node]> => {
  const entries: Array<readonly [Node, Node]> = []
  for (;;) {
    do skipLines(cursor)
    while (take(cursor, /;/y))
    const key = readName(cursor) ?? readUnary(cursor)
    if (!key) return entries
    // git's `@{u}` has no value. PowerShell refuses it, and it does no harm.
    entries.push([key, takeAhead(cursor, /=/y) ? required(cursor, cursor.statement) : nothing])
  }
}

const readName = (cursor: Cursor): Node | undefined => {
  const value = take(cursor, name)?.[0]
  return value === undefined ? undefined : { type: "Text", value }
}

/** What may also stand among a command's words. */
export const readAtom = (cursor: Cursor): Node | undefined => {
  if (take(cursor, /\$?\(/y)) return { type: "Group", body: enclosed(cursor, ")", cursor.statements) }
  if (take(cursor, /@\(/y)) return { type: "Array", items: enclosed(cursor, ")", cursor.statements) }
  if (take(cursor, /@\{/y)) return { type: "Table", entries: enclosed(cursor, "}", () => readEntries(cursor)) }
  return readBlock(cursor) ?? readString(cursor) ?? readVariable(cursor)
}

/** The properties, methods and indexes that follow a value with no space between. */
export const readMembers = (cursor: Cursor, first: Node): Node => {
  const { room } = cursor
  let target = first
  for (; ; descend(cursor)) {
    if (take(cursor, /\??\[/y)) {
      const index = enclosed(cursor, "]", () => required(cursor, () => readExpression(cursor)))
      target = { type: "Member", target, name: index }
    } else if (take(cursor, dot)) {
      const member = required(cursor, () => readName(cursor) ?? readAtom(cursor))
      const block = readBlock(cursor)
      const args = block ? [block] : take(cursor, /(?:\[[\w., ]+\])?\(/y) ? readArguments(cursor) : undefined
      target = { type: "Member", target, name: member, args }
    } else break
  }
  cursor.room = room
  return target
}

/** A type or an attribute, without what it is applied to. */
export const readType = (cursor: Cursor): (Node & { readonly type: "Type" }) | undefined => {
  const written = take(cursor, typeName)?.[1]
  if (written === undefined) return undefined
  const args = enclosed(cursor, "]", () => (take(cursor, /\s*\(/y) ? readArguments(cursor) : []))
  return { type: "Type", name: written.toLowerCase().replace(/^system\./, ""), args }
}

const readUnary = (cursor: Cursor): Node | undefined => {
  const operator = (take(cursor, step) ?? take(cursor, unary))?.[0]
  const readOperand = () => nested(cursor, () => required(cursor, () => readUnary(cursor)))
  if (operator === ",") return { type: "List", items: [readOperand()] }
  if (operator)
    return { type: "Operation", operators: [plainDashes(operator).toLowerCase()], operands: [readOperand()] }
  const type = readType(cursor)
  if (type) {
    const { index } = cursor
    if (type.args.length > 0 || peek(cursor, /\s*[[$]/y)) skipLines(cursor)
    else skipSpace(cursor)
    if (peek(cursor, operand)) return { ...type, operand: readOperand() }
    cursor.index = index
  }
  const digits = type ? undefined : take(cursor, numeral)?.[0]
  const first = type ?? (digits ? ({ type: "Text", value: digits } as const) : readAtom(cursor))
  const target = first && readMembers(cursor, first)
  return target && take(cursor, step) ? { type: "Assignment", target, operator: "++", value: nothing } : target
}

/** One value, or several with commas between. */
export const readList = (cursor: Cursor, read: () => Node | undefined): Node | undefined => {
  const first = read()
  if (!first) return undefined
  const items = [first]
  for (skipSpace(cursor); take(cursor, /,/y); skipSpace(cursor)) items.push(required(cursor, read))
  return items.length > 1 ? { type: "List", items } : first
}

export const readExpression = (cursor: Cursor, commas = true): Node | undefined => {
  const read = () => (commas ? readList(cursor, () => readUnary(cursor)) : readUnary(cursor))
  const first = read()
  if (!first) return undefined
  const operands = [first]
  const operators: Array<string> = []
  for (;;) {
    skipSpace(cursor)
    const operator = (commas ? take(cursor, binary) : takeAhead(cursor, binary))?.[0]
    if (!operator) return operators.length > 0 ? { type: "Operation", operators, operands } : first
    operators.push(plainDashes(operator).toLowerCase())
    operands.push(required(cursor, read))
  }
}
