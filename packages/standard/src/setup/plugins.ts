// Adding and removing outside plugins. Run these with the bundled plugins alone: they load the rest once they know which.
import { Host, type LoadedPlugin, messageOf, Registry } from "@hookline/core"
import { onlyRecords } from "@hookline/core/install"
import { changeSetting, Home, type PluginEntry, pluginEntries, type Services } from "@hookline/home"
import { askGuard, type Bundle, deploy, ensureHome } from "@hookline/hook-runtime"
import {
  installPackage,
  isPluginPath,
  type OutsideOptions,
  OutsidePlugins,
  partsOf,
  pluginLocation,
  removePackage,
  trialCall,
  withOutsidePlugins
} from "@hookline/plugin-host"
import { withTouches } from "@hookline/policy"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { agentsOf, hookFilesOf } from "../agents.ts"
import { type Failure, SetupError } from "./steps.ts"

/** The program whose hooks are to use the plugins. */
export interface PluginUser extends Pick<OutsideOptions, "core" | "script" | "onFault"> {
  readonly bundle: Bundle
}

/** A plugin that is now in the settings. */
export interface AddedPlugin {
  readonly id: string
  readonly use: string
  readonly provides: ReadonlyArray<string>
  /** What is still to do before it is ever asked. */
  readonly nextStep: string
}

const loading = (entries: ReadonlyArray<PluginEntry>, { core, script, onFault }: PluginUser, onTrial?: string) =>
  Effect.provide(Layer.fresh(withOutsidePlugins({ core, script, onFault, entries, onTrial })))

const save = (entries: ReadonlyArray<PluginEntry>) =>
  changeSetting(
    ["plugins"],
    entries.length > 0 ? entries.map((entry) => (entry.options ? entry : entry.use)) : undefined
  )

const nextStep = (plugin: LoadedPlugin) =>
  Effect.gen(function* () {
    const own = agentsOf([plugin])
    if (own.length === 0 && plugin.source?.history && !plugin.guard)
      return `Run \`hookline backfill --source ${plugin.id}\` to import its history.`
    const files = yield* Effect.forEach(own.length > 0 ? own : agentsOf((yield* Registry).plugins), hookFilesOf)
    const commands = files.flat().flatMap((file) => file.commands)
    if (commands.length === 0)
      return own.length > 0
        ? `Run \`hookline init --source ${plugin.id}\` to install its hooks.`
        : "No agent has hookline's hooks yet. Run `hookline init` to install them."
    if (plugin.guard && commands.every(onlyRecords))
      return "Your hooks only record, so no guard is asked. Run `hookline init` to change that."
    return "It applies from the next call. A running relay or ACP session needs a restart."
  })

/** Only a warning, since a guard may need options or a server that it does not have yet. */
const tryGuard = ({ id, guard }: LoadedPlugin, { onFault }: PluginUser) =>
  Effect.gen(function* () {
    if (!guard) return
    const [event, { root }] = [trialCall(), yield* Home]
    yield* (yield* OutsidePlugins).ready ?? Effect.void
    yield* askGuard(guard, event, withTouches(event, { project: event.cwd }, yield* Host, root))
  }).pipe(
    Effect.catchAllCause((cause) =>
      Effect.sync(() =>
        onFault?.(`The guard of ${id} failed when it was asked about \`ls\`: ${messageOf(Cause.squash(cause))}`)
      )
    )
  )

/** Adds the plugin at a whole path, or what npm installs for a spec, if it loads. One that is added again keeps its options. */
export const addPlugin = (
  from: { readonly path: string } | { readonly spec: string },
  user: PluginUser
): Effect.Effect<AddedPlugin, Failure, Services> =>
  Effect.gen(function* () {
    const [{ root }, before] = [yield* ensureHome, yield* pluginEntries]
    const use = "path" in from ? from.path : yield* installPackage(from.spec)
    const isSame = (other: PluginEntry) => pluginLocation(root, other.use) === pluginLocation(root, use)
    const entries = [...before.filter((other) => !isSame(other)), { ...before.find(isSame), use }]
    return yield* Effect.gen(function* () {
      const { loaded, failure = "it has no guard, sink or other service" } = (yield* OutsidePlugins).all.at(-1) ?? {}
      if (!loaded || partsOf(loaded).length === 0)
        return yield* new SetupError({ message: `${use} was not added: ${failure}` })
      yield* save(entries)
      yield* deploy(user.bundle)
      yield* tryGuard(loaded, user)
      return { id: loaded.id, use, provides: partsOf(loaded), nextStep: yield* nextStep(loaded) }
    }).pipe(loading(entries, user, use))
  }).pipe(Effect.scoped)

/** Removes the plugin that has this entry, this id or this path from the working folder, and gives its entry. */
export const removePlugin = (word: string, user: PluginUser): Effect.Effect<string, Failure, Services> =>
  Effect.gen(function* () {
    const [{ root }, before] = [yield* Home, yield* pluginEntries]
    const path = pluginLocation(process.cwd(), isPluginPath(word) ? word : `./${word}`)
    const direct = before.find(({ use }) => use === word || pluginLocation(root, use) === path)?.use
    // Only a plugin's code knows its id, so that is tried last.
    const all = direct ? [] : (yield* loading(before, user)(OutsidePlugins)).all
    const use = direct ?? all.find(({ loaded }) => loaded?.id === word)?.entry
    if (!use) {
      const added = all.map(({ entry, loaded }) => loaded?.id ?? entry).join(", ") || "none"
      return yield* new SetupError({ message: `There is no plugin "${word}" among those that were added: ${added}.` })
    }
    const entries = before.filter((other) => other.use !== use)
    yield* save(entries)
    if (!isPluginPath(use)) yield* removePackage(use)
    yield* loading(entries, user)(deploy(user.bundle))
    return use
  })
