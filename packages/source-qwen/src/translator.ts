import type { Tool, TranslatorService } from "@hookline/core"
import { Dialect, Field, fieldsOf, type HookDefinition, textOf, toolExample } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { cwdOf, resultOf, toolOf } from "./tools.ts"

const Payload = Schema.Struct({
  ...Dialect.Payload.fields,
  timestamp: Field.text,
  tool_call_id: Field.text,
  transcript_path: Field.unknown
})
type Payload = typeof Payload.Type

/** `tool_use_id` is made up for hooks, and no other route has it. */
const callOf = (hook: Payload): Tool => toolOf(hook.tool_call_id, hook.tool_name, hook.tool_input, hook.cwd)

const finished = (hasFailed: boolean): HookDefinition<Payload> => ({
  ...Dialect.toolHook("tool.finished", (hook: Payload) => {
    const tool = callOf(hook)
    const result = resultOf(tool, textOf(hasFailed ? hook.error : fieldsOf(hook.tool_response).llmContent), hasFailed)
    return { ...tool, ...result, ...(hook.is_interrupt && { outcome: "cancelled" }), durationMs: hook.duration_ms }
  }),
  enforces: ["context"]
})

/** Not `MessageDisplay` and `PostToolBatch`, which fire for each piece of text and each batch, and add nothing. */
export const hooks: Readonly<Record<string, HookDefinition<Payload>>> = {
  SessionStart: { ...Dialect.sessionStart, enforces: ["context"] },
  // Over ACP it also ends a session that it never started, which has an empty path.
  SessionEnd: {
    records: ["session.ended"],
    read: (hook) => (hook.transcript_path === "" ? [] : [{ type: "session.ended" }])
  },
  // It fires again after each call, with no text, and after a blocked stop, with the reason. All have the turn's id.
  UserPromptSubmit: {
    records: ["prompt.submitted", "notification"],
    enforces: ["deny", "context"],
    read: ({ prompt, prompt_id: key }) => [prompt ? { ...Dialect.promptOf(prompt), merge: { key } } : { type: "other" }]
  },
  // This comes before `PreToolUse`, when it is too late to approve.
  PermissionRequest: { ...Dialect.toolHook("permission.requested", callOf), enforces: ["deny", "ask", "allow"] },
  // `updatedInput` is documented, but the original runs.
  PreToolUse: { ...Dialect.toolHook("tool.requested", callOf), enforces: ["deny", "ask"] },
  PostToolUse: finished(false),
  PostToolUseFailure: finished(true),
  Stop: { ...Dialect.stop, enforces: ["keep-working"] },
  StopFailure: Dialect.stopFailure((hook: Payload) => textOf(hook.error)),
  SubagentStart: Dialect.subagentStart,
  SubagentStop: Dialect.subagentStop,
  PreCompact: { records: ["compaction.started"] },
  Notification: {
    records: ["notification"],
    read: ({ notification_type: kind, message: text }) => [
      { type: kind === "auth_success" ? "other" : "notification", text }
    ]
  }
}

/** Qwen Code's hook payloads and replies. */
export const translator: TranslatorService = Dialect.translator({
  agent: "qwen",
  variables: ["QWEN_HOME", "QWEN_CODE_SYSTEM_SETTINGS_PATH"],
  neutral: "{}",
  projectVariable: "QWEN_PROJECT_DIR",
  noticeKey: "systemMessage",
  schema: Schema.suspend(() => Payload),
  folderOf: ({ cwd }) => cwd,
  common: (hook) => ({
    ...Dialect.common(hook),
    time: hook.timestamp,
    cwd: cwdOf(hook.tool_name, hook.tool_input, hook.cwd)
  }),
  hooks,
  enforces: (declared, { event, payload }) => (event === "UserPromptSubmit" && !payload.prompt ? [] : declared),
  render: Dialect.markedReplies,
  example: toolExample("PreToolUse", { shell: "run_shell_command", read: "read_file", edit: "write_file" })
})
