import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  settings: [
    { fixture: "hooks.json", at: "home/.factory/hooks.json" },
    { fixture: "hooks.json", at: "home/.factory/hooks/hooks.json" },
    { fixture: "settings.json", at: "project/.factory/settings.json" }
  ],
  readReply: ({ stdout }, { payload: { hook_event_name: event } }) => {
    const { decision, reason, hookSpecificOutput: nested = {} } = JSON.parse(stdout)
    if (event === "PreToolUse") {
      // Under `exec`, a question lets the call run.
      const action = ["deny", "allow"].includes(nested.permissionDecision) ? nested.permissionDecision : "pass"
      return { action, reason: nested.permissionDecisionReason, input: nested.updatedInput }
    }
    if (decision === "block" && event === "Stop")
      return { action: "pass", keepWorking: reason.replace("[hookline] ", "") }
    return {
      action: "pass",
      context: /^(SessionStart|PostToolUse)$/.test(event) ? nested.additionalContext : undefined
    }
  }
})
