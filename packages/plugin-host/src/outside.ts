import type { LoadedPlugin, RegistryService } from "@hookline/core"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"

/** One entry of the `plugins` setting, and what became of it. */
export interface OutsidePlugin {
  readonly entry: string
  /** The files whose change would make it another. */
  readonly files: ReadonlyArray<string>
  readonly loaded?: LoadedPlugin | undefined
  /** Why it did not load. */
  readonly failure?: string | undefined
}

/** The plugins that the settings named when this process started. */
export class OutsidePlugins extends Context.Reference<OutsidePlugins>()("@hookline/hook-runtime/OutsidePlugins", {
  defaultValue: (): {
    readonly all: ReadonlyArray<OutsidePlugin>
    /** Whether a new process might load something else. Node cannot unload a module. */
    readonly isOutdated: () => boolean
    /** To be run before their guards are asked. */
    readonly ready?: Effect.Effect<void> | undefined
    /** The agents whose plugins were left aside. The registry has only their names. */
    readonly aside?: ReadonlyArray<string> | undefined
    /** Where some agents' plugins were left aside: loads those too, once, and gives all. */
    readonly withAgents?: Effect.Effect<RegistryService> | undefined
  } => ({ all: [], isOutdated: () => false })
}) {}

/** Whether some plugins may have an opinion. Nothing is known of one that did not load. */
export const mayGuard = (plugins: ReadonlyArray<OutsidePlugin>): boolean =>
  plugins.some(({ loaded }) => !loaded || loaded.guard)
