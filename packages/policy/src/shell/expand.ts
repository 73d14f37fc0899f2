// Turns a parsed word into the words that the program would get.
import { posix } from "node:path"
import type { Word as ParsedWord, WordPart } from "unbash"
import { volumeOf } from "../spelling.ts"
import { environment } from "./cmd/line.ts"
import { giveUp, type Scope, subshell, unknown, type Word } from "./command.ts"
import { recalled } from "./lists.ts"
import { globQualifiers, runsCode } from "./zsh.ts"

/** Where an unquoted expansion falls apart into words. Another private-use character. */
const gap = "\uE001"
const mostAlternatives = 256

export interface Expander {
  readonly scope: Scope
  /** Where the parsed text starts in the tool's own text, if it stands there letter for letter. */
  readonly offset: number | undefined
  /** Analyses the commands inside a part, and gives its output. */
  readonly substitute: (part: WordPart) => string
}

/** The value of a variable, as the text has set it or as any shell has it. */
export const variable = (name: string, scope: Scope): string => {
  const {
    variables,
    folders,
    remote,
    run: { places }
  } = scope
  const given = variables.get(name)
  if (given !== undefined) return given
  // Git Bash has Windows' variables too. Only there does a home lie on a drive or a share.
  if (volumeOf(places.home) && /^(USERPROFILE|(LOCAL)?APPDATA|TE?MP)$/.test(name)) return environment(name, scope)
  switch (name) {
    case "HOME":
      return places.home
    case "USER":
      return posix.basename(places.home)
    case "PWD":
      return folders.length === 1 ? (folders[0] ?? unknown) : unknown
    case "TMPDIR":
      return places.temp
    case "HOOKLINE_HOME":
      return places.hooklineHome
    case "IFS":
      return " "
    case "$":
    case "RANDOM":
      return "0"
    default:
      return (!remote && places.agentFolders?.get(name)) || unknown
  }
}

/** Whether `${name:-default}` is known to give its default. */
const isEmpty = (name: string, { variables, remote, run: { places } }: Scope): boolean =>
  (variables.get(name) ?? (remote ? undefined : places.agentFolders?.get(name))) === ""

/** Expands the innermost list first, which gives the shell's words, some of them twice. */
export const braces = (text: string): ReadonlyArray<string> => {
  const done: Array<string> = []
  const open = [text.length > 4096 || /[$`]/.test(text) ? unknown : text.replace(/["'\\]/g, "")]
  for (let next = open.pop(); next !== undefined; next = open.pop()) {
    const list = /\{([^{},]*,[^{}]*)\}/.exec(next)
    if (done.length + open.length > mostAlternatives) return [unknown]
    if (!list) done.push(next)
    else {
      const [before, rest] = [next.slice(0, list.index), next.slice(list.index + list[0].length)]
      open.push(
        ...(list[1] ?? "")
          .split(",")
          .map((item) => before + item + rest)
          .reverse()
      )
    }
  }
  return [...new Set(done)]
}

const expansion = (part: WordPart, { scope, substitute }: Expander): string => {
  scope.run.analysis.literal = false
  if (part.type === "SimpleExpansion") return variable(part.text.slice(1), scope)
  const output = substitute(part)
  if (part.type !== "ParameterExpansion") return output
  // The parser does not look inside zsh's flags and modifiers.
  if (part.operation?.type === "Unknown") {
    const inner = part.operation.operator.replace(/^\([^()]*\)/, "")
    if (/\$\(|`/.test(inner)) scope.run.script({ value: `: ${inner}` }, subshell(scope))
  }
  const { operation } = part
  const isPlain = !part.prefix && !part.index
  if (isPlain && operation?.type === "Default" && /^:[-=]/.test(operation.operator) && isEmpty(part.parameter, scope)) {
    // The commands in the default have been analysed above.
    return expandWhole(operation.operand, { scope, offset: undefined, substitute: () => unknown }).value
  }
  // A default or a check changes nothing for a variable that has a value.
  const keeps = !part.operation || (part.operation.type === "Default" && !part.operation.operator.endsWith("+"))
  return keeps && isPlain ? variable(part.parameter, scope) || unknown : unknown
}

/** The text of parts that are not split into words, as inside double quotes. */
export const quotedText = (parts: ReadonlyArray<WordPart>, expander: Expander): string =>
  parts.map((part) => textOf(part, expander, true)).join("")

const textOf = (part: WordPart, expander: Expander, quoted: boolean): string => {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return part.value
    case "DoubleQuoted":
    case "LocaleString":
      return quotedText(part.parts, expander)
    case "ExtendedGlob":
      expander.substitute(part)
      // In zsh, `*(N)` is a wildcard with a qualifier.
      if (runsCode.test(part.pattern)) giveUp(expander.scope, "a wildcard runs code")
      return /[*?]/.test(part.operator) && globQualifiers.test(part.pattern) ? part.operator : part.text
    case "Glob":
    case "BraceExpansion":
      expander.substitute(part)
      return part.text
    default: {
      const text = expansion(part, expander)
      expander.scope.run.spend(text.length >> 6)
      return quoted ? text : text.replace(/\s+/g, gap)
    }
  }
}

const withHome = (text: string, word: ParsedWord, scope: Scope): string => {
  const [tilde, user] = /^~([\w.+-]*)(?=\/|$)/.exec(text) ?? []
  if (!tilde || !/^[~{]/.test(word.text)) return text
  const home = variable(user === "+" ? "PWD" : user === "-" ? "OLDPWD" : "HOME", scope)
  return (user && /^\w/.test(user) ? posix.join(home, "..", user) : home) + text.slice(tilde.length)
}

const located = (value: string, { text, pos }: ParsedWord, { offset }: Expander): Word => {
  const quoted = text === `'${value}'` || text === `"${value}"`
  return offset !== undefined && (quoted || text === value)
    ? { value, at: offset + pos + Number(quoted), quoted }
    : { value }
}

/** The value of an assignment or a here-string, which is one word whatever it holds. */
export const expandWhole = (word: ParsedWord, expander: Expander): Word =>
  located(withHome(word.parts ? quotedText(word.parts, expander) : word.value, word, expander.scope), word, expander)

export const expand = (word: ParsedWord, expander: Expander): ReadonlyArray<Word> => {
  const { parts } = word
  // zsh splits a variable into words only when asked, as by `$=name`.
  const [, split] = /^\$\{?[=~^]+(\w+)\}?$/.exec(word.text) ?? []
  if (split) {
    expander.scope.run.analysis.literal = false
    return variable(split, expander.scope)
      .split(/\s+/)
      .map((value) => ({ value }))
  }
  if (!parts) return [expandWhole(word, expander)]
  let texts: ReadonlyArray<string> = [""]
  let glob = false
  for (const part of parts) {
    const text = textOf(part, expander, false)
    // The shell also expands a wildcard that it finds in a variable without quotes.
    glob ||= /Glob$/.test(part.type) || (/^(Simple|Parameter)Expansion$/.test(part.type) && /[*?]/.test(text))
    const endings = part.type === "BraceExpansion" ? braces(text) : [text]
    const tooMany = texts.length * endings.length > mostAlternatives
    expander.scope.run.spend(texts.length >> 2)
    texts = texts.flatMap((start) => (tooMany ? [unknown] : endings).map((ending) => start + ending))
  }
  const mayList = /[$`]/.test(word.text)
  const keepsEmpty = parts.some((part) => part.type.endsWith("Quoted"))
  return texts
    .flatMap((text) => withHome(text, word, expander.scope).split(gap))
    .filter((value) => value !== "" || keepsEmpty)
    .map((value) => ({ ...located(value, word, expander), glob, ...(mayList && recalled(expander.scope, value)) }))
}
