import { type Decision, defineTranslator, type Enforcement, type Reply, type TranslatorService } from "@hookline/core"
import { type Delivery, jsonReply, nativePath } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { claims } from "./claims.ts"
import { hooks } from "./hooks.ts"
import { cwdOf, Payload, turnOf } from "./payload.ts"

/** A payload written by hand may name no event; its fields tell which of the generic three it is. */
const impliedEvent = (hook: Payload): string | undefined => {
  if (hook.tool_name === undefined) return undefined
  if (hook.error_message ?? hook.failure_type) return "postToolUseFailure"
  return hook.tool_output === undefined ? "preToolUse" : "postToolUse"
}

/**
 * `ask` on `preToolUse` fails the call. Shell and MCP calls have a second hook that can ask, if it is installed. But
 * a command in the sandbox is reported to run whatever that hook asks.
 */
const enforces = (
  declared: ReadonlyArray<Enforcement>,
  { event, payload, envelope }: Delivery<Payload>
): ReadonlyArray<Enforcement> => {
  if (payload.sandbox) return declared.filter((ability) => ability !== "ask")
  const hasSecondHook = event === "preToolUse" && /^(Shell$|MCP:)/.test(payload.tool_name ?? "")
  return hasSecondHook && (envelope.agent === "cursor" || envelope.shadowed) ? [...declared, "ask-later"] : declared
}

const render = ({ action, reason, context, input, keepWorking }: Decision, { event }: Delivery<Payload>): Reply => {
  if (event === "beforeSubmitPrompt") {
    return jsonReply({ continue: action !== "deny", user_message: reason, additional_context: context })
  }
  // The docs say that the model gets `agent_message`; in real runs it got `user_message`.
  const message = action === "allow" ? undefined : reason
  return jsonReply({
    permission: action === "pass" ? undefined : action,
    user_message: message,
    agent_message: message,
    updated_input: input,
    additional_context: context,
    followup_message: keepWorking
  })
}

/** Cursor's hook payloads and replies, those that come through Claude Code's settings included. */
export const translator: TranslatorService = defineTranslator({
  agent: "cursor",
  neutral: "{}",
  projectVariable: "CURSOR_PROJECT_DIR",
  claims,
  schema: Schema.suspend(() => Payload),
  eventOf: (hook, envelope) => hook.hook_event_name ?? envelope.event ?? impliedEvent(hook),
  folderOf: (hook) => cwdOf({ workspace_roots: hook.workspace_roots }) ?? cwdOf(hook),
  rootsOf: (hook) => hook.workspace_roots?.filter(Boolean).map(nativePath),
  common: (hook, { env }) => ({
    session: hook.conversation_id ?? hook.session_id,
    turn: turnOf(hook),
    cwd: cwdOf(hook) ?? env.CURSOR_PROJECT_DIR,
    model: hook.model_id ?? (hook.model === "default" ? undefined : hook.model)
  }),
  hooks,
  enforces,
  render,
  example: (call) => ({
    event: "preToolUse",
    payload: {
      hook_event_name: "preToolUse",
      conversation_id: "example",
      workspace_roots: [call.cwd],
      tool_name: { shell: "Shell", read: "Read", edit: "Write" }[call.kind],
      tool_input: call.kind === "shell" ? { command: call.command } : { file_path: call.path }
    }
  })
})
