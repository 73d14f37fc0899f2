import { Host, type InstallerService } from "@hookline/core"
import { Dialect } from "@hookline/core/adapter"
import { detectInstalled, mcpFile } from "@hookline/core/install"
import * as Effect from "effect/Effect"
import { check, checkManaged, outranking } from "./check.ts"
import { hooks } from "./hooks.ts"
import { managedSettings, protects, serversFile, settingsFile } from "./locations.ts"

import { releases } from "./releases.ts"

/** Puts a hook for each event that the installed version knows into `settings.json`. */
export const installer: InstallerService = Dialect.installer({
  detect: detectInstalled({
    programs: ["claude"],
    paths: ({ env, home, path }) => [
      path.join(home, ".claude", "local", "claude"),
      ...(env.LOCALAPPDATA ? [path.join(env.LOCALAPPDATA, "AnthropicClaude", "claude.exe")] : [])
    ],
    applications: ["Claude"],
    extensions: ["anthropic.claude-code"]
  }),
  // The plain handler, never the `args` form: other agents import this file, and may ignore `args`.
  // Never `async` either: `claude -p` kills unfinished hooks when it exits.
  events: Object.keys(hooks),
  file: settingsFile,
  managedFile: (host) => ({ path: managedSettings(host), format: "json" }),
  protects,
  statusLine: Effect.map(Host, (host) => settingsFile(host, { scope: "user", project: host.home })),
  mcp: mcpFile(serversFile),
  // Loaded late, since only `hooks_from` needs it.
  commandHooks: Effect.promise(async () => (await import("./command-hooks/index.ts")).commandHooks),
  releases,
  check,
  checkManaged,
  outranking,
  harmless: { matcher: ["*", ".*"], onFailure: "any", statusMessage: "any", shell: ["bash"] }
})
