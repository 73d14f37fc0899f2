import type { AgentTerminal } from "@hookline/core"
import { configFolder } from "./locations.ts"

/** A longer name is cut, and gets a hash of Claude Code's own. */
const longestName = 200

/** Starts Claude Code's own screen. */
export const terminal: AgentTerminal = {
  resume: (session) => ["claude", "--resume", session],
  start: (prompt) => ["claude", prompt],
  // A transcript is filed under the folder in which the session began, while the `cwd` of its events follows `cd`.
  sessionPaths: (session, folder, host) => {
    const name = folder.replace(/[^a-z\d]/gi, "-")
    return name.length > longestName ? [] : [host.path.join(configFolder(host), "projects", name, `${session}.jsonl`)]
  }
}
