import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  readReply: ({ stdout }, { event }) => {
    const { deny, input, context } = JSON.parse(stdout)
    return {
      action: deny && /^before(Tool|Run)$/.test(event) ? "deny" : "pass",
      reason: deny,
      input: event === "beforeTool" ? input : undefined,
      context: /^(setup|beforeRun|beforeTool|afterTool)$/.test(event) ? context : undefined
    }
  }
})
