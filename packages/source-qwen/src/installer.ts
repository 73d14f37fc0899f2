import { Host, type HostService, type InstallerService, type Place } from "@hookline/core"
import { Dialect } from "@hookline/core/adapter"
import { detectInstalled, mcpFile } from "@hookline/core/install"
import { expandHome } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { hooks } from "./translator.ts"

export const configFolder = (host: HostService): string => expandHome(host.env.QWEN_HOME || "~/.qwen", host)

const settingsFile = (host: HostService, { scope, project }: Place) => {
  const folder = scope === "user" ? configFolder(host) : host.path.join(project, ".qwen")
  return { path: host.path.join(folder, "settings.json"), format: "jsonc" } as const
}

const systemFolders: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/QwenCode",
  win32: "C:\\ProgramData\\qwen-code"
}

const systemSettings = ({ env, path, platform }: HostService): string =>
  env.QWEN_CODE_SYSTEM_SETTINGS_PATH || path.join(systemFolders[platform] ?? "/etc/qwen-code", "settings.json")

/** Puts a hook for each event into `settings.json`. */
export const installer: InstallerService = Dialect.installer({
  detect: detectInstalled({ programs: ["qwen"] }),
  events: Object.keys(hooks),
  file: settingsFile,
  managedFile: (host) => ({ path: systemSettings(host), format: "jsonc" }),
  // A timeout of 1000 or more is in milliseconds, as all were in older versions.
  handler: (command) => ({
    command: Dialect.unexpanded(command),
    timeout: command.timeoutSeconds * 1000,
    ...(command.powershellSafe && { shell: "powershell" })
  }),
  protects: (host) => ["**/.qwen/settings.json", `${configFolder(host)}/settings.json`, systemSettings(host)],
  mcp: mcpFile(settingsFile),
  check: ({ project }) =>
    Effect.flatMap(Host, (host) => {
      const own = (["project", "user"] as const).map((scope) => settingsFile(host, { scope, project }).path)
      return Dialect.switchedOffBy("disableAllHooks", [systemSettings(host), ...own])
    }),
  harmless: { matcher: ["*", ".*"], shell: ["bash"] }
})
