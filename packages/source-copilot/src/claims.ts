import type { Envelope } from "@hookline/core"
import { isRecord, isString } from "effect/Predicate"
import { camelCaseKey } from "./dialects.ts"
import { hooks } from "./hooks.ts"

/**
 * Copilot runs a repository's Claude Code hooks, and adds a `timestamp` that Claude Code never sends. Its variables
 * prove nothing, since another agent started from its shell inherits them.
 */
export const claims = ({ agent, payload }: Envelope): boolean => {
  if ((agent !== "claude" && agent !== "") || !isRecord(payload) || payload.timestamp === undefined) return false
  if (isString(payload.sessionId)) return typeof payload.timestamp === "number"
  const event = isString(payload.hook_event_name) ? camelCaseKey(payload.hook_event_name) : ""
  // Another agent sends these names with a timestamp too, but always with a transcript.
  const isAmbiguous = agent === "" && /^(session|notification)/.test(event) && "transcript_path" in payload
  return Object.hasOwn(hooks, event) && !isAmbiguous
}
