// What a plugin declares about its agent's terminal, with a plugin's own slips turned into errors.
import { type AgentInfo, Host, type LoadedPlugin, messageOf } from "@hookline/core"
import * as Effect from "effect/Effect"
import { isString } from "effect/Predicate"
import { ResumeError } from "./errors.ts"

/** An agent of the record, whose plugin may be gone. */
export type KnownAgent = AgentInfo & Pick<LoadedPlugin, "id" | "runner">

export const agentNamed = (plugins: ReadonlyArray<LoadedPlugin>, id: string): KnownAgent => {
  const plugin = plugins.find((one) => one.id === id)
  return { id, name: id, ...plugin?.agent, runner: plugin?.runner }
}

/** Runs code that calls one of a plugin's functions. */
export const asking = <A>({ id }: KnownAgent, call: () => A): Effect.Effect<A, ResumeError> =>
  Effect.try({ try: call, catch: (cause) => new ResumeError({ message: `Plugin ${id} failed: ${messageOf(cause)}` }) })

/** The same for a function that gives a command, or nothing. */
export const askCommand = (
  agent: KnownAgent,
  call: () => ReadonlyArray<string> | undefined
): Effect.Effect<ReadonlyArray<string> | undefined, ResumeError> =>
  asking(agent, () => {
    const words = call()
    if (words === undefined || (Array.isArray(words) && words.length > 0 && words.every(isString))) return words
    throw new Error("a command of its `terminal` must be a list of the program and its arguments")
  })

/** Says that a command's program is missing, if it is. */
export const whyNotInstalled = (
  { name, runner }: KnownAgent,
  [program = ""]: ReadonlyArray<string>
): Effect.Effect<string | undefined, never, Host> =>
  Effect.gen(function* () {
    if (yield* (yield* Host).which(program)) return undefined
    // A Runner's advice may be about another program, such as an adapter for ACP.
    const advice = runner?.programs.includes(program) ? runner.install : "Install it."
    return `${name} is not installed: there is no \`${program}\` on PATH. ${advice}`
  })
