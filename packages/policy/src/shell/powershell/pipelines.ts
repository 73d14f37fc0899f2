// Commands with their words and redirections, and the pipelines and chains that they form.
import {
  breaks,
  type Cursor,
  dashes,
  fail,
  here,
  letters,
  nested,
  peek,
  placeOf,
  plainDashes,
  skipLines,
  skipSpace,
  take,
  takeAhead
} from "./cursor.ts"
import { nothing, number, readAtom, readExpression, readList, readMembers, unary } from "./expressions.ts"
import { readWord } from "./strings.ts"
import type { Node, Redirection } from "./tree.ts"

const end = `(?=[${breaks}]|$)`
const parameter = here(`([${dashes}][a-z_?][${letters}?-]*)(?:(:)|${end})`)
const splat = here(`@([${letters}:]+)${end}`)
/** A variable that more text follows, as in `$env:TEMP\x`, is the start of a word. */
const variableInWord = here(String.raw`\$(?:\{[^{}]+\}|[${letters}?:]+(?![${letters}?:]))[^${breaks}.[]`)
const startsValue = here(String.raw`[$(\[{'"\u2018-\u201e]|@[({'"\u2018-\u201e]|${number}(?:${end}|[-+*/%=<>!\]]|\.\.)`)
const assignment = here(String.raw`(?:[+*/%${dashes}]|\?\?)?=`)
const onlyInCmd = /@?(?:if\s+(?:\/i\s|not\s|exist\s|defined\s|errorlevel\s|["%])|for\s+[/%]|echo\s+off\s*\n).*/isy
/** Other shells run a program whose path stands in quotes. PowerShell needs an `&` for that. */
const quotedProgram = /(?:"[^"\n]*"|'[^'\n]*') +(?:--[a-z]|[a-z])/iy

const readValue = (cursor: Cursor): Node | undefined => {
  const atom = peek(cursor, variableInWord) ? undefined : readAtom(cursor)
  return atom ? readMembers(cursor, atom) : readWord(cursor)
}

/** One of a command's words. */
export const readArgument = (cursor: Cursor): Node | undefined => {
  const at = placeOf(cursor, cursor.index)
  const readValues = () => readList(cursor, () => readValue(cursor))
  const [, written, colon] = take(cursor, parameter) ?? []
  if (written) {
    const value = plainDashes(written)
    if (colon) skipSpace(cursor)
    const name = { type: "Text", value, at: value === written && !colon ? at : undefined } as const
    return { type: "Parameter", name, value: colon ? (readValues() ?? { type: "Text", value: "" }) : undefined }
  }
  const text = take(cursor, /--%(?=\s)((?:"[^"\r\n]*"?|&(?!&)|[^"|&\r\n])*)/y)?.[1]
  if (text !== undefined) return { type: "Verbatim", text: text.trimStart() }
  const name = take(cursor, splat)?.[1]
  return name ? { type: "Splat", name } : readValues()
}

/** Adds a redirection to a list if one comes next. PowerShell has no `<`, but text that was meant for cmd.exe has. */
const readRedirection = (cursor: Cursor, redirections: Array<Redirection>): boolean => {
  skipSpace(cursor)
  if (take(cursor, /[\d*]?>&\d/y)) return true
  const operator = take(cursor, /[\d*]?>>?|<+/y)?.[0]
  if (!operator) return false
  skipSpace(cursor)
  const target = readValue(cursor)
  if (target) redirections.push({ kind: operator.includes(">") ? "edit" : "read", target })
  else fail(cursor, "a redirection has no file")
  return true
}

const readCommand = (cursor: Cursor): Node | undefined => {
  const operator = take(cursor, /&(?!&)|\.(?=[\s$({'"])/y)?.[0]
  skipSpace(cursor)
  const name = readValue(cursor)
  if (!name) return undefined
  const args: Array<Node> = []
  const redirections: Array<Redirection> = []
  for (;;) {
    if (readRedirection(cursor, redirections) || take(cursor, /,/y)) continue
    const argument = readArgument(cursor)
    if (!argument) return { type: "Command", name, args, redirections, inPlace: operator === "." }
    args.push(argument)
  }
}

const readElement = (cursor: Cursor): Node | undefined => {
  const text = take(cursor, onlyInCmd)?.[0]
  if (text) return { type: "Cmd", text }
  const isValue = (peek(cursor, startsValue) || peek(cursor, unary)) && !peek(cursor, quotedProgram)
  const value = isValue ? readExpression(cursor) : undefined
  if (!value) return readCommand(cursor)
  const operator = take(cursor, assignment)?.[0]
  if (operator) {
    skipLines(cursor)
    return { type: "Assignment", target: value, operator, value: nested(cursor, cursor.statement) ?? nothing }
  }
  const redirections: Array<Redirection> = []
  while (readRedirection(cursor, redirections));
  return redirections.length > 0 ? { type: "Redirected", value, redirections } : value
}

const readNext = (cursor: Cursor, read: (cursor: Cursor) => Node | undefined): Node => {
  skipLines(cursor)
  const node = read(cursor)
  if (!node) fail(cursor, "a command is missing")
  return node ?? nothing
}

const readPipeline = (cursor: Cursor): Node | undefined => {
  const first = readElement(cursor)
  if (!first) return undefined
  const elements = [first]
  while (takeAhead(cursor, /\|(?!\|)/y)) elements.push(readNext(cursor, readElement))
  return elements.length > 1 ? { type: "Pipeline", elements } : first
}

export const readChain = (cursor: Cursor): Node | undefined => {
  const first = readPipeline(cursor)
  if (!first) return undefined
  const commands = [first]
  const operators: Array<string> = []
  for (;;) {
    skipSpace(cursor)
    const operator = take(cursor, /&&|\|\|/y)?.[0]
    if (!operator) return operators.length > 0 ? { type: "Chain", commands, operators } : first
    operators.push(operator)
    commands.push(readNext(cursor, readPipeline))
  }
}
