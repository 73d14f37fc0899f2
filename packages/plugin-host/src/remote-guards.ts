// A program that needs outside plugins for more than guarding still asks their guards in the plugins' process.
import type { Decision, Event, GuardContext, LoadedPlugin } from "@hookline/core"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { pluginProcess } from "./process.ts"

/** An event for one plugin's guard. */
export interface GuardQuestion {
  readonly plugin: string
  readonly event: Event
  readonly context: Omit<GuardContext, "variable" | "agentFiles" | "touches" | "planner">
}

/** As JSON, since a guard may return anything. */
export type GuardAnswer = { readonly json: string } | { readonly failure: string }

/** Enough for an import and its Layers. */
const loadingMs = 8000

/** Just below the time that a guard has, so that a blocked process is replaced before the next call. */
const answerMs = 1950

/** Guards that are asked in the plugins' process. */
export interface RemoteGuards {
  readonly of: (plugin: LoadedPlugin) => LoadedPlugin
  /** Starts that process, so that its start does not count against a guard's time. */
  readonly ready: Effect.Effect<void>
}

/** `script` is a program that answers to `--plugins`. */
export const remoteGuards = (script: string): Effect.Effect<RemoteGuards, never, Scope.Scope> =>
  Effect.gen(function* () {
    const plugins = pluginProcess<GuardQuestion, GuardAnswer>([script, "--plugins"])
    yield* Effect.addFinalizer(() => Effect.sync(plugins.stop))
    const decide =
      (plugin: string) =>
      (
        event: Event,
        { variable: _variable, agentFiles: _agentFiles, touches: _touches, planner: _planner, ...context }: GuardContext
      ) =>
        Effect.flatMap(
          Effect.promise(() => plugins.ask({ plugin, event, context }, answerMs)),
          (answer) => {
            if (answer instanceof Error) return Effect.fail(`no answer within 2 seconds: ${answer.message}`)
            return "json" in answer ? Effect.succeed(JSON.parse(answer.json) as Decision) : Effect.fail(answer.failure)
          }
        )
    return {
      of: (plugin) => ({ ...plugin, guard: plugin.guard && { ...plugin.guard, decide: decide(plugin.id) } }),
      ready: Effect.asVoid(Effect.promise(() => plugins.load(loadingMs)))
    }
  })
