import { existsSync, mkdirSync } from "node:fs"
import { join } from "node:path"
import { root, run } from "../../scripts/workspace.js"

const version = "2.4.5"

/** Installs the peer, cc-safety-net, under .cache/, and gives its script. Run it with a scratch HOME. */
export const installSafetyNet = () => {
  const folder = join(root, ".cache", `cc-safety-net-${version}`)
  const script = join(folder, "node_modules/cc-safety-net/dist/bin/cc-safety-net.js")
  if (!existsSync(script)) {
    mkdirSync(folder, { recursive: true })
    run("npm", [
      "install",
      "--prefix",
      folder,
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      `cc-safety-net@${version}`
    ])
  }
  return script
}
