// A variable such as CLAUDE_CONFIG_DIR gives an agent another folder of settings, and it then heeds that one alone.
import type { FileSystem } from "@effect/platform/FileSystem"
import { Host } from "@hookline/core"
import { filesInUse, installsAt, type Site } from "@hookline/core/install"
import { folderVariablesOf } from "@hookline/hook-runtime"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Record from "effect/Record"
import type { Agent } from "./agents.ts"

/** Variables by name. One that is empty is not set. */
export type Variables = Readonly<Record<string, string>>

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

const isInUse = (agent: Agent, site: Site, file: string) =>
  Effect.map(filesInUse(agent, site), (files) => files.some(({ path }) => path === file))

/** An install remembers only its file, so each variable is tried with each folder above that. */
const variablesLeadingTo = (agent: Agent, site: Site, file: string) =>
  Effect.gen(function* () {
    const [names, { path }] = [folderVariablesOf(agent.translator), yield* Host]
    const unset: Variables = Record.fromIterableWith(names, (name) => [name, ""])
    const folders = Arr.unfold(file, (below) =>
      path.dirname(below) === below ? Option.none() : Option.some([path.dirname(below), path.dirname(below)])
    )
    const moved = folders.flatMap((folder) => names.map((name) => ({ ...unset, [name]: folder })))
    return yield* Effect.findFirst([unset, ...moved], (variables) =>
      withVariables(variables, isInUse(agent, site, file))
    )
  })

/** The variables of each profile of an agent that was given the user's hooks, is still there, and is not the one in use. */
export const otherProfiles = (
  agent: Agent,
  site: Site
): Effect.Effect<ReadonlyArray<Variables>, never, FileSystem | Host> =>
  Effect.gen(function* () {
    const { exists, path } = yield* Host
    const found: Array<Option.Option<Variables>> = []
    for (const { file } of yield* installsAt(agent.id, site))
      if (!(yield* isInUse(agent, site, file.path)) && (yield* exists(path.dirname(file.path))))
        found.push(yield* variablesLeadingTo(agent, site, file.path))
    return Arr.dedupeWith(
      Arr.getSomes(found),
      Record.getEquivalence((a: string, b) => a === b)
    )
  })
