import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  settings: [
    { fixture: "settings.json", at: "home/.qwen/settings.json" },
    { fixture: "settings.json", at: "project/.qwen/settings.json" }
  ],
  readReply: ({ stdout }, { payload: { hook_event_name: event } }) => {
    const { decision, reason, hookSpecificOutput: nested = {} } = JSON.parse(stdout)
    if (event === "PermissionRequest")
      return { action: nested.decision?.behavior ?? "pass", reason: nested.decision?.message }
    if (event === "PreToolUse")
      return { action: nested.permissionDecision ?? "pass", reason: nested.permissionDecisionReason }
    if (decision === "block")
      return event === "Stop"
        ? { action: "pass", keepWorking: reason.replace("[hookline] ", "") }
        : { action: "deny", reason }
    return {
      action: "pass",
      context: /^(SessionStart|UserPromptSubmit|PostToolUse)/.test(event) ? nested.additionalContext : undefined
    }
  }
})
