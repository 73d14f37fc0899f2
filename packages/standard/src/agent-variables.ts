// A drain lacks the variables that move agents' folders, and may have another PATH. It would look for hooks in the wrong
// place, so `init` saves those that it had. They also lead `doctor` to an agent's other profiles.
import type { FileSystem } from "@effect/platform/FileSystem"
import { type FileError, Host } from "@hookline/core"
import { filesInUse, installsAt, type Site } from "@hookline/core/install"
import { writeAtomically } from "@hookline/core/support"
import { Home } from "@hookline/home"
import { folderVariablesOf } from "@hookline/hook-runtime"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import type { Agent } from "./agents.ts"

/** One that is not set is empty. */
const Variables = Schema.Record({ key: Schema.String, value: Schema.String })
type Variables = typeof Variables.Type

const Saved = Schema.Struct({
  /** The PATH, and each agent's variables as its last `init` had them. */
  last: Variables,
  /** By settings file, the variables that lead to it. */
  profiles: Schema.Record({ key: Schema.String, value: Variables })
})

const saved = Effect.gen(function* () {
  const json = yield* (yield* Host).readJson((yield* Home).agentVariables)
  return Option.getOrElse(Schema.decodeUnknownOption(Saved)(json), (): typeof Saved.Type => ({
    last: {},
    profiles: {}
  }))
})

const variablesOf = ({ translator }: Agent, env: Readonly<Record<string, string | undefined>>): Variables =>
  Record.fromIterableWith(folderVariablesOf(translator), (name) => [name, env[name] ?? ""])

/** Saves the PATH, and the variables of some agents as they are now. */
export const saveAgentVariables = (
  agents: ReadonlyArray<Agent>,
  site: Site
): Effect.Effect<void, FileError, FileSystem | Home | Host> =>
  Effect.gen(function* () {
    const [{ env }, before] = [yield* Host, yield* saved]
    const [last, profiles] = [{ ...before.last, PATH: env.PATH ?? "" }, { ...before.profiles }]
    for (const agent of agents) {
      const own = variablesOf(agent, env)
      Object.assign(last, own)
      for (const { path } of yield* filesInUse(agent, site)) profiles[path] = own
    }
    yield* writeAtomically((yield* Home).agentVariables, JSON.stringify({ last, profiles }), 0o600)
  })

/** Runs as a process would that had some variables. */
export const withVariables = <A, E, R>(
  variables: Variables,
  work: Effect.Effect<A, E, R>
): Effect.Effect<A, E, R | FileSystem | Host> =>
  Effect.flatMap(Host, ({ platform, home, env }) =>
    Effect.provide(
      work,
      Host.layer({ platform, home, env: { ...env, ...Record.map(variables, (value) => value || undefined) } })
    )
  )

/** Runs with the machine as `init` saw it, so that every process finds the same agents and the same hooks. */
export const asInitSawIt = <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R | FileSystem | Home | Host> =>
  Effect.gen(function* () {
    const [{ env, path }, { last }] = [yield* Host, yield* saved]
    const folders = [last.PATH, env.PATH].flatMap((list) => list?.split(path.delimiter) ?? [])
    return yield* withVariables({ ...last, PATH: Arr.dedupe(folders).join(path.delimiter) }, work)
  })

/** The variables of each profile of an agent that was given the user's hooks, is still there, and is not the one in use. */
export const otherProfiles = (
  agent: Agent,
  site: Site
): Effect.Effect<ReadonlyArray<Variables>, never, FileSystem | Home | Host> =>
  Effect.gen(function* () {
    const [{ exists, path }, { profiles }] = [yield* Host, yield* saved]
    const leadsTo = (file: string) =>
      Effect.map(
        filesInUse(agent, site),
        Arr.some((one) => one.path === file)
      )
    const found: Array<Variables> = []
    for (const { file } of yield* installsAt(agent.id, site)) {
      if ((yield* leadsTo(file.path)) || !(yield* exists(path.dirname(file.path)))) continue
      // The usual folder needs no variable, so it is found even where none was saved.
      const variables = profiles[file.path] ?? variablesOf(agent, {})
      if (yield* withVariables(variables, leadsTo(file.path))) found.push(variables)
    }
    return Arr.dedupeWith(
      found,
      Record.getEquivalence((a: string, b) => a === b)
    )
  })
