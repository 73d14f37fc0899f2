import { devNull } from "node:os"
import type { Tool } from "@hookline/core"
import type { CommandHooks, Fields } from "@hookline/core/adapter"
import { type ClaudeCall, claudeCalls } from "./calls.ts"
import { carriedEvents } from "./events.ts"
import { fitsCondition, matches } from "./matcher.ts"

const toolFields = (hookEvent: string, { name, input, response }: ClaudeCall, tool: Tool | undefined): Fields => ({
  tool_name: name,
  tool_input: input,
  tool_use_id: tool?.id,
  ...(hookEvent === "PostToolUse" && { tool_response: response }),
  ...(hookEvent === "PostToolUseFailure" && { error: tool?.error ?? "", is_interrupt: tool?.outcome === "cancelled" })
})

/** The payloads and variables that Claude Code would give a hook for another agent's event. */
export const inputsFor: CommandHooks["inputsFor"] = (hook, occasion) => {
  const { event, project } = occasion
  const { fields, subject } = carriedEvents.get(hook.event) ?? {}
  const own = hook.types.includes(event.type) ? fields?.(event) : undefined
  if (!own) return []
  const variants =
    subject === "tool_name"
      ? claudeCalls(event)
          .filter((call) => matches(hook.matcher, call.name))
          .filter((call) => !hook.condition || fitsCondition(hook.condition, call, occasion))
          .map((call) => toolFields(hook.event, call, event.tool))
      : [own].filter(() => !subject || matches(hook.matcher, String(own[subject])))
  const { session: session_id = "", cwd = project, subagent: agent_id } = event
  // No other agent has a transcript in Claude Code's format, or takes variables from a hook.
  const common = { session_id, transcript_path: devNull, cwd, permission_mode: "default", agent_id }
  const env = {
    ...hook.env,
    ...{ CLAUDECODE: "1", CLAUDE_PROJECT_DIR: project, CLAUDE_CODE_SESSION_ID: session_id },
    ...(hook.event === "SessionStart" && { CLAUDE_ENV_FILE: devNull })
  }
  return variants.map((variant) => ({
    stdin: JSON.stringify({ ...common, hook_event_name: hook.event, ...variant }),
    env
  }))
}
