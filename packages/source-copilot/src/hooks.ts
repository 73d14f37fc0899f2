import type { Tool } from "@hookline/core"
import { Dialect, type HookDefinition, type Observation } from "@hookline/core/adapter"
import { errorOf, type Payload } from "./payload.ts"
import { fingerprintOf, resultOf, toolOf } from "./tools.ts"

/** One event of a call, with the fingerprint that pairs it on every route. */
export const callOf = (
  type: "tool.requested" | "tool.finished",
  tool: Tool,
  echo?: true
): ReadonlyArray<Observation> => [{ type, tool, merge: { fingerprint: fingerprintOf(tool), echo } }]

/** Text that nobody typed comes the same way: a wake-up after background work, and a subagent's task. */
export const promptOf = (text: string | undefined, isTyped: boolean): Observation => {
  if (text?.startsWith("<system_notification>")) return { type: "notification", text }
  return { type: isTyped ? "prompt.submitted" : "other", text }
}

/** It restates the `preToolUse` before it, and alone knows the call's id and where the server's name ends. */
const mcpCall = (hook: Payload): ReadonlyArray<Observation> => {
  const { serverName: server, toolName, toolCallId: id } = hook
  const tool = toolOf({ toolName: toolName && `${server}-${toolName}`, toolArgs: hook.arguments })
  return server && tool.kind === "mcp" ? callOf("tool.requested", { ...tool, id, server }, true) : [{ type: "other" }]
}

/** All of the CLI's events, by their camelCase keys. VS Code's eight are among them. */
export const hooks: Readonly<Record<string, HookDefinition<Payload>>> = {
  sessionStart: { records: ["session.started"], enforces: ["context"] },
  sessionEnd: {
    records: ["session.ended", "turn.ended"],
    // A turn that fails gets no `agentStop`, so only this says that it did.
    read: ({ reason }) =>
      reason === "error"
        ? [
            { type: "session.ended", status: "failed" },
            { type: "turn.ended", status: "failed", synthetic: true, merge: { revision: 0 } }
          ]
        : [{ type: "session.ended" }]
  },
  userPromptSubmitted: {
    records: ["prompt.submitted", "notification"],
    enforces: ["deny", "context"],
    read: (hook) => [promptOf(hook.prompt, !hook.agentId)]
  },
  userPromptTransformed: { records: ["other"] },
  preToolUse: {
    records: ["tool.requested"],
    enforces: ["deny", "ask", "allow", "context", "rewrite"],
    read: (hook) => callOf("tool.requested", toolOf(hook))
  },
  preMcpToolCall: { records: ["tool.requested"], read: mcpCall },
  postToolUse: {
    records: ["tool.finished"],
    enforces: ["context"],
    read: (hook) => {
      const tool = toolOf(hook)
      return callOf("tool.finished", { ...tool, ...resultOf(hook, tool) })
    }
  },
  postToolUseFailure: {
    records: ["tool.finished"],
    enforces: ["context"],
    read: (hook) => callOf("tool.finished", { ...toolOf(hook), outcome: "failed", error: errorOf(hook) })
  },
  permissionRequest: {
    records: ["other"],
    // It fires even when nobody is asked. A real question is a notification.
    read: (hook) => [{ type: "other", tool: hook.toolName ? toolOf(hook) : undefined }]
  },
  notification: {
    records: ["notification", "permission.requested"],
    read: ({ notificationType, message: text }) => [
      { type: notificationType === "permission_prompt" ? "permission.requested" : "notification", text }
    ]
  },
  agentStop: {
    records: ["turn.ended"],
    enforces: ["keep-working"],
    read: (hook) => [{ type: "turn.ended", status: "ok", continued: hook.stopHookActive }]
  },
  errorOccurred: {
    records: ["other"],
    // It fires for each attempt at a model call, and looks the same whether or not the turn goes on.
    read: (hook) => [{ type: "other", error: errorOf(hook) }]
  },
  subagentStart: {
    records: ["subagent.started"],
    enforces: ["context"],
    read: (hook) => [{ type: "subagent.started", text: hook.agentType ?? hook.agentName }]
  },
  subagentStop: {
    records: ["subagent.ended", "message"],
    read: (hook) => [...Dialect.lastMessage(hook.lastAssistantMessage ?? hook.response), { type: "subagent.ended" }]
  },
  preCompact: { records: ["compaction.started"] }
}
