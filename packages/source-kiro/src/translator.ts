import { type Decision, type Envelope, exitReply, type Reply, type TranslatorService } from "@hookline/core"
import { Dialect, jsonReply, nativePath, textReply, toolExample } from "@hookline/core/adapter"
import { isRecord, isString } from "effect/Predicate"
import * as Schema from "effect/Schema"
import { fileHooks, v2Hooks, v3Hooks } from "./hooks.ts"
import { Payload } from "./payload.ts"

/** Kiro runs no other agent's hooks, so this only recognises a payload that was piped in with no agent named. */
const claims = ({ agent, payload }: Envelope): boolean => {
  if (agent !== "" || !isRecord(payload) || !isString(payload.hook_event_name) || !("cwd" in payload)) return false
  if (isString(payload.session_id) && payload.session_id.startsWith("sess_")) return true
  return Object.hasOwn(v2Hooks, payload.hook_event_name) && !("conversation_id" in payload)
}

/** Context is plain text: at a session's start and at a prompt, whatever is printed goes to the model. */
const render = ({ action, reason = "", context = "", keepWorking }: Decision): Reply => {
  if (action === "deny") return exitReply(reason)
  return keepWorking ? jsonReply({ decision: "block", reason: keepWorking }) : textReply(context)
}

/** Kiro's hook payloads and replies, in V3, V2 and Classic. */
export const translator: TranslatorService = Dialect.translator({
  agent: "kiro",
  variables: ["KIRO_HOME"],
  neutral: "",
  claims,
  schema: Schema.suspend(() => Payload),
  common: ({ session_id: session, cwd }) => ({ session, cwd: cwd && nativePath(cwd) }),
  // V3 runs the active agent's hooks as well as standalone ones, and sends both the same payload.
  channel: ({ event, envelope }) => (Object.hasOwn(v2Hooks, envelope.event ?? event) ? "agent" : undefined),
  hooks: { ...v3Hooks, ...fileHooks, ...v2Hooks },
  // Classic, which names no session, reads no reply to a stop.
  enforces: (declared, { event, payload }) => (event === "stop" && !payload.session_id ? [] : declared),
  render,
  example: toolExample("PreToolUse", { shell: "execute_bash", read: "read_file", edit: "fs_write" }, "path")
})
