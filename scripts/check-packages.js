// Checks each packed package with publint and attw.
import { existsSync } from "node:fs"
import { join } from "node:path"
import { published, runTool, tarballOf } from "./workspace.js"

// This export is text that `init` puts into plain JavaScript modules, so it has no types.
const options = [
  "--profile",
  "esm-only",
  "--format",
  "ascii",
  "--no-summary",
  "--exclude-entrypoints",
  "hook-commands.js"
]

for (const { folder, manifest } of published) {
  if (!existsSync(join(folder, "README.md"))) throw new Error(`${manifest.name} has no README`)
  const tarball = tarballOf(manifest.name)
  runTool("publint", ["run", tarball, "--strict"])
  if (manifest.exports) runTool("@arethetypeswrong/cli", [tarball, ...options])
}
