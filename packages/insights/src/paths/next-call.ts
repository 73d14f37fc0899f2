// Finds the call that worked where another had failed, and what changed in it.
import type { Call } from "@hookline/core/derive"
import { type Command, isComputed } from "@hookline/policy/shell"
import type { Aftermath } from "@hookline/store"
import { type Cause, encodeCause, unknownNameOf } from "./cause.ts"
import { findingOf } from "./classify.ts"
import { commandsOf, hasWord, wordsOf } from "./commands.ts"
import { runsElsewhere } from "./environment.ts"
import { linesOf } from "./error-text.ts"
import type { Finding } from "./finding.ts"
import { hasFailedScript, saysTestsPassed } from "./key-line.ts"
import { isMisspelling, isProjectTool, isSameProgram, isStandIn, likeness } from "./likeness.ts"
import { wentWell } from "./probes.ts"
import { attemptsAt, isInSameFolder } from "./purpose.ts"
import type { Substitution } from "./substitution.ts"

/** How many calls after a failure a changed name still counts as the answer to it. */
const changeReach = 5

/** What starts a program that is not on `PATH`. Anything else before its name, such as `pip install`, does not. */
const runners =
  /^(npx|bunx|uvx|corepack|pnpm|yarn|(npm|pnpm|yarn|bundle) exec|(uv|poetry|pipenv|pdm|pipx) run|python[\d.]* -m)$/

const same = (a: ReadonlyArray<string>, b: ReadonlyArray<string>): boolean => a.join("\0") === b.join("\0")

const otherProgram = (failed: Command, next: Command): Substitution | undefined => {
  const from = failed.name.value
  const words = [next.name.value, ...wordsOf(next)]
  const runner = words.slice(0, Math.max(0, words.indexOf(from))).join(" ")
  if (runners.test(runner)) return { from, to: `${runner} ${from}` }
  if (words.slice(0, 2).join("-") === from && words[0] !== from) return { from, to: words.slice(0, 2).join(" ") }
  const to = next.name.value
  const standsIn = (isMisspelling(from, to) || isProjectTool(from, to)) && same(wordsOf(failed), wordsOf(next))
  const sharesWord = wordsOf(failed).some((word) => !word.startsWith("-") && wordsOf(next).includes(word))
  return isSameProgram(from, to) || standsIn || (isStandIn(from, to) && sharesWord) ? { from, to } : undefined
}

const isAlike = (typed: string, meant: string): boolean => meant.startsWith(typed) || likeness(typed, meant) > 0

const otherWord = (cause: Cause, failed: Command, next: Command): Substitution | undefined => {
  const { name = "", subcommand } = cause
  // A wrapper does not know the program, which then runs without it.
  if (next.program === name && wordsOf(failed)[0] === name) return { from: unknownNameOf(cause), to: name }
  if (next.program !== failed.program || hasWord(next, name)) return undefined
  const spelled = (command: Command) =>
    wordsOf(command, name.length === 2).flatMap((word) => (word.startsWith("--") ? word.split("=") : word))
  const [before, after] = [spelled(failed), spelled(next)]
  const added = after.filter((word) => !before.includes(word))
  const rest = [before.filter((word) => word !== name), after.filter((word) => !added.includes(word))] as const
  // Letters say nothing about each other, but a word must be like the one that it replaces.
  const replaces = (word: string) =>
    /^-\w$/.test(name) ? /^-\w$/.test(word) : word.startsWith("-") === name.startsWith("-") && isAlike(name, word)
  const fits = added.length <= 1 && added.every(replaces)
  if (!fits || !same(rest[0].sort(), rest[1].sort())) return undefined
  const lead = [failed.program, subcommand].filter(Boolean).join(" ")
  return { from: `${lead} ${name}`, to: [lead, ...added].join(" ") }
}

interface Change {
  readonly change: Substitution
  /** Where the command that worked ran, if that is known. */
  readonly folder?: string | undefined
}

/** What fails or works in another environment is no lesson for this one. */
const inOwnShell = (commands: ReadonlyArray<Command>): ReadonlyArray<Command> =>
  commands.filter((command) => !runsElsewhere(command, commands))

const changeIn = (cause: Cause, failed: ReadonlyArray<Command>, { tool, cwd }: Call): Change | undefined => {
  if (cause.kind === "missing-tool") {
    return likeness(cause.program, tool.name) > 0 ? { change: { from: cause.program, to: tool.name } } : undefined
  }
  const compare = (before: Command, after: Command) => {
    if (cause.kind === "missing-program") return otherProgram(before, after)
    const isAboutWord = cause.kind === "unknown-flag" || cause.kind === "unknown-subcommand"
    return isAboutWord && hasWord(before, cause.name ?? "") ? otherWord(cause, before, after) : undefined
  }
  for (const after of inOwnShell(commandsOf(tool, cwd))) {
    const change = failed.map((before) => compare(before, after)).find(Boolean)
    const [folder, ...others] = after.folders
    const isKnown = cwd && folder && others.length === 0 && !isComputed(folder)
    if (change) return { change, folder: isKnown ? folder : undefined }
  }
  return undefined
}

/** A pipe into `tail` hides a failure from the exit code, but not from the output. */
const failedAgain = (cause: Cause, { tool }: Call): boolean => {
  if (tool.command === undefined || !tool.output) return false
  if (hasFailedScript(tool.output)) return true
  const finding = findingOf({ tool: { ...tool, outcome: "failed" } })
  return finding !== undefined && (finding.isCertain || encodeCause(finding.cause) === encodeCause(cause))
}

/** Whether a call's exit code is another command's, and what it lets through of the output does not tell either. */
const hidesOutcome = ({ cause, isCertain }: Finding, { tool: { command = "", output = "" } }: Call): boolean => {
  if (cause.kind !== "error" || linesOf(output).some((line) => saysTestsPassed(line) || wentWell.test(line)))
    return false
  if (command.includes("$?")) return /(^|[\s=:])[1-9]\d*\s*$/.test(output)
  if (/\|\| *(true|:)/.test(command) && /> ?\S+ 2>&1|[&2]> ?[^&]/.test(command)) return true
  // Compilers and test runners give their verdict last.
  if (!isCertain && cause.error !== "tests failed") return false
  const head = /\| *head\b(?: -n? ?(\d+))?/.exec(command)
  const isCut = head !== null && output.split("\n").length + 1 >= Number(head[1] ?? 10)
  return isCut || /\| *(e?grep|rg|wc|awk)\b/.test(command)
}

/** The call that worked where one had failed, and what changed in it if that is one name. */
export const recoveryIn = (
  cause: Cause,
  { failed, next }: Aftermath
): ({ readonly call: Call } & Partial<Change>) | undefined => {
  const finding = findingOf(failed)
  if (!finding) return undefined
  const isAttempt = attemptsAt(finding, failed.tool)
  const named = inOwnShell(commandsOf(failed.tool)).filter(({ program }) => program === cause.program)
  const own = next.filter(({ subagent }) => subagent === failed.subagent)
  const candidates = own.flatMap((call, place) => {
    if (call.tool.outcome !== "ok") return []
    const change = place < changeReach ? changeIn(cause, named, call) : undefined
    return change || (isAttempt(call.tool) && isInSameFolder(finding, failed, call)) ? [{ call, ...change }] : []
  })
  const worked = ({ call }: { readonly call: Call }) => !failedAgain(cause, call) && !hidesOutcome(finding, call)
  return candidates.filter(({ change }) => change).find(worked) ?? candidates.find(worked)
}
