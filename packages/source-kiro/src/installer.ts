import {
  FileError,
  Host,
  type HostService,
  type InstallerService,
  type InstallRequest,
  PluginError
} from "@hookline/core"
import { detectInstalled, type Edit, keepingExitCode, mcpFile } from "@hookline/core/install"
import * as Effect from "effect/Effect"
import { isRecord } from "effect/Predicate"
import { check } from "./check.ts"
import { v2Hooks, v3Hooks } from "./hooks.ts"
import { agentFile, hookedAgents, kiroFolder, protects, standaloneFile } from "./locations.ts"

/** Exit 1 from a stop hook restarts the agent. Kiro's shell on Windows is undocumented, so the stop brings its own. */
const commandOf = (event: string, request: InstallRequest): string => {
  const command = request.command(event)
  const { powershellSafe } = command
  const isStop = event.toLowerCase() === "stop"
  return isStop && powershellSafe
    ? `powershell -NoProfile -NonInteractive -Command "${powershellSafe}"`
    : keepingExitCode(command)
}

/** No `matcher`: each engine has a spelling of "everything" that matches nothing in the other. */
const v3Entry = (trigger: string, request: InstallRequest) => ({
  name: `hookline-${trigger}`,
  trigger,
  action: { type: "command", command: commandOf(trigger, request) },
  timeout: request.command(trigger).timeoutSeconds
})

const standalone = (host: HostService, request: InstallRequest): Edit => {
  const hooks = Object.keys(v3Hooks).map((trigger) => v3Entry(trigger, request))
  return { file: standaloneFile(host, request), content: `${JSON.stringify({ version: "v1", hooks }, null, 2)}\n` }
}

const refusalOf = (name: string): string | undefined => {
  if (name === "kiro_default") {
    return "the built-in agent cannot be given hooks. Copy it with `kiro-cli agent create NAME --from kiro_default`, and name the copy."
  }
  return /^$|[\\/]/.test(name) ? `--kiro-agent takes the name of an agent, and "${name}" is none.` : undefined
}

const namedAgent = (
  host: HostService,
  request: InstallRequest,
  name: string
): Effect.Effect<Edit, FileError | PluginError> =>
  Effect.gen(function* () {
    const reason = refusalOf(name)
    if (reason) return yield* new PluginError({ plugin: "kiro", reason })
    const file = agentFile(host, request, name)
    if (!(yield* host.exists(file.path))) {
      const elsewhere = request.scope === "user" ? "a project's agent, add" : "your own agent, leave out"
      const fix = `Create it with \`kiro-cli agent create ${name} --from kiro_default\`; for ${elsewhere} --project.`
      return yield* new FileError({ path: file.path, reason: "does not exist", fix })
    }
    const agent = yield* host.readJson(file.path)
    // V3's upgrade of an agent turns its hooks into an array, and keeps the camelCase triggers.
    const isUpgraded = isRecord(agent) && Array.isArray(agent.hooks)
    const entries = Object.keys(v2Hooks).map((event) =>
      isUpgraded
        ? { at: ["hooks"], value: v3Entry(event, request) }
        : {
            at: ["hooks", event],
            value: { command: commandOf(event, request), timeout_ms: request.command(event).timeoutSeconds * 1000 }
          }
    )
    return { file, entries }
  })

/** Writes a standalone V3 file and, on request, adds hooks to one V2 agent. */
export const installer: InstallerService = {
  protects,
  mcp: mcpFile((host, place) => ({
    path: host.path.join(kiroFolder(host, place), "settings", "mcp.json"),
    format: "json"
  })),
  options: { "kiro-agent": "Also put hooks into this Kiro agent, for the V2 engine that headless runs use" },
  detect: detectInstalled({ programs: ["kiro", "kiro-cli"], applications: ["Kiro", "Kiro CLI"] }),
  files: (place) =>
    Effect.gen(function* () {
      const host = yield* Host
      const agents = yield* hookedAgents(host, place)
      return [standaloneFile(host, place), ...agents.map((name) => agentFile(host, place, name))]
    }),
  plan: (request) =>
    Effect.gen(function* () {
      const host = yield* Host
      const name = request.options["kiro-agent"]
      return [standalone(host, request), ...(name === undefined ? [] : [yield* namedAgent(host, request, name)])]
    }),
  check,
  harmless: { cache_ttl_seconds: [0], max_output_size: "any" }
}
