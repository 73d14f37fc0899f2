import type { Tool, TranslatorService } from "@hookline/core"
import { Dialect, type HookDefinition, toolExample } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { resultOf, toolOf } from "./tools.ts"

/** Its hooks have no id for a call. */
const callOf = (hook: Dialect.Payload): Tool => toolOf(undefined, hook.tool_name, hook.tool_input, hook.cwd)

const finishedOf = (hook: Dialect.Payload): Tool => {
  const tool = callOf(hook)
  return { ...tool, ...resultOf(tool, hook.tool_response, false) }
}

export const hooks: Readonly<Record<string, HookDefinition<Dialect.Payload>>> = {
  SessionStart: { ...Dialect.sessionStart, enforces: ["context"] },
  SessionEnd: { records: ["session.ended"] },
  UserPromptSubmit: { ...Dialect.prompt, enforces: ["deny", "context"] },
  // Not `ask`: under `exec` the call then runs, and no payload says which kind of run it is.
  PreToolUse: { ...Dialect.toolHook("tool.requested", callOf), enforces: ["deny", "allow", "rewrite"] },
  PostToolUse: { ...Dialect.toolHook("tool.finished", finishedOf), enforces: ["context"] },
  Stop: { ...Dialect.stop, records: ["turn.ended"], enforces: ["keep-working"] },
  // It names no subagent, so as `subagent.ended` it would end the parent's open calls.
  SubagentStop: { records: ["other"] },
  PreCompact: { records: ["compaction.started"] },
  Notification: Dialect.notification
}

/** Factory Droid's hook payloads and replies. */
export const translator: TranslatorService = Dialect.translator({
  agent: "droid",
  variables: ["FACTORY_HOME_OVERRIDE"],
  neutral: "{}",
  projectVariable: "FACTORY_PROJECT_DIR",
  noticeKey: "systemMessage",
  schema: Schema.suspend(() => Dialect.Payload),
  hooks,
  render: Dialect.markedReplies,
  // A rewrite is merged into the input, so an argument that it leaves out still applies.
  withInput: (payload, input) => ({ ...payload, tool_input: Object.assign({}, payload.tool_input, input) }),
  example: toolExample("PreToolUse", { shell: "Execute", read: "Read", edit: "Create" })
})
