import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

const cli = ({ stdout, exitCode }, event) => {
  const { decision, reason, ...flat } = JSON.parse(stdout)
  if (/^preToolUse$/i.test(event) && exitCode !== 0) return { action: "deny" }
  if (decision === "block" && /stop$/i.test(event)) return { action: "pass", keepWorking: reason }
  if (decision === "block" && /^userPromptSubmit/i.test(event)) return { action: "deny", reason }
  if (!/^preToolUse$/i.test(event)) return { action: "pass", context: flat.additionalContext }
  const { permissionDecision: action = "pass", permissionDecisionReason, additionalContext, modifiedArgs } = flat
  return { action, reason: permissionDecisionReason, context: additionalContext, input: modifiedArgs }
}

const localHarness = ({ stdout, stderr, exitCode }, event) => {
  if (exitCode === 2) return { action: "deny", reason: stderr }
  const { hookSpecificOutput: wrapped } = JSON.parse(stdout)
  if (wrapped?.hookEventName !== event) return { action: "pass" }
  if (wrapped.decision === "block" && event === "Stop") return { action: "pass", keepWorking: wrapped.reason }
  const { permissionDecision: action = "pass", permissionDecisionReason, additionalContext, updatedInput } = wrapped
  return { action, reason: permissionDecisionReason, context: additionalContext, input: updatedInput }
}

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  readReply: (reply, { event, payload }) =>
    /^[a-z]/.test(event) && payload.hook_event_name && !payload.sessionId
      ? localHarness(reply, payload.hook_event_name)
      : cli(reply, event)
})
