import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  settings: [
    { fixture: "hooks.json", at: "home/.cursor/hooks.json" },
    { fixture: "hooks.json", at: "project/.cursor/hooks.json" }
  ],
  readReply: ({ stdout }, { payload }) => {
    const reply = JSON.parse(stdout)
    if (Object.values(reply).includes(null)) throw new Error("Cursor rejects a null")
    if (reply.permission === "ask" && !/^before(Shell|MCP)Execution$/.test(payload.hook_event_name)) {
      throw new Error("Cursor fails a call that this hook asks about")
    }
    return {
      action: reply.continue === false ? "deny" : (reply.permission ?? "pass"),
      reason: reply.user_message,
      context: reply.additional_context,
      input: reply.updated_input,
      keepWorking: reply.followup_message
    }
  }
})
