import type { InstallerService } from "@hookline/core"
import { detectInstalled } from "@hookline/core/install"
import { hooks, installerOf, kilo } from "@hookline/source-opencode/family"

/** Writes a plugin that runs the commands. Kilo's editor extension brings a copy of the same program. */
export const installer: InstallerService = installerOf(
  kilo,
  () => Object.keys(hooks),
  detectInstalled({
    programs: ["kilo", "kilocode"],
    paths: ({ home, path }) => [path.join(home, ".kilo", "bin", "kilo")],
    extensions: ["kilocode.kilo-code"]
  })
)
