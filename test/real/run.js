// Installs the outside programs, then runs the tests that need them with loopback alone, and with mounts of their own.
import { join } from "node:path"
import { root, run } from "../../scripts/workspace.js"
import {
  acpx,
  blockNoVerify,
  codexAcp,
  condaPackages,
  installConda,
  installPackage,
  oldClaude,
  pinned
} from "./programs.js"

for (const spec of [...Object.values(pinned), oldClaude, acpx, blockNoVerify]) installPackage(spec)
installPackage(codexAcp, "--omit=optional")
for (const spec of condaPackages) installConda(spec)

const vitest = [process.execPath, join(root, "node_modules/vitest/vitest.mjs"), "run", "--project", "real"]
const namespace = process.getuid() === 0 ? ["--net", "--mount"] : ["--net", "--mount", "--map-root-user"]
const script = 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"'
run("unshare", [...namespace, "sh", "-c", script, "sh", ...vitest, ...process.argv.slice(2)], {
  stdio: ["ignore", 1, 2]
})
