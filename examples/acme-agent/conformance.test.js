import { conformance } from "@hookline/testkit"
import plugin from "./index.js"

conformance(plugin, {
  fixtures: new URL("fixtures", import.meta.url),
  settings: [{ fixture: "hooks.json", at: "home/.acme/hooks.json" }],
  readReply: ({ exitCode, stderr }) => (exitCode === 2 ? { action: "deny", reason: stderr } : { action: "pass" })
})
