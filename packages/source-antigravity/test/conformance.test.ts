import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

/** A plain `ask` only applies the user's usual rules. Any other reply that is not silence denies. */
const beforeCall = { force_ask: "ask", ask: "pass", allow: "allow" }

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  settings: [
    { fixture: "hooks.json", at: "home/.gemini/config/hooks.json" },
    { fixture: "hooks.json", at: "project/.agents/hooks.json" }
  ],
  readReply: ({ stdout, exitCode }, { event }) => {
    if (stdout === "" && exitCode === 0) return { action: "pass" }
    const { decision, reason, overwrite, injectSteps } = JSON.parse(stdout)
    if (event === "PreToolUse") return { action: beforeCall[decision] ?? "deny", reason, input: overwrite }
    return {
      action: "pass",
      context: event.endsWith("Invocation") ? injectSteps?.[0].ephemeralMessage : undefined,
      keepWorking: event === "Stop" && decision === "continue" ? reason : undefined
    }
  }
})
