// Rows for an agent's table of hooks. None says what it enforces: agents that send the same payload obey different
// replies, so each adapter adds that from its own agent's behaviour.
import type { Tool } from "../event.ts"
import type { HookDefinition } from "../hooks/define-translator.ts"
import type { Observation } from "../observation.ts"
import type { Envelope } from "../translator.ts"
import type { Payload } from "./payload.ts"

/** A hook whose payload needs only some of the dialect's fields, so that an agent may replace the others. */
type Row<Key extends keyof Payload> = HookDefinition<Pick<Payload, Key>>

/** `SessionStart`, which fires again in the middle of a session, after compaction. */
export const sessionStart: Row<"source"> = {
  records: ["session.started"],
  read: ({ source }) => [{ type: source === "compact" ? "other" : "session.started" }]
}

/** A hook about one call, such as `PreToolUse`, `PermissionRequest` or `PostToolUse`. */
export const toolHook = <Hook>(
  type: "tool.requested" | "permission.requested" | "tool.finished",
  toolOf: (hook: Hook, envelope: Envelope) => Tool
): HookDefinition<Hook> => ({ records: [type], read: (hook, envelope) => [{ type, tool: toolOf(hook, envelope) }] })

/** A turn's last text. It is an echo, because another hook or the agent's history reports the same. */
export const lastMessage = (text: string | undefined): ReadonlyArray<Observation> =>
  text ? [{ type: "message", text, merge: { echo: true } }] : []

/** What a stop says, for an agent that has the turn's last text under another name. */
export const turnEnd = (text: string | undefined, continued: boolean | undefined): ReadonlyArray<Observation> => [
  ...lastMessage(text),
  { type: "turn.ended", status: "ok", continued }
]

/** `Stop`. */
export const stop: Row<"last_assistant_message" | "stop_hook_active"> = {
  records: ["turn.ended", "message"],
  read: (hook) => turnEnd(hook.last_assistant_message, hook.stop_hook_active)
}

/** `StopFailure`, for which each agent has the error under another name. */
export const stopFailure = <Hook>(errorOf: (hook: Hook) => string | undefined): HookDefinition<Hook> => ({
  records: ["turn.ended"],
  read: (hook) => [{ type: "turn.ended", status: "failed", error: errorOf(hook) }]
})

/** The hook that fires in place of `Stop` when the user cuts a turn short. */
export const interrupt: HookDefinition<unknown> = {
  records: ["turn.ended"],
  read: () => [{ type: "turn.ended", status: "cancelled" }]
}

/** `SubagentStart`. */
export const subagentStart: Row<"agent_type"> = {
  records: ["subagent.started"],
  read: ({ agent_type }) => [{ type: "subagent.started", text: agent_type }]
}

/** `SubagentStop`. */
export const subagentStop: Required<Omit<Row<"last_assistant_message">, "enforces" | "standsAlone">> = {
  records: ["subagent.ended", "message"],
  read: (hook) => [...lastMessage(hook.last_assistant_message), { type: "subagent.ended" }]
}

/** In some agents a demand to keep working comes back as a prompt. This start tells it from one that the user typed. */
export const demandMark = "[hookline] "

/** A prompt, unless it is hookline's own demand. */
export const promptOf = (text: string | undefined): Observation => ({
  type: text?.startsWith(demandMark) ? "notification" : "prompt.submitted",
  text
})

/** `UserPromptSubmit`. */
export const prompt: Row<"prompt"> = {
  records: ["prompt.submitted", "notification"],
  read: (hook) => [promptOf(hook.prompt)]
}

/** `Notification`, for an agent that has no other hook at its requests for permission. */
export const notification: Row<"message" | "notification_type"> = {
  records: ["permission.requested", "notification"],
  read: ({ notification_type: kind, message }) => [
    { type: kind === "permission_prompt" ? "permission.requested" : "notification", text: message }
  ]
}
