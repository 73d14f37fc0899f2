// cmd.exe's grammar: `^` escapes, only double quotes count, and `if` and `for` take the rest of the line.
import { mostLevels } from "../command.ts"

export interface Redirection {
  readonly kind: "read" | "edit"
  readonly target: string
}

export type Node =
  /** Its text is one line, since each program splits its own words. */
  | { readonly type: "Command"; readonly text: string; readonly redirections: ReadonlyArray<Redirection> }
  | { readonly type: "Group" | "Pipeline" | "If"; readonly body: ReadonlyArray<Node> }
  | { readonly type: "Chain"; readonly commands: ReadonlyArray<Node>; readonly operators: ReadonlyArray<string> }
  | {
      readonly type: "For"
      /** Such as `/d /r folder`. */
      readonly options: string
      readonly variable: string
      readonly set: string
      readonly body: Node
    }

const word = String.raw`(?:"[^"\n]*"|[^\s"=&|()])+`
const test = `(?:exist|defined|errorlevel|cmdextversion) +${word}|${word}(?: *== *| +(?:equ|neq|lss|leq|gtr|geq) +)${word}`
const opensIf = new RegExp(`if +(?:/i +)?(?:not +)?(?:${test})`, "iy")
const opensFor = /for ((?:"[^"\n]*"|[^%"\n]|%\w\w+%){0,200})%%?(\S) +in *\((.{0,4000}?)\) *do\b/isy
const redirection = /(?:(?<=^|[\s")])\d)?(>>?|<)(?:&\d| *((?:"[^"\n]*"|[^\s"&|<>()])*))/y

/** Parses as much as it can: a statement for each line, and the first thing that it could not read. */
export const parseCmd = (
  source: string
): { readonly lines: ReadonlyArray<Node>; readonly error?: string | undefined } => {
  const text = source.replaceAll("\r", "")
  let index = 0
  let brackets = 0
  let depth = 0
  let error: string | undefined

  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = index
    const match = pattern.exec(text)
    index += match?.[0].length ?? 0
    return match
  }

  const nested = (read: () => Node): Node => {
    if (++depth > mostLevels) {
      error ??= "it is nested too deeply"
      index = text.length
    }
    const node = read()
    depth--
    return node
  }

  const readCommand = (): Node => {
    const redirections: Array<Redirection> = []
    let line = ""
    for (;;) {
      const [, operator, target] = take(redirection) ?? []
      if (target) redirections.push({ kind: operator === "<" ? "read" : "edit", target })
      if (operator) continue
      const [piece, escaped] =
        take(/\^\n?(.?)|"[^"\n]*"?|[^^"&|<>)\n\d]+|\d/sy) ?? (brackets ? [] : (take(/\)/y) ?? []))
      if (piece === undefined) return { type: "Command", text: line, redirections }
      line += escaped ?? piece
    }
  }

  const readGroup = (): Node => {
    brackets++
    const body = readLines()
    brackets--
    if (!take(/\)/y)) error ??= 'a ")" is missing'
    return { type: "Group", body: take(/ *(?=\d?[<>])/y) ? [readCommand(), ...body] : body }
  }

  const readElement = (): Node => {
    take(/[ \t@,;]*/y)
    if (take(/(?:rem(?=\s|$)|:)[^\n]*/iy)) return { type: "Group", body: [] }
    if (take(/\(/y)) return nested(readGroup)
    if (take(opensIf))
      return { type: "If", body: [nested(readLine), ...(take(/ *else\b/iy) ? [nested(readLine)] : [])] }
    const [, options = "", variable, set = ""] = take(opensFor) ?? []
    if (variable) return { type: "For", options, variable, set, body: nested(readLine) }
    if (take(/(?:if|for) /iy)) error ??= 'an "if" or a "for" is not complete'
    return readCommand()
  }

  const readPipeline = (): Node => {
    const first = readElement()
    const body = [first]
    while (take(/ *\|(?!\|)/y)) body.push(readElement())
    return body.length > 1 ? { type: "Pipeline", body } : first
  }

  const readChain = (): Node => {
    const commands = [readPipeline()]
    const operators: Array<string> = []
    for (let operator = take(/ *(&&|\|\|)/y)?.[1]; operator; operator = take(/ *(&&|\|\|)/y)?.[1]) {
      operators.push(operator)
      commands.push(readPipeline())
    }
    return { type: "Chain", commands, operators }
  }

  const readLine = (): Node => {
    const body = [readChain()]
    while (take(/ *&/y)) body.push(readChain())
    return { type: "Group", body }
  }

  const readLines = (): ReadonlyArray<Node> => {
    const lines: Array<Node> = []
    for (take(/\s*/y); index < text.length && !(brackets && text[index] === ")"); take(/\s*/y)) lines.push(readLine())
    return lines
  }

  return { lines: readLines(), error }
}
