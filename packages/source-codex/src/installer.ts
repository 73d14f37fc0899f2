import type { InstallerService } from "@hookline/core"
import { Dialect } from "@hookline/core/adapter"
import { detectInstalled, mcpFile } from "@hookline/core/install"
import { timeoutCaps } from "./approval.ts"
import { check } from "./check.ts"
import { hooks } from "./hooks.ts"
import { hooksFile, protects } from "./locations.ts"

/** Appends a hook for each event to `hooks.json`. Approvals go by position, so other hooks keep theirs. */
export const installer: InstallerService = Dialect.installer({
  detect: detectInstalled({ programs: ["codex"], applications: ["Codex"], extensions: ["openai.chatgpt"] }),
  events: Object.keys(hooks),
  file: hooksFile,
  managedFile: () => ({ path: "/etc/codex/hooks.json", format: "json" }),
  // No `commandWindows`: that too goes to the user's shell, which may be any.
  handler: ({ text, timeoutSeconds }, event) => ({ command: text, timeout: timeoutCaps[event] ?? timeoutSeconds }),
  protects,
  mcp: mcpFile((host, place) => ({
    path: host.path.join(host.path.dirname(hooksFile(host, place).path), "config.toml"),
    format: "toml",
    // A server gets only basic variables unless it names others, and a project's entry cannot name one user's home.
    entry: (command) => (place.scope === "user" ? command : { ...command, env_vars: ["HOOKLINE_HOME"] })
  })),
  check,
  harmless: { matcher: ["*", ".*"], onFailure: "any", statusMessage: "any", additionalContextLimit: "any" }
})
