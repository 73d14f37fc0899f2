// A drain lacks the variables that move agents' folders, and may have another PATH. It would look for hooks in the wrong
// place, so `init` saves those that it had.
import type { FileSystem } from "@effect/platform/FileSystem"
import { type FileError, Host } from "@hookline/core"
import { writeAtomically } from "@hookline/core/support"
import { Home } from "@hookline/home"
import { folderVariablesOf } from "@hookline/hook-runtime"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import type { Agent } from "../agents.ts"

const decode = Schema.decodeUnknownOption(Schema.Record({ key: Schema.String, value: Schema.String }))

const saved = Effect.gen(function* () {
  const json = yield* (yield* Host).readJson((yield* Home).agentVariables)
  return Option.getOrElse(decode(json), (): Record<string, string> => ({}))
})

/** Saves the PATH, and the variables of some agents as they are now. One that is not set is saved as empty. */
export const saveAgentVariables = (
  agents: ReadonlyArray<Agent>
): Effect.Effect<void, FileError, FileSystem | Home | Host> =>
  Effect.gen(function* () {
    const { env } = yield* Host
    const names = agents.flatMap(({ translator }) => folderVariablesOf(translator))
    const own = Record.fromIterableWith(names, (name) => [name, env[name] ?? ""])
    const variables = { ...(yield* saved), ...own, PATH: env.PATH ?? "" }
    yield* writeAtomically((yield* Home).agentVariables, JSON.stringify(variables), 0o600)
  })

/** Runs with the machine as `init` saw it, so that every process finds the same agents and the same hooks. */
export const asInitSawIt = <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R | FileSystem | Home | Host> =>
  Effect.gen(function* () {
    const [{ platform, home, env, path }, kept] = [yield* Host, yield* saved]
    const folders = [kept.PATH, env.PATH].flatMap((list) => list?.split(path.delimiter) ?? [])
    const PATH = Arr.dedupe(folders).join(path.delimiter)
    return yield* Effect.provide(
      work,
      Host.layer({ platform, home, env: { ...env, ...Record.map(kept, (value) => value || undefined), PATH } })
    )
  })
