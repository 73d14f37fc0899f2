import type { InstallerService } from "@hookline/core"
import { Dialect } from "@hookline/core/adapter"
import { detectInstalled, mcpFile } from "@hookline/core/install"
import { check, hookName } from "./check.ts"
import { hooks } from "./hooks.ts"
import { protects, settingsFile, systemSettings } from "./locations.ts"

/** Puts a hook for each event into `settings.json`, except the costly model events. */
export const installer: InstallerService = Dialect.installer({
  detect: detectInstalled({ programs: ["gemini"] }),
  events: Object.keys(hooks),
  matchers: { PreCompress: "manual" },
  file: settingsFile,
  managedFile: (host) => ({ path: systemSettings(host), format: "jsonc" }),
  handler: (command) => ({
    name: hookName,
    command: Dialect.unexpanded(command),
    timeout: command.timeoutSeconds * 1000
  }),
  protects,
  mcp: mcpFile((host, place) => ({ path: settingsFile(host, place).path, format: "jsonc" })),
  check,
  harmless: { matcher: ["*", ".*"], sequential: "any" }
})
