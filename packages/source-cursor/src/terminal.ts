import { createHash } from "node:crypto"
import type { AgentTerminal } from "@hookline/core"

/** Starts the screen of Cursor's CLI. */
export const terminal: AgentTerminal = {
  // Its ACP chats are stored apart, where the terminal does not look. So are the editor's.
  resume: (session, ran) => (ran === "acp" ? undefined : ["cursor-agent", "--resume", session]),
  start: (prompt) => ["cursor-agent", prompt],
  sessionPaths: (session, folder, { home, env, path }) =>
    [
      path.join(home, ".cursor"),
      // Reports disagree on which of these moves the chats.
      env.CURSOR_DATA_DIR,
      env.CURSOR_CONFIG_DIR,
      path.join(env.XDG_CONFIG_HOME || path.join(home, ".config"), "cursor")
    ].flatMap((root) => (root ? path.join(root, "chats", createHash("md5").update(folder).digest("hex"), session) : []))
}
