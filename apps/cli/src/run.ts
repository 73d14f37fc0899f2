import * as Command from "@effect/cli/Command"
import * as ValidationError from "@effect/cli/ValidationError"
import { Terminal } from "@effect/platform/Terminal"
import * as NodePath from "@effect/platform-node/NodePath"
import { messageOf } from "@hookline/core"
import { suggest } from "@hookline/core/support"
import type { Services } from "@hookline/home"
import { QueryError, WriteError } from "@hookline/record"
import * as Cause from "effect/Cause"
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { version } from "./bundle.ts"
import type { CliCommand } from "./command.ts"
import { UsageError } from "./errors.ts"
import { helpOf, inputsOf, paragraphsOf } from "./help.ts"
import { print, say } from "./output/print.ts"

/** The program, then each subcommand that the words name. */
const chainOf = (command: CliCommand, [word, ...rest]: ReadonlyArray<string>): ReadonlyArray<CliCommand> => {
  const next = command.subcommands.find(({ name }) => name === word)
  return next ? [command, ...chainOf(next, rest)] : [command]
}

/** @effect/cli takes a mistyped flag for an argument, and blames a mistyped command on its parent. */
const unknownWord = (chain: ReadonlyArray<CliCommand>, words: ReadonlyArray<string>): string | undefined => {
  const target = chain.at(-1) as CliCommand
  const terms = inputsOf(target).map(([term]) => term)
  const [first] = words
  const takesArguments = terms.some((term) => !term.startsWith("-"))
  if (first && !first.startsWith("-") && target.subcommands.length > 0 && !takesArguments) {
    return `command "${first}". ${suggest(
      first,
      target.subcommands.map(({ name }) => name)
    )}`
  }
  const flags = new Set(["--completions", ...terms.flatMap((term) => term.match(/--[\w-]+/g) ?? [])])
  const flag = words.find((word) => /^--[a-z][\w-]*(=|$)/i.test(word) && !flags.has(word.replace(/=.*/s, "")))
  return flag && `option ${flag}. ${suggest(flag, [...flags].slice(1).concat("--help"))}`
}

/** A script's unset variable leaves a blank, or lets a flag take the next flag. As a filter, a blank would select everything. */
const missingValue = (target: CliCommand, words: ReadonlyArray<string>): string | undefined => {
  const terms = inputsOf(target).map(([term]) => term)
  const valued = new Set(terms.flatMap((term) => /(--[\w-]+) \S/.exec(term)?.[1] ?? []))
  for (const [index, word] of words.entries()) {
    const [, name = "", value = words[index + 1] ?? ""] = /^([^=]*)(?:=(.*))?$/s.exec(word) ?? []
    if (valued.has(name.toLowerCase()) && /^\s*$|^--[a-z]/i.test(value)) {
      return `${name} has no value. Give it one, or leave it out.`
    }
  }
  return words.some((word) => word.trim() === "") ? "An argument is empty. Give it a value." : undefined
}

const execute = (program: CliCommand, args: ReadonlyArray<string>) =>
  Effect.gen(function* () {
    const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args
    const chain = chainOf(program, own[0] === "help" ? own.slice(1) : own)
    if (own.length === 0 || own[0] === "help" || own.includes("--help") || own.includes("-h")) {
      return yield* print(helpOf(chain))
    }
    if (own[0] === "--version" || own[0] === "-v") return yield* print(version)
    const seeHelp = `See \`${chain.map(({ name }) => name).join(" ")} --help\`.`
    const unknown = unknownWord(chain, own.slice(chain.length - 1))
    if (unknown) return yield* new UsageError({ message: `Unknown ${unknown} ${seeHelp}` })
    const missing = missingValue(chain.at(-1) as CliCommand, own.slice(chain.length - 1))
    if (missing) return yield* new UsageError({ message: `${missing} ${seeHelp}` })
    const console = yield* Console.consoleWith(Effect.succeed)
    yield* Command.run(program.command, { name: program.name, version })([
      "node",
      program.name,
      ...(chain.at(-1)?.passesOn ? own : args)
    ]).pipe(
      // It would print its errors in colour, whatever the stream.
      Console.withConsole({ ...console, log: (text) => print(String(text)), error: () => Effect.void }),
      // Only its prompts use a terminal, and we have none of those. A real one would open stdin.
      Effect.provide([NodePath.layer, Layer.mock(Terminal, {})]),
      Effect.mapError((error) =>
        ValidationError.isValidationError(error)
          ? new UsageError({ message: `${paragraphsOf(error.error).join(" ").replace(/\.?$/, ".")} ${seeHelp}` })
          : error
      )
    )
  })

/** Runs a command line, and gives its exit code: 0 for success, 1 for failure, 2 for wrong usage. */
export const runProgram = (program: CliCommand, args: ReadonlyArray<string>): Effect.Effect<number, never, Services> =>
  Effect.matchCauseEffect(execute(program, args), {
    onSuccess: () => Effect.succeed(0),
    onFailure: (cause) => {
      if (Cause.isInterruptedOnly(cause)) return Effect.succeed(0)
      const error = Cause.squash(cause)
      const refusal = error instanceof QueryError ? error : undefined
      const text = refusal?.parameter ? `--${refusal.parameter} ${refusal.problem}` : messageOf(error)
      // Errors quote what was typed, and a token is sometimes pasted in the wrong place.
      const message = text.replace(/hkl_[\da-f]{16,}/g, "[REDACTED]")
      const isMisuse =
        error instanceof UsageError ||
        refusal?.reason === "invalid" ||
        (error instanceof WriteError && error.reason === "usage")
      return Effect.as(message ? say(`hookline: ${message}`) : Effect.void, isMisuse ? 2 : 1)
    }
  })
