// Runs before the tests lose their environment, and hands them what npm needs to reach the user's registry.
import { execFileSync } from "node:child_process"

const reachesRegistry = /^((https?|no)_proxy|NODE_EXTRA_CA_CERTS|npm_config_(registry|cafile|.*proxy))$/i

export default ({ provide }) => {
  const files = ["userconfig", "globalconfig", "cache"].map((name) => [
    `npm_config_${name}`,
    execFileSync("npm", ["config", "get", name], { encoding: "utf8" }).trim()
  ])
  provide("npmSettings", {
    ...Object.fromEntries([...Object.entries(process.env).filter(([name]) => reachesRegistry.test(name)), ...files]),
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_update_notifier: "false"
  })
}
