// One command of a pipeline: its words, the blocks among them, and what it sets.
import { argumentsOf, hasAny, valuesOf } from "../arguments.ts"
import { applySet, asCmdlet, isSwitch } from "../cmd/builtins.ts"
import { expandPercents, splitLine } from "../cmd/line.ts"
import {
  type Access,
  type Command,
  enterFolder,
  programOf,
  type Scope,
  subshell,
  unknown,
  type Word
} from "../command.ts"
import { clearEnv } from "../variables.ts"
import { aliases, isKnownCmdlet, parameterOf } from "./cmdlets.ts"
import { givenPaths } from "./listings.ts"
import { narrowed, testsOfWhere } from "./narrowing.ts"
import { outputOf } from "./outputs.ts"
import type { Call, Node, Redirection } from "./tree.ts"
import { assign, type Item, isFalse, notKnown, stored, textOf, type Value, variable } from "./values.ts"
import { type Argument, invoke, repeat, type Walk } from "./walk.ts"

/** What one part of a pipeline hands to the next. */
export interface Stage {
  readonly output: Value
  readonly command?: Command | undefined
}

const argumentsIn = (node: Node, walk: Walk): ReadonlyArray<Argument> => {
  const { scope, evaluate } = walk
  if (node.type === "Parameter") {
    return [{ name: evaluate(node.name, walk)[0], value: node.value && evaluate(node.value, walk) }]
  }
  if (node.type === "Verbatim") return splitLine(expandPercents(node.text, scope)).map((word) => ({ value: [word] }))
  if (node.type !== "Splat") return [{ value: evaluate(node, walk) }]
  const value = variable(node.name, scope)
  const table = value[0]?.table
  if (table) return Array.from(table, ([key, each]) => ({ name: { value: `-${key}` }, value: each }))
  return textOf(value) === unknown
    ? [{ value: notKnown, splatted: true }]
    : value.map((item) => ({ value: [item], splatted: true }))
}

const wordOf = (item: Item, { run }: Scope): Item => {
  const value = item.value.replace(/^~(?=[\\/]|$)/, () => run.places.home)
  return { ...item, value, at: value === item.value ? item.at : undefined, glob: item.glob ?? value.includes("*") }
}

/** A program gets each item of a list as a word, and `-name:value` as one. */
const programWords = ({ name, value }: Argument): ReadonlyArray<Word> =>
  name ? [value ? { value: `${name.value}:${textOf(value, ",")}` } : name] : (value ?? [])

const cmdletWords = (program: string, { name, value, splatted }: Argument, scope: Scope): ReadonlyArray<Word> => {
  // What is splatted may hold `-Recurse` as well as a path.
  if (splatted) return (value ?? []).map((item) => ({ ...item, found: item.found || value === notKnown }))
  const words = (value?.length === 0 ? [{ value: "" }] : (value ?? [])).map((item, at): Word => {
    // PowerShell leaves `%NAME%` alone, but the text may have been meant for cmd.exe.
    const text = /-item$|^(get-content|set-location)$/.test(program) ? expandPercents(item.value, scope) : item.value
    return {
      ...item,
      value: text,
      at: text === item.value ? item.at : undefined,
      // Where `rm` is the system's own, `--recursive` is an option.
      data: program !== "remove-item" || !text.startsWith("--"),
      continues: at > 0
    }
  })
  if (!name || !value) return name ? [name] : words
  const parameter = parameterOf(program, name.value)
  if (parameter.takesValue ?? !/^(True|False)$/.test(textOf(value))) return [name, ...words]
  return isFalse(value) || (parameter.name === "whatif" && textOf(value) !== "True") ? [] : [name]
}

export const redirectsOf = (redirections: ReadonlyArray<Redirection>, walk: Walk): ReadonlyArray<Access> =>
  redirections.flatMap(({ kind, target }) =>
    walk
      .evaluate(target, walk)
      .filter(({ value }) => !/^(nul|\/dev\/null)$/i.test(value))
      .map((item) => ({ kind, word: wordOf(item, walk.scope) }))
  )

/** What a command assigns: by `-OutVariable`, as Set-Variable or Set-Alias, or on the `Env:` drive. */
const changeVariables = (command: Command, scope: Scope): void => {
  const { program, piped = [] } = command
  for (const [at, { value }] of command.args.entries()) {
    if (/^-(ov|pv|outv\w*|pipelinev\w*|variable)$/i.test(value))
      assign(command.args[at + 1]?.value ?? "", notKnown, scope)
  }
  if (!/^((set|clear)-variable|set-alias|(set|new|remove)-item)$/.test(program)) return
  const args = argumentsOf(command)
  const value = program === "remove-item" ? [] : [...valuesOf(args, "-value"), ...piped]
  for (const { value: name } of program.endsWith("-item") ? givenPaths(command) : valuesOf(args, "-name")) {
    if (program === "set-alias") assign(`alias:${name}`, value, scope)
    else if (/^env:/i.test(name)) assign(name.replace(/[\\/]/, ""), value, scope)
    else if (program.endsWith("-item")) continue
    // The text may have been meant for cmd.exe.
    else if (name.includes("=")) applySet(name, scope)
    else assign(name, value, scope)
  }
}

/** Where Invoke-Command and Start-Job run their block. */
const scopeOfJob = (command: Command, outer: Scope): Scope => {
  const args = argumentsOf(command)
  const named = hasAny(args, "-computername", "-session", "-hostname", "-vmname", "-containerid")
  const remote = named || valuesOf(args, "-scriptblock").length > 1
  if (!remote && command.program === "invoke-command") return outer
  const scope = { ...subshell(outer), remote: remote || outer.remote }
  const folder = remote ? scope.run.places.home : valuesOf(args, "-workingdirectory")[0]?.value
  if (folder) enterFolder(scope, folder)
  if (remote) clearEnv(scope)
  return scope
}

/** Runs the blocks among a command's words, and gives the command's output. */
const finish = (command: Command, node: Call, items: Value, walk: Walk): Value => {
  const { program, piped } = command
  const blocks = items.flatMap(({ block }) => block ?? [])
  if (program === "invoke-command" || program === "start-job") {
    const args = valuesOf(argumentsOf(command), "-argumentlist").map((word) => ({ value: [word] }))
    const scope = scopeOfJob(command, walk.scope)
    return blocks.flatMap((block) => invoke(block, { args, piped }, { ...walk, scope }))
  }
  const inPlace = /^(foreach|where)-object$/.test(program)
  const output = blocks.flatMap((block) =>
    repeat(piped ?? notKnown, walk, (item, inner) => invoke(block, { piped: item, inPlace }, inner))
  )
  if (program === "where-object") return narrowed(piped ?? [], testsOfWhere(node.args))
  return program === "foreach-object" && blocks.length > 0 ? output : outputOf(command, walk.scope)
}

/** `D:` works as in cmd.exe. `rd /s /q` and `rd/s/q` fail in PowerShell, but the text may have been meant for cmd.exe. */
const meantForCmd = (name: string, words: ReadonlyArray<Word>) => {
  const [, builtin = "", attached = ""] = /^([a-z]+)((?:\/[a-z])*)$/i.exec(name) ?? []
  if (/^[a-z]:$/i.test(name)) return asCmdlet(name, [])
  const all = attached ? [{ value: attached }, ...words] : words
  return all.some(isSwitch) ? asCmdlet(builtin, all) : undefined
}

export const runCall = (node: Call, input: Stage | undefined, walk: Walk): Stage => {
  const { scope } = walk
  const [written = { value: unknown }] = walk.evaluate(node.name, walk)
  const name = stored(`alias:${written.value}`, scope)?.[0] ?? written
  const given = node.args.flatMap((each) => argumentsIn(each, walk))
  const redirects = redirectsOf(node.redirections, walk)
  const piped = input?.output
  const own = name.block ?? stored(`function:${name.value}`, scope)?.[0]?.block
  const typed = name.block ? "" : programOf(name.value)
  // With an ending or a folder, as in `where.exe`, it is a program.
  const program = (typed === name.value.toLowerCase() && !own && aliases.get(typed)) || typed
  const isCmdlet = isKnownCmdlet(program) || /^[a-z]+-(object|host|output|volume|disk)$/.test(program)
  const [, parent] = /^cd(\.\.|\\)$/i.exec(name.value) ?? []
  const args = given
    .flatMap((each) => (isCmdlet ? cmdletWords(program, each, scope) : programWords(each)))
    .map((word) => wordOf(word, scope))
  const meant = parent ? asCmdlet("cd", [{ value: parent }]) : meantForCmd(name.value, args)
  const upstream = input?.command
  const started = {
    program,
    name,
    args,
    redirects,
    upstream,
    piped,
    folders: scope.folders,
    powershell: true,
    ...meant
  }
  const command = name.block && redirects.length === 0 ? started : scope.run.start(started, scope)
  if (own) return { command, output: invoke(own, { args: given, piped, inPlace: node.inPlace }, walk) }
  changeVariables(command, scope)
  const items = given.flatMap(({ value }) => value ?? [])
  return { command, output: finish(command, node, items, walk) }
}
