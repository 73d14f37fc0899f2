// OpenCode 2's calls, from its hooks and its database alike.
import type { Tool } from "@hookline/core"
import { type Fields, fieldsOf, type Observation, stringOf, textOf } from "@hookline/core/adapter"
import { completed, cwdOf, errored, type ToolUse, toolOf } from "../tools.ts"

/** A script's calls come under its own id, so each is told by its place, from 1. */
export const nestedId = (script: string | undefined, place: number | undefined): string | undefined =>
  script && place ? `${script}/${place}` : script

export const requestOf = (use: ToolUse): Observation => ({ type: "tool.requested", cwd: cwdOf(use), tool: toolOf(use) })

/** A hook has the cause within the error, and an event or a row has a type. */
const failed = (use: ToolUse, error: Fields): Tool => {
  const cause = fieldsOf(error.error)
  const kind = `${error.type} ${cause._tag}`
  const tool = errored(use, stringOf(cause.reason) ?? stringOf(error.message))
  if (/^permission\.|\bPermission\./.test(kind)) return { ...tool, outcome: "denied" }
  return /abort|interrupt/i.test(kind) ? { ...tool, outcome: "cancelled" } : tool
}

/** A call's end, from a result with `content` and `metadata`, or from an error. */
export const endOf = (use: ToolUse, { content, metadata, error }: Fields): ReadonlyArray<Observation> => {
  const { exit, sessionID, status, error: isError } = fieldsOf(metadata)
  const result = { output: textOf(content), metadata: { exit }, isError: isError === true }
  const tool = error ? failed(use, fieldsOf(error)) : completed(use, result)
  const end: Observation = { type: "tool.finished", cwd: cwdOf(use), tool }
  // One that was sent to the background returns while it is still running.
  const subagent = tool.kind === "subagent" && status !== "running" ? stringOf(sessionID) : undefined
  return subagent ? [end, { type: "subagent.ended", subagent }] : [end]
}
