import { type Finding, Host, type HostService, type InstallerService, type Place } from "@hookline/core"
import { fieldsOf, listOf } from "@hookline/core/adapter"
import { defineModuleInstaller, detectInstalled, hasExtension, mcpFile } from "@hookline/core/install"
import * as Effect from "effect/Effect"
import { clineFolder, settingsPath } from "./locations.ts"
import { translator } from "./translator.ts"

const pluginPath = (host: HostService, { scope, project }: Place): string =>
  host.path.join(scope === "user" ? clineFolder(host) : host.path.join(project, ".cline"), "plugins", "hookline.js")

const globalSettings = (host: HostService): string =>
  settingsPath(host, "global-settings.json", "CLINE_GLOBAL_SETTINGS_PATH")

const inEditor: Finding = {
  level: "note",
  message: "These hooks are for Cline's CLI. Do not count on them to record or guard its editor extension."
}

const check = (place: Place): Effect.Effect<ReadonlyArray<Finding>, never, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    const [settings, plugin] = [globalSettings(host), pluginPath(host, place)]
    const isOff = listOf(fieldsOf(yield* host.readJson(settings)).disabledPlugins).includes(plugin)
    const off: Finding = {
      level: "problem",
      message: `${settings} turns hookline's plugin off.`,
      fix: `Take ${plugin} out of its "disabledPlugins".`
    }
    return [...(isOff ? [off] : []), ...((yield* hasExtension(host, "saoudrizwan.claude-dev")) ? [inEditor] : [])]
  })

/** Writes a plugin. Cline has hook files too, but one of those can deny a call only by ending the whole run. */
export const installer: InstallerService = defineModuleInstaller({
  detect: detectInstalled({ programs: ["cline"] }),
  path: pluginPath,
  template: () => new URL("../assets/cline-plugin.js", import.meta.url),
  events: () => Object.keys(translator.hooks),
  protects: (host) => ["**/.cline/plugins/hookline*", `${clineFolder(host)}/plugins/hookline*`, globalSettings(host)],
  mcp: mcpFile((host, { scope }) =>
    scope === "user"
      ? { path: settingsPath(host, "cline_mcp_settings.json", "CLINE_MCP_SETTINGS_PATH"), format: "json" }
      : undefined
  ),
  check
})
