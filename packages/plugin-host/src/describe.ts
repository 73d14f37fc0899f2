import { statSync } from "node:fs"
import { type LoadedPlugin, Registry } from "@hookline/core"
import { pluginParts } from "@hookline/core/adapter"
import { type LoggedError, readErrors, type Services } from "@hookline/home"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { type OutsidePlugin, OutsidePlugins } from "./outside.ts"

/** The names of the services that a plugin provides. */
export const partsOf = (plugin: LoadedPlugin | undefined): ReadonlyArray<string> => [
  ...pluginParts.filter((part) => plugin?.[part]),
  ...(plugin?.source?.history ? ["history"] : [])
]

/** A plugin, as `hookline plugins` lists it. */
export interface PluginDescription {
  /** Unknown unless it loaded. */
  readonly id: string | undefined
  /** Its entry in the settings, or `bundled`. */
  readonly from: string
  readonly loaded: boolean
  readonly provides: ReadonlyArray<string>
  readonly problems: ReadonlyArray<string>
}

const dayMs = 24 * 60 * 60 * 1000

/** What it did wrong in the last day, in any process, unless it has been edited since. */
const faultsOf = ({ entry, files, loaded }: OutsidePlugin, errors: ReadonlyArray<LoggedError>, now: number) => {
  const edits = files.map((file) => Math.floor(statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0))
  const since = Math.max(now - dayMs, ...edits)
  const starts = [`Plugin ${entry} `, `Plugin ${loaded?.id} `, `Guard ${loaded?.id}:`]
  const own = errors.filter(
    ({ time, message }) => Date.parse(time) >= since && starts.some((start) => message.startsWith(start))
  )
  return [...new Set(own.map(({ message }) => message))].slice(-3)
}

const describe = (from: string, plugin: LoadedPlugin | undefined, problems: ReadonlyArray<string>) => ({
  id: plugin?.id,
  from,
  loaded: plugin !== undefined,
  provides: partsOf(plugin),
  problems
})

/** The bundled plugins and then the outside ones, each with what is wrong with it. */
export const describePlugins: Effect.Effect<ReadonlyArray<PluginDescription>, never, Services> = Effect.map(
  Effect.all([Registry, OutsidePlugins, readErrors, Clock.currentTimeMillis]),
  ([{ plugins }, { all }, errors, now]) => [
    ...plugins.flatMap((one) => (all.some(({ loaded }) => loaded === one) ? [] : describe("bundled", one, []))),
    ...all.map((one) => describe(one.entry, one.loaded, one.failure ? [one.failure] : faultsOf(one, errors, now)))
  ]
)
