import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  settings: [
    { fixture: "settings.json", at: "home/.gemini/settings.json" },
    { fixture: "settings.json", at: "project/.gemini/settings.json" }
  ],
  readReply: ({ stdout }, { payload }) => {
    const event = payload.hook_event_name
    const { decision, reason, hookSpecificOutput: nested } = JSON.parse(stdout)
    if (decision === "ask") throw new Error("A headless Gemini CLI exits in the middle of its turn")
    const blocks = decision === "deny" || decision === "block"
    if (blocks && event === "AfterAgent") return { action: "pass", keepWorking: reason.replace("[hookline] ", "") }
    return {
      action: blocks && /^Before(Tool|Agent)$/.test(event) ? "deny" : "pass",
      reason,
      context: /^(SessionStart|BeforeAgent|AfterTool)$/.test(event) ? nested?.additionalContext : undefined,
      input: event === "BeforeTool" ? nested?.tool_input : undefined
    }
  }
})
