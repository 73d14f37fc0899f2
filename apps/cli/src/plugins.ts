import type { Plugin } from "@hookline/core"
import { plugin as claude } from "@hookline/source-claude"
import { plugin as cursor } from "@hookline/source-cursor"

/** The bundled plugins, for a hookline home. This is the only place where the app names an agent. */
export const bundledPlugins = (_home: string): ReadonlyArray<Plugin> => [claude, cursor]
