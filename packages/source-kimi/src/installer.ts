import { type Finding, Host, type HostService, type InstallerService } from "@hookline/core"
import { fieldsOf, listOf } from "@hookline/core/adapter"
import { detectInstalled, keepingExitCode, mcpFile, readToml, Shape } from "@hookline/core/install"
import * as Effect from "effect/Effect"
import { hooks } from "./translator.ts"

export const configFolder = ({ env, home, path }: HostService): string =>
  env.KIMI_CODE_HOME || path.join(home, ".kimi-code")

const configFile = (host: HostService) =>
  ({ path: host.path.join(configFolder(host), "config.toml"), format: "toml" }) as const

const longestTimeout = 600
const otherEvents = [
  "PermissionResult",
  "UserPromptQueued",
  "TurnStarted",
  "SessionHeartbeat",
  "TaskStarted",
  "PostCompact"
]

const flawsIn = (entry: unknown, index: number): ReadonlyArray<Shape.Flaw> => {
  const isEvent = (name: unknown) => [...Object.keys(hooks), ...otherEvents].includes(String(name))
  const isTimeout = (value: unknown) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= longestTimeout
  const required = { event: Shape.satisfying("one of its events", isEvent), command: Shape.text }
  const optional = {
    matcher: Shape.text,
    timeout: Shape.satisfying(`whole seconds up to ${longestTimeout}`, isTimeout)
  }
  const extra = Object.keys(fieldsOf(entry)).filter((key) => !Object.hasOwn({ ...required, ...optional }, key))
  return [
    ...Shape.objectWith(required, optional)(entry, ["hooks", index]),
    ...extra.map((key) => ({ at: ["hooks", index, key], reason: "is not a key that it knows" }))
  ]
}

/** One fault in anyone's entry switches off every hook. */
const check: Effect.Effect<ReadonlyArray<Finding>, never, Host> = Effect.gen(function* () {
  const host = yield* Host
  const { path } = configFile(host)
  return listOf((yield* readToml(host, path)).hooks)
    .flatMap(flawsIn)
    .map(({ at, reason }) => ({
      level: "problem",
      message: `In ${path}, ${Shape.nameOf(at)} ${reason}, so Kimi Code runs no hook.`,
      fix: "Correct or remove it.",
      voidsFile: true
    }))
})

/** Puts a hook for each event into the user's `config.toml`. A project has no hooks. */
export const installer: InstallerService = {
  detect: detectInstalled({ programs: ["kimi"] }),
  files: ({ scope }) => Effect.map(Host, (host) => (scope === "user" ? [configFile(host)] : [])),
  plan: ({ scope, command }) => {
    const entries = Object.keys(hooks).map((event) => {
      const hook = command(event)
      const timeout = Math.min(hook.timeoutSeconds, longestTimeout)
      return { at: ["hooks"], value: { event, command: keepingExitCode(hook), timeout } }
    })
    return Effect.map(Host, (host) => (scope === "user" ? [{ file: configFile(host), entries }] : []))
  },
  check: () => check,
  protects: (host) => ["**/.kimi-code/config.toml", `${configFolder(host)}/config.toml`],
  mcp: mcpFile((host, { scope }) =>
    scope === "user" ? { path: host.path.join(configFolder(host), "mcp.json"), format: "json" } : undefined
  ),
  harmless: { matcher: [".*"] }
}
