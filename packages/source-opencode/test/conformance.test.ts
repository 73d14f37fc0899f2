import { conformance } from "@hookline/testkit"
import { plugin } from "../src/index.ts"

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  readReply: ({ stdout }, { event }) => {
    const { deny, ask, allow, args, context, keepWorking } = JSON.parse(stdout)
    if (deny && event.endsWith("execute.after")) throw new Error("A throw here turns a call that ran into an error")
    const isDenied = deny && /execute\.before$|^(chat\.message|v2\.prompt)$/.test(event)
    const weighed = event === "v2.execute.before" && (ask ? "ask" : allow && "allow")
    return {
      action: isDenied ? "deny" : weighed || "pass",
      reason: deny ?? ask,
      input: event.endsWith("execute.before") ? args : undefined,
      context: /execute\.after$|^(chat\.message|event\.session\.created|v2\.(prompt|session))$/.test(event)
        ? context
        : undefined,
      keepWorking: event === "v2.experimental.idle" ? keepWorking : undefined
    }
  }
})
