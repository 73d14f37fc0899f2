import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  readReply: ({ stdout }, { event, payload }) => {
    const { deny, ask, input, context, keepWorking } = JSON.parse(stdout)
    if (ask && !payload.known.hasUI) throw new Error("Without a screen, pi answers no at once")
    return {
      action: deny && /^(tool_call|input)$/.test(event) ? "deny" : ask && event === "tool_call" ? "ask" : "pass",
      reason: deny ?? ask,
      input: event === "tool_call" ? input : undefined,
      context: /^(session_start|input|tool_result)$/.test(event) ? context : undefined,
      keepWorking: event === "agent_before_settle" ? keepWorking : undefined
    }
  }
})
