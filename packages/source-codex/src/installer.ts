import type { InstallerService } from "@hookline/core"
import { Dialect } from "@hookline/core/adapter"
import { detectBy } from "@hookline/core/install"
import { timeoutCaps } from "./approval.ts"
import { check } from "./check.ts"
import { hooks } from "./hooks.ts"
import { codexHome, hooksFile, protects } from "./locations.ts"

/** Appends a hook for each event to `hooks.json`. Approvals go by position, so other hooks keep theirs. */
export const installer: InstallerService = Dialect.installer({
  detect: detectBy((host) => [codexHome(host)], ["codex"]),
  events: Object.keys(hooks),
  file: hooksFile,
  managedFile: () => ({ path: "/etc/codex/hooks.json", format: "json" }),
  handler: ({ text, powershell, timeoutSeconds }, event) => ({
    command: text,
    commandWindows: powershell,
    timeout: timeoutCaps[event] ?? timeoutSeconds
  }),
  protects,
  check
})
