import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import { hasProperty } from "effect/Predicate"
import type * as Scope from "effect/Scope"
import { messageOf, PluginError } from "./errors.ts"
import { Guard, type GuardService } from "./guard.ts"
import type { PluginContext } from "./host.ts"
import { Installer, type InstallerService } from "./installer.ts"
import { type AgentInfo, apiVersion, type Plugin, type Provider } from "./plugin.ts"
import { Runner, type RunnerService } from "./runner.ts"
import { Sink, type SinkService } from "./sink.ts"
import { Source, type SourceService } from "./source.ts"
import { Translator, type TranslatorService } from "./translator.ts"

/** A plugin whose Layers have been built. */
export interface LoadedPlugin {
  readonly id: string
  readonly agent: AgentInfo | undefined
  readonly translator: TranslatorService | undefined
  readonly source: SourceService | undefined
  readonly installer: InstallerService | undefined
  readonly runner: RunnerService | undefined
  readonly guard: GuardService | undefined
  readonly sink: SinkService | undefined
}

/** The plugins that work, and those that do not. */
export interface RegistryService {
  readonly plugins: ReadonlyArray<LoadedPlugin>
  readonly translators: ReadonlyArray<TranslatorService>
  /** The plugins that could not be loaded. The others work without them. */
  readonly failures: ReadonlyArray<PluginError>
}

/** What a `Layer.succeed` holds. Building the dozens of them would take longer than a decision does. */
const readyMade = <Id>(layer: Provider<Id>): Context.Context<Id> | undefined =>
  hasProperty(layer, "effect") && Exit.isExit(layer.effect) && Exit.isSuccess(layer.effect)
    ? (layer.effect.value as Context.Context<Id>)
    : undefined

const tags = { translator: Translator, source: Source, installer: Installer, runner: Runner, guard: Guard, sink: Sink }

/** The services that a plugin may provide. */
export const pluginParts = ["translator", "source", "installer", "runner", "guard", "sink"] as const

const objectionTo = (plugin: Plugin): string | undefined => {
  if (plugin.apiVersion !== apiVersion)
    return `it was written for plugin API ${plugin.apiVersion}, and this hookline has ${apiVersion}`
  const part = pluginParts.find((name) => plugin[name] && !Layer.isLayer(plugin[name]))
  if (!part) return undefined
  return hasProperty(plugin[part], "~effect/Layer")
    ? `its ${part} was made with Effect 4, and hookline runs on Effect 3`
    : `its ${part} is not a Layer; definePlugin takes plain functions`
}

/** Builds one plugin's Layers, apart from any other's: merging two Layers of one tag would keep only one. */
export const loadPlugin = (plugin: Plugin): Effect.Effect<LoadedPlugin, PluginError, PluginContext | Scope.Scope> => {
  const { id, agent } = plugin
  const reason = objectionTo(plugin)
  if (reason) return Effect.fail(new PluginError({ plugin: id, reason }))
  return Effect.gen(function* () {
    const loaded: Record<string, unknown> = { id, agent }
    for (const part of pluginParts) {
      const layer: Provider<never> | undefined = plugin[part]
      const context = layer && (readyMade(layer) ?? (yield* Layer.build(layer)))
      loaded[part] = context && Context.unsafeGet(context, tags[part] as Context.Tag<unknown, unknown>)
    }
    return loaded as unknown as LoadedPlugin
  }).pipe(
    Effect.catchAllCause((cause) => new PluginError({ plugin: id, reason: messageOf(Cause.squash(cause)), cause }))
  )
}

/** A registry of plugins that are already loaded. */
export const registryOf = (
  plugins: ReadonlyArray<LoadedPlugin>,
  failures: ReadonlyArray<PluginError> = []
): RegistryService => ({ plugins, failures, translators: plugins.flatMap((plugin) => plugin.translator ?? []) })

/** The loaded plugins. */
export class Registry extends Context.Tag("@hookline/core/Registry")<Registry, RegistryService>() {
  static readonly layer = (listed: ReadonlyArray<Plugin>): Layer.Layer<Registry, never, PluginContext> =>
    Layer.scoped(
      Registry,
      Effect.partition(listed, (plugin, index) =>
        listed.findIndex(({ id }) => id === plugin.id) === index
          ? loadPlugin(plugin)
          : Effect.fail(new PluginError({ plugin: plugin.id, reason: "another plugin has this id" }))
      ).pipe(Effect.map(([failures, plugins]) => registryOf(plugins, failures)))
    )
}
