// One guard for every agent: hookline plugins add ./guard.mjs
import { defineHook } from "@hookline/core"

export default defineHook("no-production", (_event, { touches }) => {
  const { commands, paths } = touches()
  if (commands.some(({ text }) => text.includes("prod-db.internal")))
    return { action: "deny", reason: "Use the staging database." }
  if (paths.some(({ kind, path }) => (kind === "edit" || kind === "delete") && path.endsWith("/package-lock.json")))
    return { action: "deny", reason: "Do not edit the lockfile by hand. Run npm install." }
})
