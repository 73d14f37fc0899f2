import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  readReply: ({ stdout }, { event }) => {
    const { deny, args, context } = JSON.parse(stdout)
    return {
      action: deny && /^(tool\.execute\.before|chat\.message)$/.test(event) ? "deny" : "pass",
      reason: deny,
      input: event === "tool.execute.before" ? args : undefined,
      context: /^(tool\.execute\.after|chat\.message|event\.session\.created)$/.test(event) ? context : undefined
    }
  }
})
