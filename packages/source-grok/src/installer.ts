import { type Finding, Host, type HostService, type InstallerService, type Place } from "@hookline/core"
import { Dialect, fieldsAt, fieldsOf } from "@hookline/core/adapter"
import { detectInstalled, mcpFile, readToml } from "@hookline/core/install"
import { isWithin } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { hooks } from "./translator.ts"

export const configFolder = ({ env, home, path }: HostService): string => env.GROK_HOME || path.join(home, ".grok")

const pathIn = (host: HostService, { scope, project }: Place, ...names: ReadonlyArray<string>): string =>
  host.path.join(scope === "user" ? configFolder(host) : host.path.join(project, ".grok"), ...names)

const readOwn = (host: HostService, name: string) => readToml(host, host.path.join(configFolder(host), name))

const trusts = (host: HostService, project: string): Effect.Effect<boolean> =>
  Effect.gen(function* () {
    if (host.env.GROK_FOLDER_TRUST === "0") return true
    if (fieldsOf((yield* readOwn(host, "config.toml")).folder_trust).enabled === false) return true
    const folders = Object.entries(fieldsOf((yield* readOwn(host, "trusted_folders.toml")).folders))
    return folders.some(([folder, entry]) => fieldsOf(entry).trusted === true && isWithin(project, folder, host.path))
  })

const check = ({ scope, project }: Place): Effect.Effect<ReadonlyArray<Finding>, never, Host> =>
  Effect.gen(function* () {
    const [host, problems] = [yield* Host, [] as Array<Finding>]
    for (const folder of ["/etc/grok", configFolder(host)])
      for (const path of ["requirements.toml", "managed_config.toml"].map((name) => host.path.join(folder, name))) {
        const { allow_managed_hooks_only: isPinned } = Dialect.snakeCased(yield* readToml(host, path))
        if (isPinned) problems.push(Dialect.problem(`${path} allows only managed hooks.`, "Ask your administrator."))
      }
    if (scope === "user" || (yield* trusts(host, project))) return problems
    const message = `Grok Build does not trust ${project} yet, so it skips its hooks.`
    return [...problems, Dialect.problem(message, "Start grok there and type /hooks-trust.")]
  })

/** It runs Claude Code's hooks unless it is told not to, and a project's only once it trusts that. */
const borrowedFiles = (project: string): Effect.Effect<ReadonlyArray<string>, never, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    if (/^(0|false)$/i.test(host.env.GROK_CLAUDE_HOOKS_ENABLED ?? "")) return []
    if (fieldsAt(yield* readOwn(host, "config.toml"), "compat", "claude").hooks === false) return []
    const folders = [host.home, ...((yield* trusts(host, project)) ? [project] : [])]
    return folders.flatMap((folder) =>
      ["settings.json", "settings.local.json"].map((name) => host.path.join(folder, ".claude", name))
    )
  })

/** Writes a file of its own into the `hooks` folder. */
export const installer: InstallerService = Dialect.installer({
  detect: detectInstalled({ programs: ["grok"], paths: (host) => [host.path.join(configFolder(host), "bin", "grok")] }),
  file: (host, place) => ({ path: pathIn(host, place, "hooks", "hookline.json"), format: "owned" }),
  isOwned: true,
  events: Object.keys(hooks),
  handler: (command) => ({
    command: command.powershell ? command.text : Dialect.unexpanded(command),
    timeout: command.timeoutSeconds
  }),
  protects: (host) =>
    ["**/.grok", configFolder(host), "/etc/grok"].map((folder) => `${folder}/{hooks/*.json,disabled-hooks,*.toml}`),
  mcp: mcpFile((host, place) => ({ path: pathIn(host, place, "config.toml"), format: "toml" })),
  borrowedFiles,
  check
})
