import type { HostService, Place, SettingsFile } from "@hookline/core"

/** The folder of the user's settings and history. `GEMINI_CLI_HOME` stands in for the home, not for this folder. */
const configFolder = ({ env, home, path }: HostService): string => path.join(env.GEMINI_CLI_HOME || home, ".gemini")

/** Where chats are kept. Inside the macOS sandbox Gemini CLI may not write to its own folder, and uses the second. */
export const chatFolders = (host: HostService): ReadonlyArray<string> =>
  [configFolder(host), host.path.join(configFolder(host), "..", ".cache", ".gemini")].map((folder) =>
    host.path.join(folder, "tmp")
  )

export const settingsFile = (host: HostService, { scope, project }: Place): SettingsFile => ({
  path: host.path.join(scope === "user" ? configFolder(host) : host.path.join(project, ".gemini"), "settings.json"),
  format: "jsonc"
})

const systemFolders: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/GeminiCli",
  win32: "C:\\ProgramData\\gemini-cli"
}

export const systemSettings = ({ env, path, platform }: HostService): string =>
  env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || path.join(systemFolders[platform] ?? "/etc/gemini-cli", "settings.json")

export const trustedFolders = (host: HostService): string =>
  host.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || host.path.join(configFolder(host), "trustedFolders.json")

/** The files that hold the hooks, or can switch them off. */
export const protects = (host: HostService): ReadonlyArray<string> => [
  "**/.gemini/settings{,.local}.json",
  `${configFolder(host)}/settings.json`,
  systemSettings(host),
  trustedFolders(host)
]
