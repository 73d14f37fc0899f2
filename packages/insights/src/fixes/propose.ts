import type { Host } from "@hookline/core"
import { type Filter, Store, type StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { type Cause, encodeCause, unknownNameOf } from "../paths/cause.ts"
import { isSameProgram } from "../paths/likeness.ts"
import { filterFor, findPaths, type Path } from "../paths/paths.ts"
import { findRecoveries, type Recovery } from "../paths/recoveries.ts"
import { similarPrograms } from "../paths/similar.ts"
import { adviceFor } from "./advice.ts"
import { type Alias, isAliasFor, ruleOf } from "./alias.ts"

/** A fix for a path, with its evidence. */
export interface Proposal {
  /** The path's. */
  readonly id: string
  readonly pattern: string
  readonly cause: Cause
  /** Absent where no other form is known to mean the same. */
  readonly alias?: Alias | undefined
  /** A line for AGENTS.md. */
  readonly advice: string
  readonly evidence: {
    readonly failures: number
    readonly sessions: number
    readonly agents: ReadonlyArray<string>
    /** What agents did about it themselves. */
    readonly recovery?: Recovery | undefined
    /** Where the same program is on `PATH` under another name. */
    readonly installed?: string | undefined
  }
}

/** A name that only the output has may be made up, and a rule could not change the script that uses it. */
const wasCalled = (path: Path, filter: Filter): Effect.Effect<boolean, StoreError, Store> =>
  Effect.gen(function* () {
    if (path.cause.kind !== "missing-program") return true
    const { commandsOf } = yield* Effect.promise(() => import("../paths/commands.ts"))
    const latest = yield* (yield* Store).failures.aftermaths(encodeCause(path.cause), filterFor(path, filter, 50), 0)
    return latest.some(({ failed }) => commandsOf(failed.tool).some(({ program }) => program === path.cause.program))
  })

const propose = (
  path: Path,
  filter: Filter,
  own: ReadonlyArray<Alias>
): Effect.Effect<ReadonlyArray<Proposal>, StoreError, Store | Host> =>
  Effect.gen(function* () {
    const { id, pattern, cause, count, sessions, agents } = path
    if (!adviceFor(cause, undefined) || !(yield* wasCalled(path, filter))) return []
    const recovery = (yield* findRecoveries(path, filter)).recoveries.find(({ change }) => change)
    const from = unknownNameOf(cause)
    const onPath = cause.kind === "missing-program" && !recovery ? yield* similarPrograms(from) : []
    // It has been installed since.
    if (onPath.some(({ name }) => name === from)) return []
    const installed = onPath.find(({ name }) => isSameProgram(from, name))
    const to = own.find((alias) => isAliasFor(alias, cause))?.to ?? recovery?.change?.to ?? installed?.name
    // Leaving out a flag such as --dry-run changes what a command does, and hooks do not see a call of an unknown tool.
    const isSafe = to !== undefined && !from.startsWith(`${to} `) && cause.kind !== "missing-tool"
    const alias = isSafe && Either.isRight(ruleOf({ from, to })) ? { from, to } : undefined
    const advice = adviceFor(cause, from.startsWith(`${to} `) ? undefined : to) as string
    const evidence = { failures: count, sessions, agents, recovery, installed: installed?.path }
    return [{ id, pattern, cause, alias, advice, evidence }]
  })

/**
 * Fixes for the paths where a program, a tool, a flag or a subcommand does not exist, the most frequent first. Where
 * the user has an alias of their own, the fix follows it.
 */
export const proposeFixes = (
  filter: Filter = {},
  own: ReadonlyArray<Alias> = []
): Effect.Effect<ReadonlyArray<Proposal>, StoreError, Store | Host> =>
  findPaths({ ...filter, outcome: "failed", limit: undefined }).pipe(
    Effect.flatMap(Effect.forEach((path) => propose(path, filter, own))),
    Effect.map((found) => found.flat())
  )
