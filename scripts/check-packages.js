// Checks each packed package with publint and attw.
import { existsSync } from "node:fs"
import { join } from "node:path"
import { published, run, tarballOf, tool } from "./workspace.js"

for (const { folder, manifest } of published) {
  if (!existsSync(join(folder, "README.md"))) throw new Error(`${manifest.name} has no README`)
  const tarball = tarballOf(manifest.name)
  run(tool("publint"), ["run", tarball, "--strict"])
  if (manifest.exports) run(tool("attw"), [tarball, "--profile", "esm-only", "--format", "ascii", "--no-summary"])
}
