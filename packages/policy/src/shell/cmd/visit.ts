// Walks cmd.exe's text in the order in which it would run.
import { win32 } from "node:path"
import {
  type Command,
  giveUp,
  inside,
  isComputed,
  programOf,
  type Scope,
  someFile,
  subshell,
  unknown,
  type Word
} from "../command.ts"
import { branch, visitChain } from "../control.ts"
import { listedByCmdlet } from "../powershell/listings.ts"
import { applySet, asCmdlet, partSwitches } from "./builtins.ts"
import { environment, expandPercents, splitLine } from "./line.ts"
import { type Node, parseCmd } from "./parse.ts"

const mostRounds = 16

interface Position {
  readonly scope: Scope
  /** `%NAME%` is put in before any of its line runs. */
  readonly atLineStart: Scope
  /** The variables of the loops around. */
  readonly loops: ReadonlyMap<string, Word>
  readonly upstream?: Command | undefined
}

const expand = (text: string, { scope, atLineStart, loops }: Position): string => {
  const looped = text.replace(
    /%%?(?:~([fdpnxs]{0,6}))?([a-z])(?!\w+%)/gi,
    (whole, parts: string | undefined, name: string) => {
      const value = loops.get(name)?.value
      if (value === undefined) return whole
      scope.run.spend(value.length >> 6)
      return /^[fs]*$/i.test(parts ?? "") ? value : /^nx$/i.test(parts ?? "") ? win32.basename(value) : unknown
    }
  )
  return expandPercents(looped, atLineStart)
    .replace(/%(~\w{0,9})?\d(?![\da-f])/gi, (whole, parts) => (parts ? unknown : whole))
    .replace(/!(\w+)!/g, (_, name: string) => {
      const value = environment(name, scope)
      scope.run.spend(value.length >> 6)
      return value
    })
}

/** The first word in quotes is the window's title. */
const startOptions = /^(?:\s*(?:\/d\s*("[^"]*"|\S+)|\/\w+))*(?:\s*"[^"]*")?(?:\s*(?:\/d\s*("[^"]*"|\S+)|\/\w+))*/i
/** The names of its own commands need no space after them, as in `cd..` and `echo.`. */
const firstWord =
  /^\s*(?:(rd|rmdir|del|erase|dir|copy|move|cmd(?:\.exe)?)(?=\/)|(cd|echo)(?=[.\\/(:])|((?:"[^"]*"?|[^\s"])*))/i

const runLine = (line: string, redirects: Command["redirects"], position: Position): Command | undefined => {
  const { scope, upstream, loops } = position
  const [start = "", ...names] = firstWord.exec(line) ?? []
  const name = { value: (names.find(Boolean) ?? "").replaceAll('"', "") }
  const rest = line.slice(start.length)
  const typed = programOf(name.value)
  if (!typed && redirects.length === 0) return undefined
  const asListed = (word: Word): Word => [...loops.values()].find(({ value }) => value === word.value) ?? word
  const [, option, text = ""] = (typed === "cmd" && /^((?:\s*\/[\w:]+?)*?\s*\/[ck])\s*(.*)$/is.exec(rest)) || []
  // What another cmd.exe is to run loses only its outer quotes.
  const script = option && [
    { value: "/c" },
    { value: text.replace(/^"(?![^"]*\.(?:exe|cmd|bat)"[^"]*$)(.*)"/is, "$1") }
  ]
  const own = asCmdlet(name.value, splitLine(partSwitches(rest), false).map(asListed))
  const args = script || (typed === "echo" ? [{ value: rest.slice(1).trim() }] : splitLine(rest).map(asListed))
  const command = { program: typed, name, args, redirects, upstream, folders: scope.folders, powershell: true, ...own }
  if (typed !== "call" && typed !== "start") {
    if (typed === "set") applySet(rest, scope)
    return scope.run.start(command, scope)
  }
  scope.run.start({ ...command, args: [] }, scope)
  const [options = "", ...folders] = (typed === "start" && startOptions.exec(rest)) || []
  const folder = folders.find(Boolean)
  const inner = `${folder ? `cd ${folder} && ` : ""}${rest.slice(options.length)}`
  // `start` also opens files and addresses, so a computed word alone is no program.
  if (typed === "call" || !isComputed(inner) || splitLine(inner).length > 1) {
    scope.run.script({ value: inner }, typed === "call" ? scope : subshell(scope), "cmd")
  }
  return undefined
}

/** What the variable of a `for` stands for, round by round. */
const roundsOf = (options: string, set: string, position: Position): ReadonlyArray<Word> => {
  const { scope } = position
  if (/\/l/i.test(options)) return [{ value: "0" }]
  if (!/\/f/i.test(options)) {
    const [walks, root = "."] = /\/r\s*("[^"]*"|[^\s/]\S*)?/i.exec(options) ?? []
    const below = (name: string) => inside(root.replaceAll('"', ""), name === "." ? someFile : name)
    return splitLine(set, false).map((word) => (walks ? { value: below(word.value), found: true } : word))
  }
  const [, quote, text = set] = /^\s*(['`"])(.*)\1\s*$/s.exec(set) ?? []
  const { commands } = scope.run.analysis
  const before = commands.length
  const line = quote ? text.replace(/\^(.)/g, "$1") : `type ${text}`
  if (quote !== '"') scope.run.script({ value: line }, subshell(scope), "cmd")
  const only = commands.length === before + 1 ? commands[before] : undefined
  return only?.program === "get-childitem" ? listedByCmdlet(only) : [{ value: unknown }]
}

const visit = (node: Node, position: Position): Command | undefined => {
  const { scope } = position
  scope.run.spend(1)
  switch (node.type) {
    case "Command": {
      const redirects = node.redirections
        .map(({ kind, target }) => ({ kind, word: { value: expand(target, position).replaceAll('"', "") } }))
        .filter(({ word }) => !/^(nul|con):?$/i.test(word.value))
      return runLine(expand(node.text, position), redirects, position)
    }
    case "Group":
      return node.body.map((each) => visit(each, position)).at(-1)
    case "Pipeline":
      return node.body.reduce<Command | undefined>(
        (upstream, each) => visit(each, { ...position, scope: subshell(scope), upstream }),
        position.upstream
      )
    case "Chain":
      visitChain(node, scope, (each) => visit(each, position))
      return undefined
    case "If":
      for (const each of node.body) branch(scope, () => visit(each, position))
      return undefined
    case "For": {
      const rounds = roundsOf(expand(node.options, position), expand(node.set, position), position)
      for (const word of rounds.length > 0 && rounds.length <= mostRounds ? rounds : [{ value: unknown }]) {
        const loops = new Map(position.loops).set(node.variable, word)
        branch(scope, () => visit(node.body, { ...position, loops }))
      }
      return undefined
    }
  }
}

export const visitCmd = ({ value }: Word, scope: Scope): void => {
  const { lines, error } = parseCmd(value)
  if (error) giveUp(scope, `it cannot be parsed: ${error}`)
  if (/[%!]|\b(if|set)\b/i.test(value)) scope.run.analysis.literal = false
  for (const line of lines) visit(line, { scope, atLineStart: subshell(scope), loops: new Map() })
}
