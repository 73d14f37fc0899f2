import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

const options = { "kiro-agent": "orchard-dev" }

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  settings: [
    { fixture: "v2-agent.json", at: "home/.kiro/agents/orchard-dev.json", options },
    { fixture: "agent-array-hooks.json", at: "project/.kiro/agents/orchard-dev.json", options }
  ],
  readReply: ({ stdout, stderr, exitCode }, { payload: { hook_event_name: event } }) => {
    if (/^preToolUse$/i.test(event) && exitCode === 2) return { action: "deny", reason: stderr }
    if (/^(SessionStart|agentSpawn|userPromptSubmit)$/i.test(event))
      return { action: "pass", context: stdout || undefined }
    if (!/^stop$/i.test(event)) return { action: "pass" }
    if (exitCode === 1) return { action: "pass", keepWorking: stderr }
    const { decision, reason } = JSON.parse(stdout || "{}")
    return { action: "pass", keepWorking: decision === "block" ? reason : undefined }
  }
})
