import type { InstallerService } from "@hookline/core"
import { detectInstalled } from "@hookline/core/install"
import { opencode } from "./editions.ts"
import { installerOf } from "./installers.ts"
import { translator } from "./translator.ts"

/** Writes one plugin, which serves OpenCode 1 and 2. */
export const installer: InstallerService = installerOf(
  opencode,
  () => Object.keys(translator.hooks),
  detectInstalled({
    programs: ["opencode", "opencode2"],
    paths: ({ home, path }) => ["opencode", "opencode.exe"].map((name) => path.join(home, ".opencode", "bin", name)),
    applications: ["OpenCode"]
  })
)
