import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

const cascade = ({ exitCode, stderr }, event) =>
  exitCode === 2 && event.startsWith("pre_") ? { action: "deny", reason: stderr } : { action: "pass" }

const devin = ({ exitCode, stdout, stderr }, event) => {
  if (exitCode === 2) return { action: "deny", reason: stderr }
  const { decision, reason, hookSpecificOutput: nested } = JSON.parse(stdout || "{}")
  if (decision === "block")
    return event === "Stop" ? { action: "pass", keepWorking: reason } : { action: "deny", reason }
  if (decision === "approve" && event === "PermissionRequest") return { action: "allow" }
  if (nested?.hookEventName !== event) return { action: "pass" }
  if (event === "PreToolUse") return { action: "pass", input: nested.updatedInput }
  const takesContext = ["SessionStart", "UserPromptSubmit", "PostToolUse"].includes(event)
  return { action: "pass", context: takesContext ? nested.additionalContext : undefined }
}

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  settings: [
    { fixture: "cascade-user-hooks.json", at: "home/.codeium/windsurf/hooks.json" },
    { fixture: "cascade-user-hooks.json", at: "home/.codeium/hooks.json" },
    { fixture: "cascade-user-hooks.json", at: "project/.windsurf/hooks.json" },
    { fixture: "cascade-user-hooks.json", at: "project/.devin/hooks.json" },
    { fixture: "devin-user-config.json", at: "home/.config/devin/config.json" },
    { fixture: "devin-project-hooks.v1.json", at: "project/.devin/hooks.v1.json" }
  ],
  readReply: (reply, { payload }) =>
    payload.agent_action_name ? cascade(reply, payload.agent_action_name) : devin(reply, payload.hook_event_name)
})
