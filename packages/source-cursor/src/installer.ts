import {
  type Finding,
  Host,
  type HostService,
  type InstallerService,
  type Place,
  type Releases,
  type SettingsFile
} from "@hookline/core"
import { defineInstaller, detectInstalled, isOlder, mcpFile } from "@hookline/core/install"
import * as Effect from "effect/Effect"
import { isRecord } from "effect/Predicate"
import { hooks } from "./hooks.ts"

const settingsAt = (path: string): SettingsFile => ({ path, format: "jsonc", defaults: { version: 1 } })

/** The same on every system. `CURSOR_CONFIG_DIR` does not move it. */
const hooksFile = ({ home, path }: HostService, { scope, project }: Place): SettingsFile =>
  settingsAt(path.join(scope === "user" ? home : project, ".cursor", "hooks.json"))

const enterpriseFiles = { other: "/etc/cursor/hooks.json", darwin: "/Library/Application Support/Cursor/hooks.json" }

/**
 * The CLI's versions are dates. Cursor does not publish when each event arrived, so this is the oldest build that has
 * been seen to take them all. The editor needs the other events whatever the CLI's age, so only the newest is left out.
 */
const takesAllSince = "2026.08.31"

const releases: Releases = { program: "cursor-agent", since: { workspaceOpen: takesAllSince } }

const agedCli = (path: string, version: string): Finding => ({
  level: "note",
  message: `Cursor's CLI ${version} is older than any that is known to take every event in ${path}. If it lacks one, it ignores the whole file.`,
  fix: "Run `cursor-agent update`."
})

const check = (place: Place, version?: string): Effect.Effect<ReadonlyArray<Finding>, never, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    const { path } = hooksFile(host, place)
    const settings = yield* host.readJson(path)
    if (!isRecord(settings) || !isRecord(settings.hooks)) return []
    const ignored = (cause: string, fix: string): Finding => ({
      level: "problem",
      message: `${path} has ${cause}, so Cursor's CLI ignores the whole file.`,
      fix,
      voidsFile: true
    })
    const hasVersion = Number.isInteger(settings.version) && Number(settings.version) > 0
    return [
      ...(version !== undefined && isOlder(version, takesAllSince) ? [agedCli(path, version)] : []),
      ...(hasVersion ? [] : [ignored("no valid version", 'Set "version": 1.')]),
      ...Object.keys(settings.hooks)
        .filter((event) => !Object.hasOwn(hooks, event))
        .map((event) => ignored(`the unknown event "${event}"`, "Correct or remove that key."))
    ]
  })

/** Puts a hook for each event into `hooks.json`. */
export const installer: InstallerService = defineInstaller({
  detect: detectInstalled({ programs: ["cursor", "cursor-agent"], applications: ["Cursor"] }),
  file: hooksFile,
  managedFile: ({ platform }) => settingsAt(enterpriseFiles[platform === "darwin" ? platform : "other"]),
  contents: ({ command }) =>
    Object.keys(hooks).map((event) => ({
      at: ["hooks", event],
      value: { command: command(event).text, timeout: command(event).timeoutSeconds }
    })),
  protects: () => ["**/.cursor/hooks.json", ...Object.values(enterpriseFiles)],
  // Only the CLI has a status line, and it makes this file when it first runs.
  statusLine: Effect.flatMap(Host, ({ home, path: { join }, exists }) => {
    const path = join(home, ".cursor", "cli-config.json")
    return Effect.map(exists(path), (isThere) => (isThere ? { path, format: "json" } : undefined))
  }),
  mcp: mcpFile(({ home, path }, { scope, project }) => ({
    path: path.join(scope === "user" ? home : project, ".cursor", "mcp.json"),
    format: "json"
  })),
  borrowedFiles: (project) =>
    Effect.map(Host, ({ home, path }) => [
      path.join(home, ".claude", "settings.json"),
      ...["settings.json", "settings.local.json"].map((name) => path.join(project, ".claude", name))
    ]),
  releases,
  check,
  harmless: { type: ["command"], failClosed: "any", loop_limit: "any" }
})
