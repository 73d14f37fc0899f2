import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  scopes: ["user"],
  settings: [{ fixture: "config.toml", at: "home/.kimi-code/config.toml" }],
  readReply: ({ stdout, stderr, exitCode }, { payload: { hook_event_name: event } }) => {
    if (!/^(PreToolUse|UserPromptSubmit|Stop)$/.test(event)) return { action: "pass" }
    if (exitCode === 2)
      return event === "Stop" ? { action: "pass", keepWorking: stderr } : { action: "deny", reason: stderr }
    if (event === "UserPromptSubmit") return { action: "pass", context: stdout || undefined }
    const { permissionDecision, permissionDecisionReason: reason } = JSON.parse(stdout || "{}").hookSpecificOutput ?? {}
    return permissionDecision === "deny" ? { action: "deny", reason } : { action: "pass" }
  }
})
