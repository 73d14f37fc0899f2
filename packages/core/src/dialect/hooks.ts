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
