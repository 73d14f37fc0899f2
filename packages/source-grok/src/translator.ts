import type { Tool, ToolResult, TranslatorService } from "@hookline/core"
import { Dialect, embeddedFields, Field, type HookDefinition, textOf, toolExample } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { claims } from "./claims.ts"
import { resultOf, toolOf } from "./tools.ts"

const Payload = Schema.Struct({
  ...Dialect.Payload.fields,
  ...{ timestamp: Field.text, permission_mode: Field.text, reason: Field.text, error_details: Field.text },
  ...{ subagent_id: Field.text, subagent_type: Field.text, tool_input_truncated: Field.flag }
})
const decode = Field.decoder(Payload)
type Payload = typeof Payload.Type

/** An input of over 128 KB comes as the start of its JSON, which most often ends within a text. */
const inputOf = ({ tool_input: input, tool_input_truncated: isCut }: Payload): unknown =>
  isCut ? embeddedFields(`${String(input).replace(/(\\+(u[\da-f]{0,3})?)? \[truncated\]$/, "")}"}`) : input

const callOf = (hook: Payload): Tool => toolOf(hook.tool_use_id, hook.tool_name, inputOf(hook), hook.cwd)

const finished = (endOf: (hook: Payload) => ToolResult): HookDefinition<Payload> => ({
  records: ["tool.finished"],
  read: (hook, { payload }) => {
    const tool = { ...callOf(hook), ...endOf(hook), durationMs: hook.duration_ms }
    return [{ type: "tool.finished", tool, raw: Dialect.withoutBytes(payload) }]
  }
})

/** `Stop` fires once more after the session has ended. */
const isTurnEnd = ({ reason = "end_turn" }: Payload): boolean => reason === "end_turn"

export const hooks: Readonly<Record<string, HookDefinition<Payload>>> = {
  SessionStart: Dialect.sessionStart,
  SessionEnd: { records: ["session.ended"] },
  UserPromptSubmit: { ...Dialect.prompt, enforces: ["deny"] },
  PreToolUse: { ...Dialect.toolHook("tool.requested", callOf), enforces: ["deny", "ask", "context", "rewrite"] },
  PostToolUse: { ...finished((hook) => resultOf(hook.tool_response)), enforces: ["context"] },
  PostToolUseFailure: finished((hook) => ({
    outcome: hook.is_interrupt ? "cancelled" : "failed",
    error: textOf(hook.error)
  })),
  PermissionDenied: finished(({ reason }) => ({ outcome: "denied", error: reason })),
  Stop: {
    records: ["turn.ended", "message"],
    enforces: ["keep-working"],
    read: (hook) =>
      isTurnEnd(hook) ? Dialect.turnEnd(hook.last_assistant_message, hook.stop_hook_active) : [{ type: "other" }]
  },
  StopFailure: Dialect.stopFailure((hook: Payload) => hook.error_details ?? textOf(hook.error)),
  StopCancelled: Dialect.interrupt,
  // This is the only hook that names both the parent and the child.
  SubagentStart: {
    records: ["subagent.started"],
    read: ({ subagent_id: id, subagent_type: text, session_id: parentSession }) => [
      { type: "subagent.started", session: id, subagent: id, parentSession, text }
    ]
  },
  SubagentStop: Dialect.subagentStop,
  PreCompact: { records: ["compaction.started"] },
  Notification: Dialect.notification
}

/** Grok Build's hook payloads and replies, those that come through another agent's settings included. */
export const translator: TranslatorService = Dialect.translator({
  agent: "grok",
  variables: ["GROK_HOME"],
  neutral: "{}",
  projectVariable: "GROK_WORKSPACE_ROOT",
  claims,
  // Claude Code's names are added for some fields only.
  schema: (payload: unknown) => decode(Dialect.snakeCased(payload)),
  common: (hook) => ({
    ...Dialect.common(hook),
    subagent: hook.subagent_type && hook.session_id,
    time: hook.timestamp
  }),
  hooks,
  opaqueOf: (hook) =>
    hook.tool_input_truncated && !callOf(hook).paths ? "Grok Build shows hooks only its start" : undefined,
  enforces: (declared, { event, payload: hook }) => {
    if (event === "Stop" && !isTurnEnd(hook)) return []
    // Where it approves by itself it lets a question through, and a rewrite replaces the whole input.
    const canAsk = /^(default|acceptEdits|plan)$/.test(hook.permission_mode ?? "")
    const canRewrite = !hook.tool_input_truncated && callOf(hook).kind !== "mcp"
    return declared.filter((can) => (can === "ask" ? canAsk : can !== "rewrite" || canRewrite))
  },
  render: Dialect.nestedReplies,
  example: toolExample("PreToolUse", { shell: "run_terminal_command", read: "read_file", edit: "write" })
})
