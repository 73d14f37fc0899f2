import { type Decision, defineTranslator, exitReply, type Reply, type TranslatorService } from "@hookline/core"
import { type Delivery, jsonReply, textReply, toolExample } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { cascadeHooks } from "./cascade.ts"
import { claims } from "./claims.ts"
import { devinHooks } from "./devin.ts"
import { cwdOf, Payload } from "./payload.ts"

/** Devin runs entries in Cascade's format too, and which payload it gives them is not documented. */
const isCascadeEntry = ({ event, envelope }: Delivery<Payload>): boolean =>
  Object.hasOwn(cascadeHooks, event) || Object.hasOwn(cascadeHooks, envelope.event ?? "")

const render = ({ action, reason, context, input, keepWorking }: Decision, delivery: Delivery<Payload>): Reply => {
  // Cascade reads no stdout. Devin gets JSON, which no shell on Windows can turn into another exit code.
  if (isCascadeEntry(delivery)) return exitReply(reason ?? "")
  if (action === "deny" || keepWorking) return jsonReply({ decision: "block", reason: keepWorking ?? reason })
  if (action === "allow") return jsonReply({ decision: "approve" })
  // Devin is about to ask anyway.
  if (action === "ask") return textReply("")
  return jsonReply({
    hookSpecificOutput: { hookEventName: delivery.event, additionalContext: context, updatedInput: input }
  })
}

/** The hook payloads and replies of Cascade and Devin Local, those that come through Claude Code's settings included. */
export const translator: TranslatorService = defineTranslator({
  agent: "windsurf",
  variables: ["APPDATA"],
  neutral: "",
  projectVariable: "DEVIN_PROJECT_DIR",
  claims,
  schema: Schema.suspend(() => Payload),
  eventOf: (hook, envelope) => hook.agent_action_name ?? hook.hook_event_name ?? envelope.event,
  folderOf: ({ cwd }) => cwd,
  common: (hook, envelope) => ({
    time: hook.timestamp,
    session: hook.trajectory_id ?? hook.session_id,
    turn: hook.execution_id ?? hook.prompt_id,
    cwd: cwdOf(hook, envelope),
    model: hook.model_name === "Unknown" ? undefined : hook.model_name
  }),
  channel: (delivery) => (isCascadeEntry(delivery) ? "cascade" : undefined),
  hooks: { ...devinHooks, ...cascadeHooks },
  enforces: (declared, delivery) => (isCascadeEntry(delivery) ? declared.filter((can) => can === "deny") : declared),
  render,
  // Devin merges a rewrite into the input, so an argument that it leaves out still applies.
  withInput: (payload, input) => ({ ...payload, tool_input: Object.assign({}, payload.tool_input, input) }),
  example: toolExample("PreToolUse", { shell: "exec", read: "read", edit: "write" })
})
