import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),

  readReply: ({ stdout }, { payload: { hook_event_name: event, permissionMode } }) => {
    const { decision, reason, hookSpecificOutput: nested = {} } = JSON.parse(stdout)
    if (decision === "block")
      return event === "Stop" ? { action: "pass", keepWorking: reason } : { action: "deny", reason }
    const obeyed = permissionMode === "bypassPermissions" ? ["deny"] : ["deny", "ask"]
    return {
      action: obeyed.includes(nested.permissionDecision) ? nested.permissionDecision : "pass",
      reason: nested.permissionDecisionReason,
      context: /^(Pre|Post)ToolUse$/.test(event) ? nested.additionalContext : undefined,
      input: nested.updatedInput
    }
  }
})
