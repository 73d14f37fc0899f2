import type { HostService, Place, PlainHost, SettingsFile } from "@hookline/core"
import type { McpFile } from "@hookline/core/install"

/** The folder of the user's settings and transcripts. */
export const configFolder = ({ env, home, path }: PlainHost): string =>
  env.CLAUDE_CONFIG_DIR || path.join(home, ".claude")

export const settingsFile = (host: HostService, { scope, project }: Place): SettingsFile => ({
  path: host.path.join(scope === "user" ? configFolder(host) : host.path.join(project, ".claude"), "settings.json"),
  format: "json"
})

const managedFolders: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode"
}

export const managedSettings = ({ path, platform }: HostService): string =>
  path.join(managedFolders[platform] ?? "/etc/claude-code", "managed-settings.json")

/** The files that hold the hooks, or can switch them off. */
export const protects = (host: HostService): ReadonlyArray<string> => [
  "**/.claude/settings{,.local}.json",
  `${configFolder(host)}/settings{,.local}.json`,
  `${host.path.dirname(managedSettings(host))}/managed-settings{.json,.d/**}`
]

/** MCP servers are not in `settings.json`. The user's are in the file that also holds the agent's own state. */
export const serversFile = ({ env, home, path }: HostService, { scope, project }: Place): McpFile => ({
  path: scope === "user" ? path.join(env.CLAUDE_CONFIG_DIR || home, ".claude.json") : path.join(project, ".mcp.json"),
  format: "json"
})
