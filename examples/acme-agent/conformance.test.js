import { conformance } from "@hookline/testkit"
import plugin from "./index.js"

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  settings: [{ fixture: "hooks.json", at: "home/.acme/hooks.json" }],
  // The agent's side, from its documentation: what it makes of a reply.
  readReply: ({ exitCode, stderr }) => (exitCode === 2 ? { action: "deny", reason: stderr } : { action: "pass" })
})
