import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  settings: [
    { fixture: "settings.json", at: "home/.claude/settings.json" },
    { fixture: "settings.json", at: "project/.claude/settings.json" }
  ],
  readReply: ({ stdout }, { payload }) => {
    const event = payload.hook_event_name
    const { decision, reason, hookSpecificOutput: nested } = JSON.parse(stdout)
    if (decision === "block" && event === "Stop") return { action: "pass", keepWorking: reason }
    if (decision === "block" && event === "UserPromptSubmit") return { action: "deny", reason }
    if (nested?.hookEventName !== event) return { action: "pass" }
    if (event === "PermissionRequest") return { action: nested.decision.behavior, reason: nested.decision.message }
    return {
      action: nested.permissionDecision ?? "pass",
      reason: nested.permissionDecisionReason,
      context: nested.additionalContext,
      input: nested.updatedInput
    }
  }
})
