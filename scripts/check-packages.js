// Packs every package as it would be published, and checks the tarball with publint and attw.
import { existsSync, mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { pnpm, published, root, run } from "./workspace.js"

const scratch = mkdtempSync(join(tmpdir(), "hookline-pack-"))
process.on("exit", () => rmSync(scratch, { recursive: true }))
const tool = (name) => join(root, "node_modules", ".bin", name)

const chosen = published.flatMap(({ manifest }) => ["--filter", manifest.name])
pnpm([...chosen, "pack", "--pack-destination", scratch], { stdio: ["ignore", "ignore", 2] })
for (const { folder, manifest } of published) {
  if (!existsSync(join(folder, "README.md"))) throw new Error(`${manifest.name} has no README`)
  const tarball = join(scratch, `${manifest.name.replace("@", "").replace("/", "-")}-${manifest.version}.tgz`)
  run(tool("publint"), ["run", tarball, "--strict"])
  if (manifest.exports) run(tool("attw"), [tarball, "--profile", "esm-only", "--format", "ascii", "--no-summary"])
}
