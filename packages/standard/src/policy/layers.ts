// The policies of the working folder: opening and starting them.
import { dirname, resolve } from "node:path"
import { Host, Registry } from "@hookline/core"
import { Home, type Services, workingProject } from "@hookline/home"
import { agentsContext, ensureHome, lentHooks } from "@hookline/hook-runtime"
import * as Policy from "@hookline/policy"
import * as Effect from "effect/Effect"
import { type Failure, SetupError } from "../setup/steps.ts"
import { suggestionsFor } from "./recipes.ts"

/** Policies that have been read, and what their rules may know of the agents. */
export interface OpenPolicy extends Effect.Effect.Success<ReturnType<typeof agentsContext>> {
  readonly engine: Policy.PolicyEngine
  readonly layers: ReadonlyArray<Policy.PolicyLayer>
}

const refuse = (message: string) => new SetupError({ message })

/** The policies of the working folder, or one file, which must exist. */
export const openPolicy = (file?: string): Effect.Effect<OpenPolicy, SetupError, Services> =>
  Effect.gen(function* () {
    const engine = yield* Policy.makePolicyEngine({ home: (yield* Home).root, file })
    const layers = yield* engine.layers(process.cwd())
    if (file !== undefined && layers.length === 0) return yield* refuse(`${resolve(file)} does not exist.`)
    return { engine, layers, ...(yield* agentsContext()) }
  })

const suggestions = Effect.gen(function* () {
  const project = yield* workingProject
  const lent = yield* lentHooks(
    (yield* Registry).plugins.map(({ id }) => id),
    project
  )
  const lenders = lent.flatMap(({ agent, hooks }) => (hooks.some(({ isFromProject }) => isFromProject) ? agent : []))
  return yield* suggestionsFor(project, lenders)
})

/** Writes the user's or the project's first policy, and gives its path. */
export const startPolicy = (inProject: boolean): Effect.Effect<string, Failure, Services> =>
  Effect.gen(function* () {
    const home = yield* ensureHome
    const file = inProject ? Policy.projectPolicyPath(yield* workingProject) : home.policy
    if (yield* (yield* Host).exists(file))
      return yield* refuse(`${file} exists already, and is unchanged. Edit it, or delete it to start again.`)
    yield* inProject
      ? Policy.writeStarterPolicy(dirname(file), undefined, yield* suggestions)
      : Policy.writeStarterPolicy(dirname(file), 0o600)
    // Reading it once makes it the last good version, should the first edit break it.
    return yield* Effect.as(openPolicy(), file)
  })
