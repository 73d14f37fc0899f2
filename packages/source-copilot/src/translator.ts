import { type Decision, defineTranslator, exitReply, type Reply, type TranslatorService } from "@hookline/core"
import { type Delivery, jsonReply, nativePath } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { claims } from "./claims.ts"
import { eventOf, isLocalHarness } from "./dialects.ts"
import { hooks } from "./hooks.ts"
import { Payload, sessionOf } from "./payload.ts"

/** The CLI reads flat fields and VS Code only wrapped ones, so a reply has both. It is never a non-zero exit there. */
const render = (decision: Decision, { event, payload, envelope }: Delivery<Payload>): Reply => {
  const { action, reason, context, input, keepWorking } = decision
  const deniesPrompt = event === "userPromptSubmitted" && action === "deny"
  if (deniesPrompt && isLocalHarness(payload, envelope)) return exitReply(reason ?? "")
  const fields =
    deniesPrompt || keepWorking
      ? { decision: "block", reason: keepWorking ?? reason }
      : {
          permissionDecision: action === "pass" ? undefined : action,
          permissionDecisionReason: reason,
          additionalContext: context
        }
  const hookSpecificOutput = { hookEventName: payload.hookEventName, ...fields, updatedInput: input }
  return jsonReply({ ...fields, modifiedArgs: input, ...(payload.hookEventName && { hookSpecificOutput }) })
}

/** Copilot's hook payloads and replies in every dialect, those that come through Claude Code's settings included. */
export const translator: TranslatorService = defineTranslator({
  agent: "copilot",
  variables: ["COPILOT_HOME", "HOOKLINE_ACP"],
  neutral: "{}",
  projectVariable: "COPILOT_PROJECT_DIR",
  claims,
  schema: Schema.suspend(() => Payload),
  eventOf,
  common: (hook, envelope) => {
    const cwd = hook.cwd ?? envelope.cwd
    return { ...sessionOf(hook), time: hook.timestamp, cwd: cwd && nativePath(cwd) }
  },
  hooks,
  enforces: (declared, { event, payload, envelope }) => {
    // A subagent fires its own stop, but the work to go on with is the main agent's.
    if (event === "agentStop" && payload.agentId) return []
    // Over ACP it puts a hook's question to no one, and reports that the user refused.
    return envelope.env.HOOKLINE_ACP ? declared.filter((one) => one !== "ask") : declared
  },
  render,
  withInput: (payload, input) => ({ ...payload, ["tool_name" in payload ? "tool_input" : "toolArgs"]: input }),
  example: (call) => ({
    event: "preToolUse",
    payload: {
      sessionId: "example",
      cwd: call.cwd,
      toolName: { shell: "bash", read: "view", edit: "create" }[call.kind],
      toolArgs: call.kind === "shell" ? { command: call.command } : { path: call.path }
    }
  })
})
