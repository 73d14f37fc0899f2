/**
 * Asked before every tool call of every agent. It may be async. Returning nothing leaves the call to the agent.
 *
 * @type {import("@hookline/core").PlainGuard<import("@hookline/core").CallRequest>}
 */
export const decide = ({ tool }) => {
  if (tool.kind === "edit" && tool.paths?.some((path) => path.endsWith("package-lock.json")))
    return { action: "deny", reason: "Do not edit the lockfile by hand. Run npm install." }
}
