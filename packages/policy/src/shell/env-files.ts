// Commands that use an env file without showing its values, and those that show them after all.
import { argumentsOf, operandsOf, valuesOf } from "./arguments.ts"
import type { Access, Command, Scope, Word } from "./command.ts"
import { printsNoLines, searchers } from "./searches.ts"

/** Only in a file of `NAME=value` lines is the part before `=` harmless. */
const isEnvFile = ({ value }: Word): boolean => /(^|[\\/])(\.env([.*][^\\/]*)?|[^\\/]*\.env|\.dev\.vars)$/.test(value)

/** Whether an access only reads an env file. */
export const readsEnvFile = ({ kind, word }: Access): boolean => kind === "read" && isEnvFile(word)

/** Whether a sed script replaces all from the first `=` on, and puts back no more than the name. */
const dropsValues = (script: string): boolean => {
  const [verb, pattern = "", replacement = "", flags = "", ...more] = script.split(script[1] ?? "/")
  const plain = pattern.replace(/\\(?=[()+])/g, "")
  const takesValue = /^\^?(\(?\[\^=\][*+]\)?)?(\(?=\)?\.[*+]|\)\.\*)\$?$/.test(plain)
  return verb === "s" && takesValue && !/&|\\0/.test(replacement) && /^[gp]*$/.test(flags) && more.length === 0
}

const printsFirstField = /^[^{}]*\{\s*print\s*\$1\s*("[^"]*"\s*)?;?\s*\}\s*$/
const matchesName = /^\^(?:\[\^#?=#?\]|\[[\w-]+\]|\[\[:(?:alnum|upper|alpha):\]_?\]|\\w|\w|[*+]|\\\+)+=?$/

const showsNoValues = (command: Command): boolean => {
  const { program } = command
  if (/^(wc|md5(sum)?|sha\d*sum|cksum|get-filehash)$/.test(program)) return true
  if (program === "select-string") return argumentsOf(command).options.has("-quiet")
  if (!/^(cut|sed|[gm]?awk)$/.test(program) && !searchers.has(program)) return false
  const args = argumentsOf(command)
  const given = valuesOf(args, "--expression", "--regexp")
  const scripts = (given.length > 0 ? given : operandsOf(args).slice(0, 1)).map(({ value }) => value.slice(0, 256))
  const is = (option: string, value: string) => valuesOf(args, option).at(-1)?.value === value
  if (program === "cut") return is("--delimiter", "=") && is("--fields", "1") && !args.options.has("--complement")
  if (program === "sed") return scripts.length === 1 && dropsValues(scripts[0] ?? "")
  if (program.endsWith("awk")) return is("-F", "=") && printsFirstField.test(scripts[0] ?? "")
  const onlyMatches = args.options.has("-o") || args.options.has("--only-matching")
  return printsNoLines(command) || (onlyMatches && scripts.every((script) => matchesName.test(script)))
}

/** These hand on lines as they are, to their output alone. */
const passesLines = ({ program, args, redirects }: Command): boolean =>
  (/^(cat|sort|uniq|head|tail|e?grep|rg|get-content)$/.test(program) ||
    (program === "xargs" && args.every(({ value }) => value.startsWith("-")))) &&
  !redirects.some(({ kind }) => kind === "edit")

/** Marks a command that shows no values, and those that only feed it. */
const concealValues = (command: Command): void => {
  if (!showsNoValues(command)) return
  command.concealed = true
  for (let source = command.upstream; source && !source.concealed && passesLines(source); source = source.upstream) {
    source.concealed = true
  }
}

const load = ({ run }: Scope, files: ReadonlyArray<Word>): void => {
  run.loaded.push(...files.filter(isEnvFile).slice(0, 8 - run.loaded.length))
}

/**
 * Whether a command loads an env file as `source` does, in the manner of `export $(grep -v '^#' .env | xargs)`.
 * `feeders` are the commands in its words.
 */
export const loadsThroughWords = (program: string, feeders: ReadonlyArray<Command>, scope: Scope): boolean => {
  if (!/^(export|env)$/.test(program) || !feeders.every(passesLines)) return false
  const files = feeders.flatMap(({ args, redirects }) => [...args, ...redirects.map(({ word }) => word)])
  for (const feeder of feeders) feeder.concealed = true
  load(scope, files)
  return files.some(isEnvFile)
}

const secretName = /key|token|secret|pass|pwd|credential|auth|private|salt|dsn|ur[li]|conn|cookie|session/i

/** Whether the source text of a word puts in the value of a variable that may be a secret. */
export const expandsSecret = (text: string, { variables }: Scope): boolean =>
  Array.from(text.replace(/\$\(\[\[? -[nz] [^\]]{0,99}\]/g, "").matchAll(/\$\{?(\w+)(:?\+)?/g)).some(
    ([, name = "", onlyIfSet]) => !onlyIfSet && name !== "PWD" && secretName.test(name) && !variables.has(name)
  )

/** Code that prints all variables, or the one in the group. */
const printsEnvironment =
  /\b(?:p?print|log|puts|pp?|say|console\.\w+|stdout\.write)\b[^\n;]{0,60}?\b(?:environ(?:\.get)?|getenv|process\.env|ENV)\b(?:[.[({]["']?([A-Z_\d]+)\b)?/g

const printsVariables = ({ program, args, stdin }: Command): boolean => {
  const words = args.map(({ value }) => value)
  const operands = words.filter((word) => !word.startsWith("-"))
  if (program === "printenv") return operands.length === 0 || operands.some((name) => secretName.test(name))
  if (program === "set") return words.length === 0
  if (program === "env") return operands.every((word) => /^\w+=/.test(word))
  if (/^(export|declare|typeset)$/.test(program)) return operands.length === 0 || words.includes("-p")
  if (!/^(python|node|bun|ruby|perl)/.test(program)) return false
  // Node prints the value of the code after `-p`.
  const showsValue = /^(node|bun)/.test(program) && words.some((word) => /^(-pe?$|--print)/.test(word))
  const code = [...words, stdin?.value ?? ""].map((text) =>
    showsValue ? `print ${text.split(";").findLast((each) => each.trim())}\n${text}` : text
  )
  const printed = code.join("\n").matchAll(printsEnvironment)
  return Array.from(printed).some(([, name]) => name === undefined || secretName.test(name))
}

/** Counts a command that prints what was loaded from env files as reading them. */
export const revealLoaded = (command: Command, { run }: Scope): void => {
  const reads = run.loaded.map((word): Access => ({ kind: "read", word }))
  if (reads.length > 0) command.touches = [...(command.touches ?? []), ...reads]
}

/** Follows env files into the shell's variables, and out of them again. */
export const followEnvFiles = (command: Command, scope: Scope): void => {
  const { program, args } = command
  const { run } = scope
  concealValues(command)
  if (/^(set|(ba|z)?sh)$/.test(program))
    run.traces ||= args.some(({ value }) => /^(-[a-z]*[xv][a-z]*|xtrace)$/.test(value))
  if (program === "source" || program === ".") {
    load(scope, args.slice(0, 1))
    // A shell that traces prints each line that it loads.
    command.concealed = !run.traces
  } else if (run.loaded.length > 0 && printsVariables(command)) revealLoaded(command, scope)
}
