import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

const takesContext = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "SubagentStart"]

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  settings: [
    { fixture: "hooks.json", at: "home/.codex/hooks.json" },
    { fixture: "hooks.json", at: "project/.codex/hooks.json" }
  ],
  readReply: ({ stdout }, { payload }) => {
    const event = payload.hook_event_name
    const { decision, reason, hookSpecificOutput, ...extra } = JSON.parse(stdout || "{}")
    const { hookEventName, additionalContext: context, decision: answer, ...more } = hookSpecificOutput ?? {}
    const isInvalid =
      Object.keys({ ...extra, ...more }).length > 0 ||
      (hookSpecificOutput && hookEventName !== event) ||
      (context && !takesContext.includes(event)) ||
      (decision && (decision !== "block" || !reason))
    if (isInvalid) throw new Error(`Codex ignores ${stdout}`)
    if (event === "PermissionRequest") return { action: answer?.behavior ?? "pass", reason: answer?.message }
    if (event === "Stop") return { action: "pass", keepWorking: reason }
    return { action: decision && /^(PreToolUse|UserPromptSubmit)$/.test(event) ? "deny" : "pass", reason, context }
  }
})
