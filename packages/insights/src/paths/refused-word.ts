// Which command of a call refused a flag or a subcommand.
import type { Tool } from "@hookline/core"
import type { Command } from "@hookline/policy/shell"
import { blame, hasWord, isWorker, isWrapper, speaks, subcommandOf, verbOf } from "./commands.ts"
import { type Finding, type Subject, subjectOf } from "./finding.ts"
import { unknownFlag, unknownSubcommand } from "./unknown-names.ts"

type Lines = ReadonlyArray<string>

const usageIn = (lines: Lines): string | undefined => {
  const place = lines.findIndex((line) => /^usage:/i.test(line))
  return place < 0 ? undefined : `${lines[place]?.slice("usage:".length).trim() || lines[place + 1]} `
}

/** A flag belongs to a subcommand, and the usage that follows the complaint says to which. */
const flagOwner = (tool: Tool, users: ReadonlyArray<Command>, lines: Lines): Omit<Finding, "cause"> & Subject => {
  const usage = usageIn(lines)
  const nameOf = (command: Command) => subcommandOf(command) ?? verbOf(command)
  const shown = users.filter((each) => usage?.startsWith(`${each.program} ${nameOf(each)} `))
  const isWithout = shown.length === 0 && usage?.startsWith(`${users[0]?.program} `)
  const suspects = shown.length > 0 ? shown : users
  return { ...subjectOf(tool, suspects, isWithout ? subcommandOf : nameOf), suspects }
}

/** Of the commands that were given a word, those that refused it. Unless the output tells, a chain ends at the first. */
const refusers = (users: ReadonlyArray<Command>, line: string, lines: Lines) => {
  // Other programs start with `error:` too, but git quotes an option in its own way.
  const own = users.filter((each) => !isWrapper(each) && !(each.program === "git" && /unknown option '-/.test(line)))
  const usage = usageIn(lines)
  const named = own.filter((each) => speaks(each, line) || usage?.startsWith(`${each.program} `))
  const workers = own.filter(isWorker)
  const possible = named.length > 0 ? named : workers.length > 0 ? workers : blame(users, line)
  const first = possible.filter(({ program }) => program === possible[0]?.program)
  return { users: blame(first, line), isGuess: first.length < possible.length }
}

/** Outside a repository `git diff` compares two files, and then refuses flags that it otherwise takes. */
const isOutsideRepository = (line: string): boolean =>
  /^(warning: Not a git repository|usage: git diff --no-index)/.test(line)

/** A name counts as unknown only if the call used it: a test may print the same words about something else. */
export const unknownWord = (tool: Tool, commands: ReadonlyArray<Command>, lines: Lines): Finding | undefined => {
  if (lines.some(isOutsideRepository)) return undefined
  const complaint = (find: typeof unknownFlag) => {
    const line = lines.find((each) => find([each]))
    const name = line && find([line])
    const users = name ? commands.filter((command) => hasWord(command, name)) : []
    return line && users.length > 0 ? { line, name, ...refusers(users, line, lines) } : undefined
  }
  const flag = complaint(unknownFlag)
  if (flag) {
    const { name, line, users, isGuess } = flag
    const { suspects, ...subject } = flagOwner(tool, users, lines)
    return { cause: { kind: "unknown-flag", ...subject, name, error: `unknown flag ${name}` }, line, suspects, isGuess }
  }
  const word = complaint(unknownSubcommand)
  if (!word) return undefined
  const { name, line, users: suspects, isGuess } = word
  const { program, subcommand } = subjectOf(tool, suspects, (command) => groupOf(command, name))
  const cause = { kind: "unknown-subcommand", program, subcommand, name, error: `unknown subcommand ${name}` } as const
  return { cause, line, suspects, isGuess }
}

/** The subcommand under which a word was given, as `remote` in `git remote list`. */
const groupOf = ({ args: [first, second] }: Command, word: string | undefined): string | undefined =>
  second?.value === word && /^[a-z][a-z-]*$/.test(first?.value ?? "") ? first?.value : undefined
