// Whether the record contradicts a claim that something is missing or unsupported.
import type { Tool } from "@hookline/core"
import type { Call } from "@hookline/core/derive"
import type { Command } from "@hookline/policy/shell"
import { type Filter, Store, type StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import type { Cause } from "../paths/cause.ts"
import { findingOf } from "../paths/classify.ts"
import { commandsOf, hasWord, isWorker, isWrapper, wordsOf } from "../paths/commands.ts"
import { isFetched, runsElsewhere } from "../paths/environment.ts"
import { linesOf } from "../paths/error-text.ts"
import type { Finding } from "../paths/finding.ts"
import { missingProgram } from "../paths/unknown-names.ts"

const uses = (
  { kind, program, subcommand = "", name }: Cause,
  command: Command,
  all: ReadonlyArray<Command>
): boolean => {
  if (command.program !== program || command.remote) return false
  if (kind === "missing-program") return !isFetched(command, all) && !/[\\/]/.test(command.name.value)
  const path = subcommand.split(" ").filter(Boolean)
  if (kind === "unknown-flag") return [...path, name ?? ""].every((word) => hasWord(command, word))
  const operands = wordsOf(command).filter((word) => !word.startsWith("-"))
  return operands
    .join(" ")
    .concat(" ")
    .startsWith([...path, name, ""].join(" "))
}

/** How shells end when they cannot start a program. */
const notStarted: ReadonlyArray<number> = [126, 127, 9009]

/** Whether a failed call got as far as starting one of its commands. The cause may bear the name of a tool that this ran. */
const hasStarted = (command: Command, all: ReadonlyArray<Command>, tool: Tool, finding: Finding): boolean => {
  const { cause, suspects, isCertain } = finding
  const missing = linesOf(`${tool.output ?? ""}\n${tool.error ?? ""}`).flatMap((line) => missingProgram([line]) ?? [])
  if (cause.program === "shell" || missing.includes(command.program)) return false
  const isSuspect = ({ program }: Command) => suspects.some((each) => each.program === program)
  if (isCertain && cause.program === command.program) return true
  const before = all.slice(0, all.indexOf(command)).filter((each) => !isWrapper(each))
  if (before.some(isWorker)) {
    const isTestRun = (each: Command) => /test/.test([each.program, ...wordsOf(each)].join(" "))
    return cause.error === "tests failed" && isTestRun(command) && !before.some(isTestRun)
  }
  if (before.some(isSuspect)) return false
  // The shell may have had no chance to say that it is missing.
  if (!isSuspect(command) && /[2&]> ?\/dev\/null|> ?\/dev\/null 2>&1/.test(tool.command ?? "")) return false
  // Without an exit code, the text may be the agent's own.
  return isCertain === true || (tool.exitCode !== undefined && !notStarted.includes(tool.exitCode))
}

/** Whether the agent's own shell was asked where a program is, and said so. */
const wasLocated = (program: string, all: ReadonlyArray<Command>, { output = "" }: Tool): boolean =>
  all.some(
    (each) => /^(which|command|type)$/.test(each.program) && hasWord(each, program) && !runsElsewhere(each, all)
  ) && linesOf(output).some((line) => /^(\S+ is )?\/\S+$/.test(line) && line.endsWith(`/${program}`))

const showsItWorks = (claim: Cause, { tool }: Call): boolean => {
  // Some agents keep a command's output and not its exit code. A complaint about a name would be in the output.
  const hasEnded = tool.outcome === "ok" || (tool.outcome === "unknown" && Boolean(tool.output))
  if (!hasEnded && tool.outcome !== "failed") return false
  if (claim.kind === "missing-tool") return tool.name === claim.program && tool.outcome === "ok"
  const commands = commandsOf(tool)
  if (claim.kind === "missing-program" && wasLocated(claim.program, commands, tool)) return true
  const users = commands.filter((command) => uses(claim, command, commands))
  if (users.length === 0) return false
  // A pipe or an `||` hides a failure from the exit code, but not from the output.
  const finding = findingOf({ tool: { ...tool, outcome: "failed" } })
  const isAboutName = finding !== undefined && finding.cause.kind !== "error" && finding.cause.program === claim.program
  if (hasEnded) return !isAboutName || (finding.cause.kind !== "missing-program" && finding.cause.name !== claim.name)
  // A call that failed for another reason shows it too, if the command is known to have run.
  if (!finding) return users.includes(commands.at(-1) as Command)
  if (isAboutName) return claim.kind === "missing-program" && finding.cause.kind !== "missing-program"
  // A program may refuse a flag in words that are not known.
  if (claim.kind !== "missing-program" && !finding.isCertain) return false
  return users.some((command) => hasStarted(command, commands, tool, finding))
}

/** Whether some call used what a cause calls unknown, and was understood. */
export const hasWorked = (claim: Cause, filter: Filter): Effect.Effect<boolean, StoreError, Store> =>
  Effect.flatMap(Store, ({ failures }) => {
    const test = (call: Call) => showsItWorks(claim, call)
    if (claim.kind === "missing-tool") return failures.someCall({ ...filter, tool: claim.program }, [], test)
    // A flag of one letter may be part of a bundle.
    const words = [claim.program, claim.name ?? ""].filter((word) => word && !/^-\w$/.test(word))
    const isMentioned = ({ tool }: Call) => tool.command?.split(/[^\w@+.-]+/).includes(claim.program) === true
    return failures.someCall({ ...filter, kind: "shell" }, words, (call) => isMentioned(call) && test(call))
  })
