import {
  type Finding,
  Host,
  type HostService,
  type InstallerService,
  type InstallRequest,
  type Place,
  type SettingsFile
} from "@hookline/core"
import { fieldsOf, listOf } from "@hookline/core/adapter"
import { defineInstaller, detectInstalled } from "@hookline/core/install"
import { isWithin } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { isString } from "effect/Predicate"
import { hooks } from "./hooks.ts"
import { configFolder, protects } from "./locations.ts"

/** The CLI and VS Code read both folders; the cloud agent reads the repository's. */
const hooksFile = (host: HostService, { scope, project }: Place): SettingsFile => {
  const folder = scope === "user" ? configFolder(host) : host.path.join(project, ".github")
  return { path: host.path.join(folder, "hooks", "hookline.json"), format: "owned" }
}

/** The two left out only repeat a prompt and a call. */
const events = Object.keys(hooks).filter((event) => event !== "userPromptTransformed" && event !== "permissionRequest")

/** Any non-zero exit from `preToolUse` blocks the tool, so no shell may be left with a command that can fail. */
const commandsOf = (event: string, { command, scope }: InstallRequest) => {
  const { text, powershell, powershellSafe } = command(event)
  if (powershell) return { powershell: event === "preToolUse" ? powershellSafe : powershell }
  return scope === "project" ? { bash: text, powershell: "exit 0" } : { bash: text }
}

const contents = (request: InstallRequest): string => {
  const entry = (event: string) => ({
    type: "command",
    ...commandsOf(event, request),
    timeoutSec: request.command(event).timeoutSeconds
  })
  const entries = Object.fromEntries(events.map((event) => [event, [entry(event)]]))
  return `${JSON.stringify({ version: 1, hooks: entries }, null, 2)}\n`
}

/** A trusted repository's settings, Claude Code's among them, can silence the user's hooks too. */
const switchedOff = (host: HostService, project: string): Effect.Effect<ReadonlyArray<Finding>> => {
  const inRepository = [".github/copilot", ".claude"].flatMap((folder) =>
    ["settings.json", "settings.local.json"].map((name) => host.path.join(project, folder, name))
  )
  const switchesOff = (path: string) =>
    Effect.map(host.readJson(path), (settings) => fieldsOf(settings).disableAllHooks === true)
  const files = [host.path.join(configFolder(host), "settings.json"), ...inRepository]
  return Effect.map(Effect.filter(files, switchesOff), (paths) =>
    paths.map((path) => ({
      level: "problem",
      message: `${path} switches Copilot's hooks off.`,
      fix: 'Remove "disableAllHooks" from it.'
    }))
  )
}

const trusts = (host: HostService, project: string): Effect.Effect<boolean> =>
  Effect.map(host.readJson(host.path.join(configFolder(host), "config.json")), (config) =>
    listOf(fieldsOf(config).trustedFolders).some((folder) => isString(folder) && isWithin(project, folder, host.path))
  )

/** The CLI runs the Claude Code hooks of a repository that it trusts, but not the user's. */
const borrowedFiles = (project: string): Effect.Effect<ReadonlyArray<string>, never, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    const isOptedIn = [host.env.GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS, host.env.COPILOT_ALLOW_ALL].includes("true")
    const names = isOptedIn || (yield* trusts(host, project)) ? ["settings.json", "settings.local.json"] : []
    return names.map((name) => host.path.join(project, ".claude", name))
  })

const untrusted = (host: HostService, project: string): Effect.Effect<ReadonlyArray<Finding>> =>
  Effect.map(trusts(host, project), (isTrusted) => {
    if (isTrusted) return []
    return [
      {
        level: "problem",
        message: `Copilot's CLI does not trust ${project} yet, so it skips the repository's hooks.`,
        fix: "Start `copilot` there and trust the folder. For `copilot -p`, GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS=true also works."
      }
    ]
  })

const check = ({ scope, project }: Place): Effect.Effect<ReadonlyArray<Finding>, never, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    return [...(yield* switchedOff(host, project)), ...(scope === "project" ? yield* untrusted(host, project) : [])]
  })

/** The CLI reads a repository's `.github/mcp.json` only while there is no `.mcp.json`, so that one is never made here. */
const mcp: NonNullable<InstallerService["mcp"]> = ({ scope, project }) =>
  Effect.gen(function* () {
    const host = yield* Host
    if (scope === "user") return [{ path: host.path.join(configFolder(host), "mcp-config.json"), format: "json" }]
    const [usual, other] = [host.path.join(project, ".mcp.json"), host.path.join(project, ".github", "mcp.json")]
    const [hasUsual, hasOther] = [yield* host.exists(usual), yield* host.exists(other)]
    const note =
      hasUsual && hasOther ? `Copilot's CLI ignores the servers in ${other} while there is ${usual}.` : undefined
    return [{ path: hasOther && !hasUsual ? other : usual, format: "json", note }]
  })

/** VS Code has Copilot without the CLI's folder. */
const editorFolders = ({ env, home, path, platform }: HostService): ReadonlyArray<string> => {
  const settings = { darwin: path.join(home, "Library", "Application Support"), win32: env.APPDATA }
  const folder = settings[platform as keyof typeof settings] ?? path.join(home, ".config")
  return [path.join(folder, "Code", "User", "globalStorage", "github.copilot-chat")]
}

/** VS Code has Copilot built in, so there it counts once it has been used. */
const detect: InstallerService["detect"] = Effect.gen(function* () {
  const host = yield* Host
  if (yield* detectInstalled({ programs: ["copilot"], extensions: ["github.copilot-chat"] })) return true
  const hasEditor = detectInstalled({ programs: ["code"], applications: ["Visual Studio Code"] })
  return (yield* Effect.exists(editorFolders(host), host.exists)) && (yield* hasEditor)
})

/** Writes a hooks file of its own, with camelCase keys. */
export const installer: InstallerService = defineInstaller({
  protects,
  detect,
  file: hooksFile,
  managedFile: () => ({ path: "/etc/github-copilot/policy.d/hookline.json", format: "owned" }),
  contents,
  mcp,
  statusLine: Effect.map(Host, (host) => ({
    path: host.path.join(configFolder(host), "settings.json"),
    format: "jsonc"
  })),
  borrowedFiles,
  check
})
