import type { ToolResult } from "@hookline/core"
import { Dialect, type HookDefinition, type Observation, textOf } from "@hookline/core/adapter"
import { isRecord } from "effect/Predicate"
import { decodeToolUse, type Payload } from "./payload.ts"
import { promptOf } from "./prompt.ts"
import { badOutcomeOf, exitCodeOf, outputOf, requestOf, toolOf } from "./tools.ts"

const finished = (resultOf: (hook: Payload) => ToolResult): HookDefinition<Payload> =>
  Dialect.toolHook("tool.finished", (hook) => ({
    ...toolOf(hook, hook.cwd),
    durationMs: hook.duration_ms,
    ...resultOf(hook)
  }))

const success = ({ tool_response: response }: Payload): ToolResult => ({
  outcome: isRecord(response) && response.interrupted === true ? "cancelled" : "ok",
  output: outputOf(response)
})

const failure = ({ error, is_interrupt }: Payload): ToolResult => ({
  outcome: is_interrupt || badOutcomeOf(error) === "cancelled" ? "cancelled" : "failed",
  error,
  exitCode: exitCodeOf(error)
})

/**
 * The batch is the only end that denied, invalid and unknown calls get, but it has no error flag. So it presumes
 * a bad end, which counts only for a call that no other hook closed.
 */
const batch = (hook: Payload, payload: unknown): ReadonlyArray<Observation> => {
  const observations = (hook.tool_calls ?? []).filter(isRecord).map((call): Observation => {
    const use = decodeToolUse(call)
    const output = textOf(use.tool_response)
    return {
      type: "tool.finished",
      tool: { ...toolOf(use, hook.cwd), outcome: "unknown", output },
      merge: { presumed: badOutcomeOf(output) },
      // Only its own call, so that `track_tools` can drop the others.
      raw: { ...(payload as object), tool_calls: [call] }
    }
  })
  return observations.length > 0 ? observations : [{ type: "other" }]
}

const other: HookDefinition<Payload> = { records: ["other"] }

/**
 * Every event that is safe to observe. The worktree pair is not: a `WorktreeCreate` hook replaces git's handling, and
 * a `WorktreeRemove` hook is taken to have done the removing.
 */
export const hooks: Readonly<Record<string, HookDefinition<Payload>>> = {
  SessionStart: { ...Dialect.sessionStart, enforces: ["context"] },
  SessionEnd: { records: ["session.ended"] },
  UserPromptSubmit: {
    records: ["prompt.submitted", "notification"],
    enforces: ["deny", "context"],
    read: (hook) => [promptOf(hook.prompt, hook.prompt_id)]
  },
  MessageDisplay: {
    records: ["message"],
    read: ({ delta: text, message_id: key, index: part }) => [
      // An API error is displayed as a reply, and `StopFailure` reports it.
      !part && text?.startsWith("API Error: ")
        ? { type: "other", error: text }
        : { type: "message", text, merge: { key, part } }
    ]
  },
  PreToolUse: {
    records: ["tool.requested"],
    enforces: ["deny", "ask", "allow", "context", "rewrite"],
    read: (hook) => [requestOf(toolOf(hook, hook.cwd))]
  },
  PostToolUse: { ...finished(success), enforces: ["context"] },
  PostToolUseFailure: { ...finished(failure), enforces: ["context"] },
  PostToolBatch: { records: ["tool.finished"], read: (hook, { payload }) => batch(hook, payload) },
  PermissionRequest: {
    ...Dialect.toolHook("permission.requested", (hook: Payload) => toolOf(hook, hook.cwd)),
    enforces: ["deny", "ask", "allow"]
  },
  PermissionDenied: finished(({ reason }) => ({ outcome: "denied", error: reason })),
  PreSkillShellCommand: {
    records: ["other"],
    enforces: ["deny"],
    // No hook reports its end, so it is guarded but not counted as one of the model's calls.
    read: (hook) => [{ type: "other", tool: hook.tool_name ? toolOf(hook, hook.cwd) : undefined }]
  },
  Stop: { ...Dialect.stop, enforces: ["keep-working"] },
  StopFailure: {
    records: ["turn.ended"],
    read: (hook) => [{ type: "turn.ended", status: "failed", error: hook.last_assistant_message ?? hook.error }]
  },
  Interrupt: {
    records: ["turn.ended"],
    // The batch closes every other call, so one that is still open was cut short.
    read: () => [{ type: "turn.ended", status: "cancelled", merge: { presumed: "cancelled" } }]
  },
  SubagentStart: { ...Dialect.subagentStart, enforces: ["context"] },
  SubagentStop: {
    ...Dialect.subagentStop,
    // Compaction runs as a subagent that has no type and never started.
    read: (hook, envelope) => (hook.agent_type ? Dialect.subagentStop.read(hook, envelope) : [{ type: "other" }])
  },
  PreCompact: { records: ["compaction.started"] },
  Notification: { records: ["notification"], read: ({ message }) => [{ type: "notification", text: message }] },
  PostCompact: other,
  InstructionsLoaded: other,
  UserPromptExpansion: other,
  PreModelSwitch: other,
  PostModelSwitch: other,
  Setup: other,
  TaskCreated: other,
  TaskCompleted: other,
  TeammateIdle: other,
  Elicitation: other,
  ElicitationResult: other,
  ConfigChange: other,
  CwdChanged: other,
  FileChanged: other,
  DirectoryAdded: other
}
