// A drain lacks the variables that move agents' folders, and may have another PATH. It would look for hooks in the wrong
// place, so `init` saves those that it had.
import type { FileSystem } from "@effect/platform/FileSystem"
import { type FileError, Host } from "@hookline/core"
import type { Site } from "@hookline/core/install"
import { expandHome, writeAtomically } from "@hookline/core/support"
import { Home } from "@hookline/home"
import { folderVariablesOf } from "@hookline/hook-runtime"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import type { Agent } from "../agents.ts"
import { type Variables, withVariables } from "../profiles.ts"

const decode = Schema.decodeUnknownOption(Schema.Record({ key: Schema.String, value: Schema.String }))

const saved = Effect.gen(function* () {
  const json = yield* (yield* Host).readJson((yield* Home).agentVariables)
  return Option.getOrElse(decode(json), (): Variables => ({}))
})

/** Saves the PATH, and the variables of some agents as they are now. An install in a project replaces nothing. */
export const saveAgentVariables = (
  agents: ReadonlyArray<Agent>,
  scope: Site["scope"]
): Effect.Effect<void, FileError, FileSystem | Home | Host> =>
  Effect.gen(function* () {
    const [{ env }, before] = [yield* Host, yield* saved]
    const names = agents.flatMap(({ translator }) => folderVariablesOf(translator))
    const [own, PATH] = [Record.fromIterableWith(names, (name) => [name, env[name] ?? ""]), env.PATH ?? ""]
    const variables = scope === "user" ? { ...before, ...own, PATH } : { PATH, ...before }
    yield* writeAtomically((yield* Home).agentVariables, JSON.stringify(variables), 0o600)
  })

/** A profile may have been deleted since, and a relative path leads elsewhere from here. */
const unlessGone = (value: string) =>
  Effect.gen(function* () {
    const host = yield* Host
    const place = expandHome(value, host)
    return host.path.isAbsolute(place) && (yield* host.exists(place)) ? value : ""
  })

/** Runs with the machine as `init` saw it, so that every process finds the same agents and the same hooks. */
export const asInitSawIt = <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R | FileSystem | Home | Host> =>
  Effect.gen(function* () {
    const [{ env, path }, { PATH, ...kept }] = [yield* Host, yield* saved]
    const present = yield* Effect.all(Record.map(kept, unlessGone))
    const folders = [PATH, env.PATH].flatMap((list) => list?.split(path.delimiter) ?? [])
    return yield* withVariables({ ...present, PATH: Arr.dedupe(folders).join(path.delimiter) }, work)
  })
