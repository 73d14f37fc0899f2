import { fileURLToPath } from "node:url"
import {
  FileError,
  type Finding,
  Host,
  type HostService,
  type InstallerService,
  type Place,
  type SettingsFile
} from "@hookline/core"
import { detectBy, hookTimeoutSeconds, type McpCommand } from "@hookline/core/install"
import * as Effect from "effect/Effect"
import { hooks } from "./hooks.ts"

/** The same on every system. */
const configFolder = ({ env, home, path }: HostService): string =>
  path.join(env.XDG_CONFIG_HOME || path.join(home, ".config"), "opencode")

/** `.js`, because OpenCode does not load `.mjs`. */
const pluginFile = (host: HostService, { scope, project }: Place): SettingsFile => {
  const folder = scope === "user" ? configFolder(host) : host.path.join(project, ".opencode")
  return { path: host.path.join(folder, "plugins", "hookline.js"), format: "owned" }
}

const plan: InstallerService["plan"] = (request) =>
  Effect.gen(function* () {
    const host = yield* Host
    const path = fileURLToPath(new URL("../assets/opencode-plugin.js", import.meta.url))
    const template = yield* host.readText(path)
    if (!template) return yield* new FileError({ path, reason: "is missing", fix: "Install hookline again." })
    const commands = Object.keys(hooks).map((event) => {
      const { text, argv, timeoutSeconds } = request.command(event)
      const raised = timeoutSeconds > hookTimeoutSeconds && { deadlineMs: timeoutSeconds * 1000 }
      return [event, { text, ...(host.platform === "win32" && { argv }), ...raised }]
    })
    const settings = { deadlineMs: hookTimeoutSeconds * 1000, commands: Object.fromEntries(commands) }
    const content = template.replace(
      /^const settings = .*$/m,
      () => `const settings = ${JSON.stringify(settings, null, 2)}`
    )
    return [{ file: pluginFile(host, request), content }]
  })

const check = (): Effect.Effect<ReadonlyArray<Finding>, never, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    const program = yield* host.which("opencode")
    const version = program && (yield* host.versionOf(program))
    const findings: Array<Finding> = []
    if (version && Number.parseInt(version, 10) >= 2) {
      const message = `OpenCode ${version} is installed, and hookline supports only OpenCode 1.x: nothing is recorded or enforced.`
      findings.push({ level: "problem", message, fix: "Use OpenCode 1.x: npm install -g opencode-ai@1" })
    }
    if (/^(1|true)$/i.test(host.env.OPENCODE_PURE ?? "")) {
      findings.push({ level: "problem", message: "OPENCODE_PURE makes OpenCode skip all plugins.", fix: "Unset it." })
    }
    return findings
  })

const mcp: NonNullable<InstallerService["mcp"]> = ({ scope, project }) =>
  Effect.gen(function* () {
    const host = yield* Host
    const usual = host.path.join(scope === "user" ? configFolder(host) : project, "opencode.json")
    const path = (yield* host.exists(`${usual}c`)) && !(yield* host.exists(usual)) ? `${usual}c` : usual
    const entry = ({ command, args, env }: McpCommand) => ({
      type: "local",
      command: [command, ...args],
      environment: env
    })
    return [{ path, format: "jsonc", at: ["mcp"], entry }]
  })

/** The files that hold the hooks, or can switch them off. */
const protects = (host: HostService): ReadonlyArray<string> =>
  ["**/{.,}opencode", host.env.OPENCODE_CONFIG_DIR].flatMap((folder) =>
    folder ? `${folder}/plugin{,s}/hookline*` : []
  )

/** OpenCode has no command hooks, so this writes a plugin that runs the commands. */
export const installer: InstallerService = {
  protects,
  detect: detectBy((host) => [configFolder(host)], ["opencode"]),
  files: (place) => Effect.map(Host, (host) => [pluginFile(host, place)]),
  plan,
  mcp,
  check
}
