import { weakMemo } from "../memo.ts"
import { type Command, namesOf, tail, type Word } from "./command.ts"
import { isKnownCmdlet, parameterOf, pathParameters, positionalOf } from "./powershell/cmdlets.ts"
import { type Syntax, syntaxes, usualSwitch } from "./syntax.ts"

/** A word that is no option. */
export interface Operand {
  readonly word: Word
  /** The option just before it, whose value it is or may be. */
  readonly option?: string | undefined
  /** `either` follows an option that may or may not take a value. */
  readonly role: "operand" | "value" | "either"
}

/** A command's words, sorted out. Options are unbundled and in their usual spelling. */
export interface Arguments {
  readonly options: ReadonlySet<string>
  readonly words: ReadonlyArray<Operand>
}

interface Grammar {
  readonly valued: ReadonlySet<string>
  readonly switches: ReadonlySet<string>
  readonly same: ReadonlyMap<string, string>
  readonly long: ReadonlyArray<string>
  readonly oneDash: boolean
  readonly anyCase: boolean
}

const grammars = new Map<Syntax | undefined, Grammar>()

const grammarOf = (syntax: Syntax | undefined): Grammar => {
  const known = grammars.get(syntax)
  if (known) return known
  const switches = namesOf(syntax?.switches ?? "")
  const same = new Map(Object.entries(syntax?.same ?? {}))
  const long = [...new Set([...switches, ...same.values()])].filter((name) => /^--\S+$/.test(name))
  const { valued = "", oneDash = false, anyCase = false } = syntax ?? {}
  const grammar = { valued: namesOf(valued), switches, same, long, oneDash, anyCase }
  grammars.set(syntax, grammar)
  return grammar
}

/** git and the GNU tools accept any unambiguous start of a long option. */
const unabbreviated = (name: string, { long }: Grammar): string => {
  const candidates = name.startsWith("--") ? long.filter((full) => full.startsWith(name)) : []
  return candidates.length === 1 ? (candidates[0] ?? name) : name
}

/** The options in one word, and where a value attached to the last of them starts. */
const split = (text: string, grammar: Grammar): readonly [ReadonlyArray<string>, number | undefined] => {
  if (text.startsWith("--") || grammar.oneDash) {
    const equals = text.indexOf("=")
    return equals < 0 ? [[text], undefined] : [[text.slice(0, equals)], equals + 1]
  }
  const letters = Array.from(/^-(\w{0,32})/.exec(text)?.[1] ?? "", (letter) => `-${letter}`)
  const valued = letters.findIndex((letter) => grammar.valued.has(letter))
  const taken = valued < 0 ? letters : letters.slice(0, valued + 1)
  const end = taken.length + 1
  // In `cut -d=`, the sign is the value.
  return [taken, end < text.length ? end + Number(text[end] === "=" && end + 1 < text.length) : undefined]
}

/** PowerShell's cmdlets have one-dash options in any letter case. */
const cmdlet = grammarOf({ oneDash: true })

/** The words of a cmdlet that we know, each with the full name of the parameter that gets it. */
const bindArguments = (program: string, args: ReadonlyArray<Word>): Arguments => {
  const options = new Set<string>()
  const given: Array<Operand> = []
  let pending: string | undefined
  for (const word of args) {
    if (!word.data && /^--?[a-z]/i.test(word.value)) {
      const { name, takesValue } = parameterOf(program, word.value)
      options.add(`-${name}`)
      pending = takesValue ? `-${name}` : undefined
    } else {
      const option = word.continues ? given.at(-1)?.option : pending
      given.push({ word, option, role: option ? "either" : "operand" })
      pending = undefined
    }
  }
  const isNamed = (name: string) => (name === "-path" ? pathParameters : [name]).some((each) => options.has(each))
  const free = positionalOf(program)
    .map((name) => `-${name}`)
    .filter((name) => !isNamed(name))
  let position = -1
  const words = given.map((each): Operand => {
    if (each.option) return each
    if (!each.word.continues) position++
    // PowerShell refuses a word too many, but cmd.exe and POSIX shells take it for another path.
    return { ...each, option: free[Math.min(position, free.length - 1)] }
  })
  return { options, words }
}

export const sortArguments = (program: string, args: ReadonlyArray<Word>): Arguments => {
  if (isKnownCmdlet(program)) return bindArguments(program, args)
  const options = new Set<string>()
  const words: Array<Operand> = []
  const isCmdlet = /^(get|set|add|new|out|copy|move|clear|remove|invoke|select|stop|format)-[a-z]+$/.test(program)
  let grammar = isCmdlet ? cmdlet : grammarOf(syntaxes.get(program))
  let subcommand: string | undefined
  let pending: Omit<Operand, "word"> | undefined
  let presumed = false
  for (const word of args) {
    const text = isCmdlet ? word.value.toLowerCase() : word.value
    if ((pending?.role === "value" && !presumed) || options.has("--") || !/^-./.test(text)) {
      const isVerb = grammar.anyCase && subcommand === undefined && pending?.role !== "value"
      words.push({ word: isVerb ? { ...word, value: text.toLowerCase() } : word, ...(pending ?? { role: "operand" }) })
      if (!pending && subcommand === undefined) {
        subcommand = text
        const syntax = syntaxes.get(`${program}:${text}`)
        if (syntax) grammar = grammarOf(syntax)
      }
      pending = undefined
      continue
    }
    const [names, valueAt] = text === "--" ? [[text], undefined] : split(text, grammar)
    const spelled = names.map((name) => unabbreviated(name, grammar)).map((name) => grammar.same.get(name) ?? name)
    for (const name of spelled.flatMap((each) => each.split(" "))) options.add(name)
    const last = names.at(-1) ?? ""
    const option = spelled.at(-1)
    const isSwitch = last === "--" || grammar.switches.has("*") || grammar.switches.has(last) || usualSwitch.test(last)
    pending = undefined
    presumed = !isSwitch && !grammar.valued.has(last) && grammar.valued.has("*")
    const isOff = /^[^=]*=false$/i.test(text) ? !grammar.valued.has(last) : text === "--dry-run=none"
    if (option && isOff) options.delete(option)
    if (valueAt !== undefined) words.push({ word: tail(word, valueAt), option, role: "value" })
    else if (grammar.valued.has(last) || presumed) pending = { option, role: "value" }
    else if (!isSwitch) pending = { option, role: "either" }
  }
  if (program === "git" && subcommand !== "grep" && options.has("-h")) options.add("--help")
  if (program === "git" && subcommand === "push") {
    const refspecs = operandsOf({ options, words }).map((word) => word.value)
    if (refspecs.some((refspec) => refspec.startsWith("+"))) options.add("--force")
    if (refspecs.some((refspec) => /^:./.test(refspec))) options.add("--delete")
  }
  return { options, words }
}

/** A command's words, sorted into options and operands. */
export const argumentsOf: (command: Command) => Arguments = weakMemo(({ program, args }) =>
  sortArguments(program, args)
)

export const hasAny = ({ options }: Arguments, ...names: ReadonlyArray<string>): boolean =>
  names.some((name) => options.has(name))

export const operandsOf = ({ words }: Arguments): ReadonlyArray<Word> =>
  words.filter(({ role }) => role !== "value").map(({ word }) => word)

export const valuesOf = ({ words }: Arguments, ...options: ReadonlyArray<string>): ReadonlyArray<Word> =>
  words.filter(({ option }) => option !== undefined && options.includes(option)).map(({ word }) => word)
