// One guard for every agent: hookline plugins add ./guard.mjs
import { defineHook } from "@hookline/core"

export default defineHook("no-production", ({ tool }) => {
  if (tool.kind === "shell" && tool.command?.includes("prod-db.internal")) {
    return { action: "deny", reason: "Use the staging database." }
  }
})
