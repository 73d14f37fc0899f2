import { spawnSync } from "node:child_process"
import { join } from "node:path"
import { root } from "../../scripts/workspace.js"

/** The program and arguments that run a command in a namespace that has only loopback. */
export const withLoopbackAlone = (command) => {
  const namespace = process.getuid() === 0 ? ["--net", "--mount"] : ["--net", "--mount", "--map-root-user"]
  const script = 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"'
  return ["unshare", [...namespace, "sh", "-c", script, "sh", ...command]]
}

/** Runs vitest there, and gives its exit code. */
export const runOffline = (args, variables = {}) => {
  const vitest = [process.execPath, join(root, "node_modules/vitest/vitest.mjs"), "run", ...args]
  const { status, error } = spawnSync(...withLoopbackAlone(vitest), {
    cwd: root,
    env: { ...process.env, ...variables },
    stdio: ["ignore", 1, 2]
  })
  if (error) console.error(`Could not run unshare: ${error.message}`)
  return status ?? 1
}
