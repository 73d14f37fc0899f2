import type { Envelope } from "@hookline/core"
import { isRecord, isString } from "effect/Predicate"
import { v2Hooks } from "./hooks.ts"

/** Kiro runs no other agent's hooks, so this only recognises a payload that was piped in with no agent named. */
export const claims = ({ agent, payload }: Envelope): boolean => {
  if (agent !== "" || !isRecord(payload) || !isString(payload.hook_event_name) || !("cwd" in payload)) return false
  if (isString(payload.session_id) && payload.session_id.startsWith("sess_")) return true
  return Object.hasOwn(v2Hooks, payload.hook_event_name) && !("conversation_id" in payload)
}
