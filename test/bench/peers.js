// The other tools that benchmarks run beside hookline. Run each with a scratch HOME.
import { existsSync, mkdirSync } from "node:fs"
import { join } from "node:path"
import { root, run } from "../../scripts/workspace.js"

/** Installs a package under .cache/, and gives a file of it. */
const install = (name, version, file) => {
  const folder = join(root, ".cache", `${name}-${version}`)
  const script = join(folder, "node_modules", name, file)
  if (!existsSync(script)) {
    mkdirSync(folder, { recursive: true })
    run("npm", ["install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", `${name}@${version}`])
  }
  return script
}

export const installSafetyNet = () => install("cc-safety-net", "2.4.5", "dist/bin/cc-safety-net.js")

export const installCcusage = () => install("ccusage", "20.0.24", "src/cli.js")
