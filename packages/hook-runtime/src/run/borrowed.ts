// The hooks that `hooks_from` takes from one agent for the others.
import { type Host, Registry } from "@hookline/core"
import type { CommandHook, CommandHooks } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import { Home } from "@hookline/home"
import { hookTrust } from "@hookline/policy"
import * as Effect from "effect/Effect"

/** One agent's hooks in one project. */
export interface LentHooks {
  readonly agent: string
  readonly dialect: CommandHooks
  readonly hooks: ReadonlyArray<CommandHook>
  /** Stands for the project's own hooks. Trust is bound to it. */
  readonly hash: string
  /** Of the project's own hooks. Where it has none that could run, there is nothing to distrust. */
  readonly trust: "trusted" | "changed" | "new"
}

/** Undefined for an agent that is not known, or whose hooks cannot run elsewhere. */
export const dialectOf = (agent: string): Effect.Effect<CommandHooks | undefined, never, Registry> =>
  Effect.flatMap(
    Registry,
    ({ plugins }) => plugins.find(({ id }) => id === agent)?.installer?.commandHooks ?? Effect.succeed(undefined)
  )

/** The hooks that some agents have, for the user and in a project. */
export const lentHooks = (
  agents: ReadonlyArray<string>,
  project: string
): Effect.Effect<ReadonlyArray<LentHooks>, never, Home | Host | Registry> =>
  Effect.gen(function* () {
    const found: Array<LentHooks> = []
    for (const agent of agents) {
      const dialect = yield* dialectOf(agent)
      if (!dialect) continue
      const hooks = yield* dialect.list(project)
      const own = hooks.filter(({ isFromProject, types }) => isFromProject && types.length > 0)
      // Without the folder, so that a worktree shares its repository's trust.
      const words = ({ command, args = [] }: CommandHook) => [command, ...args].map((word) => word.split(project))
      const hash = hashOf(own.map((hook) => [hook.event, hook.matcher, hook.condition, hook.ownEnv, words(hook)]))
      const trust = own.length > 0 ? hookTrust((yield* Home).root, project, agent, hash) : "trusted"
      found.push({ agent, dialect, hooks, hash, trust })
    }
    return found
  })

/** Those that may run. */
export const permittedHooks = ({ hooks, trust }: LentHooks): ReadonlyArray<CommandHook> =>
  hooks.filter(({ isFromProject, types }) => types.length > 0 && (!isFromProject || trust === "trusted"))
