// The only place outside its own package where code names an agent.
import { plugin as acp } from "@hookline/acp-bridge"
import type { Plugin } from "@hookline/core"
import { policyPlugin } from "@hookline/policy"
import { plugin as antigravity } from "@hookline/source-antigravity"
import { plugin as claude } from "@hookline/source-claude"
import { plugin as cline } from "@hookline/source-cline"
import { plugin as codex } from "@hookline/source-codex"
import { plugin as copilot } from "@hookline/source-copilot"
import { plugin as cursor } from "@hookline/source-cursor"
import { plugin as cursorSqlite } from "@hookline/source-cursor-sqlite"
import { plugin as droid } from "@hookline/source-droid"
import { plugin as gemini } from "@hookline/source-gemini"
import { plugin as grok } from "@hookline/source-grok"
import { plugin as kilo } from "@hookline/source-kilo"
import { plugin as kimi } from "@hookline/source-kimi"
import { plugin as kiro } from "@hookline/source-kiro"
import { plugin as opencode } from "@hookline/source-opencode"
import { plugin as pi } from "@hookline/source-pi"
import { plugin as qwen } from "@hookline/source-qwen"
import { plugin as windsurf } from "@hookline/source-windsurf"

/** The bundled plugins that adapt an agent. */
export const bundledAgents: ReadonlyArray<Plugin> = [
  claude,
  cursor,
  cursorSqlite,
  copilot,
  windsurf,
  kiro,
  codex,
  gemini,
  opencode,
  qwen,
  droid,
  grok,
  kimi,
  kilo,
  cline,
  pi,
  antigravity
]

/** The bundled plugins, for a hookline home. */
export const bundledPlugins = (home: string): ReadonlyArray<Plugin> => [...bundledAgents, acp, policyPlugin({ home })]
