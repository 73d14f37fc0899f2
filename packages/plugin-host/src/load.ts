import { createRequire } from "node:module"
import { sep } from "node:path"
import { pathToFileURL } from "node:url"
import type { FileSystem } from "@effect/platform/FileSystem"
import {
  type Host,
  type LoadedPlugin,
  type Plugin,
  PluginError,
  PluginOptions,
  Registry,
  type RegistryService
} from "@hookline/core"
import { registryOf } from "@hookline/core/adapter"
import { yamlSpellings } from "@hookline/core/support"
import { Home, logError, type PluginEntry, pluginEntries } from "@hookline/home"
import * as Arr from "effect/Array"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as FiberRef from "effect/FiberRef"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Runtime from "effect/Runtime"
import type * as Scope from "effect/Scope"
import { agentAside, rememberAgent } from "./agents-aside.ts"
import { type Complain, loadContained } from "./contain.ts"
import { importPlugin, tryOut } from "./import.ts"
import { pluginLocation, revisionOf } from "./locate.ts"
import { type OutsidePlugin, OutsidePlugins } from "./outside.ts"
import { remoteGuards } from "./remote-guards.ts"
import { catchStrays } from "./stray.ts"
import { tryParts } from "./try-parts.ts"

/** How a program loads outside plugins. */
export interface OutsideOptions {
  /** The URL of the module that plugins get for `@hookline/core`. The default is the one that this package uses. */
  readonly core?: string | undefined
  /** Leaves out the Layers that no decision needs. */
  readonly forHooks?: boolean | undefined
  /** A program that answers to `--plugins`. With it, their guards are asked in a process of their own. */
  readonly script?: string | undefined
  /** What to load in place of the `plugins` setting. */
  readonly entries?: ReadonlyArray<PluginEntry> | undefined
  /** For a program that only reads the record. Plugins that only add an agent are loaded when its hooks are drained. */
  readonly agentsAside?: boolean | undefined
  /** The entry of a new plugin. It loads only if each of its parts works when it is tried. */
  readonly onTrial?: string | undefined
  /** Told what plugins do wrong, once each. Such things go to the home's error log too. */
  readonly onFault?: ((message: string) => void) | undefined
}

const hookParts = ({ source, runner, sink, ...rest }: Plugin): Plugin => rest

/** Enough to name every fault, and a bound for a plugin that finds a new one at each call. */
const complaintLimit = 100

const makeComplain = ({ onFault }: OutsideOptions) =>
  Effect.map(Effect.runtime<FileSystem | Home>(), (runtime) => {
    const said = new Set<string>()
    return (name: string, what: string): void => {
      const message = `Plugin ${name} ${what}`
      if (said.has(message) || said.size >= complaintLimit) return
      said.add(message)
      onFault?.(message)
      Runtime.runFork(runtime)(logError(message))
    }
  })

const loadOnTrial = (plugin: Plugin, complain: Complain) =>
  Effect.gen(function* () {
    const complaints: Array<string> = []
    let listen: Complain = (what) => complaints.push(what)
    const loaded = yield* loadContained(plugin, (what) => listen(what))
    const problems = yield* tryParts(loaded, () => complaints.splice(0))
    listen = complain
    return problems.length > 0 ? yield* Effect.fail(problems.join("\n  and ")) : loaded
  })

const loadAll = (entries: ReadonlyArray<PluginEntry>, options: OutsideOptions) =>
  Effect.gen(function* () {
    const { root } = yield* Home
    // A plugin may bring another 3.x of Effect, which would otherwise be logged.
    yield* Effect.locallyScoped(FiberRef.versionMismatchErrorLogLevel, Option.none())
    const complain = yield* makeComplain(options)
    const core = options.core ?? pathToFileURL(createRequire(import.meta.url).resolve("@hookline/core")).href
    const tryEntry = ({ use, options: given = {} }: PluginEntry) => {
      const location = pluginLocation(root, use)
      return Effect.map(tryOut(location, core), (trial) => ({
        ...{ entry: use, name: use, given, trial },
        paths: [location + sep, ...trial.files]
      }))
    }
    const suspects = yield* Effect.forEach(entries, tryEntry, { concurrency: "unbounded" })
    catchStrays(suspects, complain)
    return yield* Effect.forEach(
      suspects,
      (suspect) =>
        importPlugin(suspect.trial, core).pipe(
          Effect.flatMap((plugin) => {
            suspect.name = plugin.id
            const load = suspect.entry === options.onTrial ? loadOnTrial : loadContained
            const remember = (loaded: LoadedPlugin) =>
              plugin.sink
                ? Effect.void
                : rememberAgent({ use: suspect.entry, options: suspect.given }, suspect.trial, loaded)
            return Effect.tap(
              load(options.forHooks ? hookParts(plugin) : plugin, (what) => complain(plugin.id, what)),
              remember
            )
          }),
          Effect.provideService(PluginOptions, suspect.given),
          Effect.either,
          Effect.map((result) => ({ ...suspect, result }))
        ),
      { concurrency: "unbounded" }
    )
  })

/** Loads some entries, and adds them to a registry. */
const extend = (before: RegistryService, entries: ReadonlyArray<PluginEntry>, options: OutsideOptions) =>
  Effect.gen(function* () {
    const tried = entries.length > 0 ? yield* loadAll(entries, options) : []
    const remote = options.script === undefined ? undefined : yield* remoteGuards(options.script)
    const plugins: Array<LoadedPlugin> = [...before.plugins]
    const all = tried.map(({ entry, trial: { files }, result }): OutsidePlugin => {
      if (Either.isLeft(result)) return { entry, files, failure: result.left }
      const loaded = remote?.of(result.right) ?? result.right
      if (plugins.some(({ id }) => id === loaded.id))
        return { entry, files, failure: `another plugin has the id "${loaded.id}"` }
      plugins.push(loaded)
      return { entry, files, loaded }
    })
    const failures = all.flatMap(({ entry, failure }) =>
      failure === undefined ? [] : new PluginError({ plugin: entry, reason: failure })
    )
    const hasChanged = () => tried.some(({ trial }) => revisionOf(trial.files) !== trial.revision)
    return { all, hasChanged, ready: remote?.ready, registry: registryOf(plugins, [...before.failures, ...failures]) }
  })

const noParts = {
  ...{ translator: undefined, source: undefined, installer: undefined },
  ...{ runner: undefined, guard: undefined, sink: undefined }
}

/** Adds the plugins that the settings name to a Registry. One that fails becomes one of its `failures`. */
export const withOutsidePlugins = (
  options: OutsideOptions
): Layer.Layer<Registry, never, FileSystem | Home | Host | Registry> =>
  Layer.scopedContext(
    Effect.gen(function* () {
      const [home, bundled] = [yield* Home, yield* Registry]
      const settingsRevision = revisionOf(yamlSpellings(home.config))
      const listed = yield* Effect.either(options.entries ? Effect.succeed(options.entries) : pluginEntries)
      const entries = Arr.dedupeWith(
        Either.getOrElse(listed, () => []),
        (a, b) => JSON.stringify(a) === JSON.stringify(b)
      )
      const [needed, aside] = Arr.partitionMap(entries, (entry) => {
        const agent = options.agentsAside ? agentAside(home, entry) : undefined
        return agent && !bundled.plugins.some(({ id }) => id === agent.id)
          ? Either.right({ entry, agent })
          : Either.left(entry)
      })
      const { all, hasChanged, ready, registry } = yield* extend(bundled, needed, options)
      const later = extend(
        registry,
        aside.map(({ entry }) => entry),
        options
      ).pipe(
        Effect.map((whole) => whole.registry),
        Effect.provide(yield* Effect.context<FileSystem | Home | Host | Scope.Scope>())
      )
      const withAgents = aside.length > 0 ? yield* Effect.cached(later) : undefined

      const unread = Either.isLeft(listed) ? [{ entry: "the plugins setting", failure: listed.left.message }] : []
      const failures = unread.map(({ entry, failure }) => new PluginError({ plugin: entry, reason: failure }))
      const plugins = [...registry.plugins, ...aside.map(({ agent }) => ({ ...agent, ...noParts }))]
      const isOutdated = () => revisionOf(yamlSpellings(home.config)) !== settingsRevision || hasChanged()
      const outside = [...all, ...unread.map((one) => ({ ...one, files: [] }))]
      return Context.make(Registry, registryOf(plugins, [...registry.failures, ...failures])).pipe(
        Context.add(OutsidePlugins, {
          all: outside,
          isOutdated,
          ready,
          withAgents,
          aside: aside.map(({ agent }) => agent.id)
        })
      )
    })
  )
