import type { Envelope } from "@hookline/core"
import { isRecord } from "effect/Predicate"

/** Devin runs Claude Code's hooks by default, with a payload much like Claude's but for the missing transcript. */
export const claims = ({ agent, env, payload }: Envelope): boolean => {
  if (!isRecord(payload) || "transcript_path" in payload) return false
  if ("agent_action_name" in payload) return agent === ""
  if ("timestamp" in payload) return false
  if (agent === "claude") return Boolean(env.DEVIN_PROJECT_DIR)
  const isSlug = typeof payload.session_id === "string" && /^[a-z]+-[a-z]+$/.test(payload.session_id)
  return agent === "" && isSlug && "hook_event_name" in payload && !("cwd" in payload)
}
