import { type Decision, exitReply, type Reply, type TranslatorService } from "@hookline/core"
import { Dialect, jsonReply, nativePath, textReply, toolExample } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { claims } from "./claims.ts"
import { fileHooks, v2Hooks, v3Hooks } from "./hooks.ts"
import { Payload } from "./payload.ts"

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
