import { exitReply, type Tool, type TranslatorService, textReply } from "@hookline/core"
import { Dialect, Field, fieldsOf, type HookDefinition, toolExample } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { cwdOf, resultOf, toolOf } from "./tools.ts"

const Payload = Schema.Struct({
  ...Dialect.Payload.fields,
  prompt: Field.unknown,
  tool_call_id: Field.text,
  tool_output: Field.unknown,
  agent_name: Field.text,
  error_message: Field.text,
  body: Field.text
})
type Payload = typeof Payload.Type

const callOf = (hook: Payload): Tool => toolOf(hook.tool_call_id, hook.tool_name, hook.tool_input, hook.cwd)

const finished = (hasFailed: boolean): HookDefinition<Payload> =>
  Dialect.toolHook("tool.finished", (hook) => {
    const tool = callOf(hook)
    return { ...tool, ...resultOf(tool, hasFailed ? fieldsOf(hook.error).message : hook.tool_output, hasFailed) }
  })

/** Only three of them are waited for. One event that Kimi Code does not know would switch off every hook. */
export const hooks: Readonly<Record<string, HookDefinition<Payload>>> = {
  SessionStart: Dialect.sessionStart,
  SessionEnd: { records: ["session.ended"] },
  UserPromptSubmit: {
    records: ["prompt.submitted"],
    enforces: ["deny", "context"],
    read: ({ prompt }) => [{ type: "prompt.submitted", text: Dialect.textIn(prompt) }]
  },
  PreToolUse: { ...Dialect.toolHook("tool.requested", callOf), enforces: ["deny"] },
  PermissionRequest: Dialect.toolHook("permission.requested", callOf),
  PostToolUse: finished(false),
  PostToolUseFailure: finished(true),
  Stop: { ...Dialect.stop, records: ["turn.ended"], enforces: ["keep-working"] },
  StopFailure: Dialect.stopFailure((hook: Payload) => hook.error_message),
  Interrupt: Dialect.interrupt,
  SubagentStart: {
    records: ["subagent.started"],
    read: (hook) => [{ type: "subagent.started", text: hook.agent_name }]
  },
  SubagentStop: { records: ["subagent.ended"] },
  PreCompact: { records: ["compaction.started"] },
  Notification: { records: ["notification"], read: ({ body }) => [{ type: "notification", text: body }] }
}

/** At a prompt, whatever is printed goes to the model as it is, even JSON. */
const render: Dialect.Render = (decision, delivery) => {
  if (delivery.event === "PreToolUse") return Dialect.nestedReplies(decision, delivery)
  const refusal = decision.keepWorking ?? decision.reason
  return refusal ? exitReply(refusal) : textReply(decision.context ?? "")
}

/** Kimi Code's hook payloads and replies. */
export const translator: TranslatorService = Dialect.translator({
  agent: "kimi",
  variables: ["KIMI_CODE_HOME"],
  schema: Schema.suspend(() => Payload),
  folderOf: ({ cwd }) => cwd,
  // Not `model`, which is an alias. Version 2.1 has `agent_id` only in a request for permission.
  common: (hook) => ({
    session: hook.session_id,
    subagent: hook.agent_id === "main" ? undefined : hook.agent_id,
    cwd: cwdOf(hook.tool_name, hook.tool_input, hook.cwd)
  }),
  hooks,
  render,
  example: toolExample("PreToolUse", { shell: "Bash", read: "Read", edit: "Write" }, "path")
})
