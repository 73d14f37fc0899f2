import { type Finding, Host, type HostService, type InstallerService, type Place } from "@hookline/core"
import { defineModuleInstaller, type McpCommand, type McpFile } from "@hookline/core/install"
import * as Effect from "effect/Effect"
import { configFolder, type Edition, editions } from "./editions.ts"

const check = ({ name, prefix }: Edition, { env }: HostService): ReadonlyArray<Finding> =>
  /^(1|true)$/i.test(env[`${prefix}_PURE`] ?? "")
    ? [{ level: "problem", message: `${prefix}_PURE makes ${name} skip all plugins.`, fix: "Unset it." }]
    : []

const entry = ({ command, args, env }: McpCommand) => ({ type: "local", command: [command, ...args], environment: env })

const mcp = (edition: Edition, { scope, project }: Place): Effect.Effect<ReadonlyArray<McpFile>, never, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    const usual = host.path.join(scope === "user" ? configFolder(edition, host) : project, `${edition.id}.json`)
    const path = (yield* host.exists(`${usual}c`)) && !(yield* host.exists(usual)) ? `${usual}c` : usual
    return [{ path, format: "jsonc", at: ["mcp"], entry }]
  })

/** An edition has no command hooks, so its Installer writes a plugin that runs the commands of these events. */
export const installerOf = (
  edition: Edition,
  events: () => ReadonlyArray<string>,
  detect: InstallerService["detect"]
): InstallerService =>
  defineModuleInstaller({
    detect,
    events,
    // `.js`, because `.mjs` is not loaded.
    path: (host, { scope, project }) => {
      const folder = scope === "user" ? configFolder(edition, host) : host.path.join(project, `.${edition.id}`)
      return host.path.join(folder, "plugins", "hookline.js")
    },
    template: () => new URL("../assets/opencode-plugin.js", import.meta.url),
    settings: { relatives: editions.flatMap((other) => (other === edition ? [] : `${other.prefix}_PID`)) },
    protects: ({ env }) =>
      [`**/{.,}${edition.id}`, env[`${edition.prefix}_CONFIG_DIR`]].flatMap((folder) =>
        folder ? `${folder}/plugin{,s}/hookline*` : []
      ),
    mcp: (place) => mcp(edition, place),
    check: () => Effect.map(Host, (host) => check(edition, host))
  })
