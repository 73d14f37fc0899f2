/** @param {import("@hookline/core").TouchedPath} touched */
const changesLockfile = ({ kind, path }) =>
  (kind === "edit" || kind === "delete") && path.endsWith("/package-lock.json")

/**
 * Asked before every tool call of every agent. It may be async. Returning nothing leaves the call to the agent.
 * `touches()` has the paths of a file tool, and also those that shell text names, as in `echo {} > package-lock.json`.
 *
 * @type {import("@hookline/core").PlainGuard<import("@hookline/core").CallRequest>}
 */
export const decide = (_event, { touches }) => {
  if (touches().paths.some(changesLockfile))
    return { action: "deny", reason: "Do not edit the lockfile by hand. Run npm install." }
}
