import type { Plugin } from "@hookline/core"
import { plugin as claude } from "@hookline/source-claude"
import { plugin as codex } from "@hookline/source-codex"
import { plugin as cursor } from "@hookline/source-cursor"
import { plugin as gemini } from "@hookline/source-gemini"
import { plugin as opencode } from "@hookline/source-opencode"

/** The bundled plugins, for a hookline home. This is the only place where the app names an agent. */
export const bundledPlugins = (_home: string): ReadonlyArray<Plugin> => [claude, cursor, codex, gemini, opencode]
