import type { InstallerService } from "@hookline/core"
import { Dialect } from "@hookline/core/adapter"
import { detectBy, type HookCommand, mcpFile } from "@hookline/core/install"
import { check, hookName } from "./check.ts"
import { hooks } from "./hooks.ts"
import { configFolder, protects, settingsFile, systemSettings } from "./locations.ts"

/**
 * Gemini CLI pastes variables into settings as it loads them, and a quote in one would break the command and so block
 * every tool. Each `$` lies within single quotes, where an empty pair after it hides it. Windows runs PowerShell.
 */
const commandOf = ({ text, powershellSafe }: HookCommand): string =>
  powershellSafe ?? text.replace(/\$(?=[A-Za-z_{])/g, "$&''")

/** Puts a hook for each event into `settings.json`, except the costly model events. */
export const installer: InstallerService = Dialect.installer({
  detect: detectBy((host) => [configFolder(host)], ["gemini"]),
  events: Object.keys(hooks),
  matchers: { PreCompress: "manual" },
  file: settingsFile,
  managedFile: (host) => ({ path: systemSettings(host), format: "jsonc" }),
  handler: (command) => ({ name: hookName, command: commandOf(command), timeout: command.timeoutSeconds * 1000 }),
  protects,
  mcp: mcpFile((host, place) => ({ path: settingsFile(host, place).path, format: "jsonc" })),
  check
})
