import type { Envelope } from "@hookline/core"
import type { HookDefinition, Observation } from "@hookline/core/adapter"
import { readPart } from "./parts.ts"
import type { Failure, Info, Part, Payload } from "./payload.ts"
import { completed, cwdOf, endedSubagent, type ToolUse, toolOf } from "./tools.ts"

/** OpenCode's tool hooks name no folder. */
export const directoryOf = ({ known, properties }: Payload, envelope: Envelope): string | undefined =>
  properties?.info?.directory ?? known?.directory ?? envelope.cwd

const projectOf = (hook: Payload, envelope: Envelope) => ({
  cwd: directoryOf(hook, envelope),
  servers: hook.known?.servers
})

const useOf = (hook: Payload, envelope: Envelope, input: unknown): ToolUse => ({
  ...projectOf(hook, envelope),
  id: hook.input?.callID,
  name: hook.input?.tool,
  input
})

export const promptOf = ({ id, time, model }: Info = {}, parts: ReadonlyArray<Part> = []): Observation => {
  // Synthetic parts hold attached files and other plugins' context.
  const typed = parts.flatMap((part) => (part.type === "text" && !part.synthetic && part.text) || [])
  const text = typed.join("\n") || undefined
  return { type: "prompt.submitted", text, turn: id, time: time?.created, model: model?.modelID, merge: { key: id } }
}

const finished = (hook: Payload, envelope: Envelope): ReadonlyArray<Observation> => {
  const use = useOf(hook, envelope, hook.input?.args)
  const tool = completed(use, hook.output)
  const subagent = endedSubagent(tool, hook.output)
  const result: Observation = { type: "tool.finished", cwd: cwdOf(use), tool }
  return subagent ? [result, { type: "subagent.ended", subagent }] : [result]
}

/** A session bears its creation time as its title until the model has named it. */
export const titleOf = ({ title }: Info = {}): string | undefined =>
  /^(New|Child) session - \d{4}-/.test(title ?? "") ? undefined : title

/** A subagent is a session of its own, which only this event links to its parent. */
export const startOf = (info: Info = {}): ReadonlyArray<Observation> => {
  const { id, parentID: parent, time } = info
  const title = titleOf(info)
  const start: Observation = { type: "session.started", parentSession: parent, title, time: time?.created }
  if (!parent) return [start]
  return [start, { type: "subagent.started", session: parent, subagent: id, text: title, time: time?.created }]
}

const explain = (failure: Failure | undefined): string | undefined =>
  failure?.data?.message ?? failure?.message ?? failure?.name

/** Whether a reply that finished for this reason is its turn's last. */
export const endsTurn = (reason = "unknown"): boolean => reason !== "tool-calls" && reason !== "unknown"

/** Idle does not say how the turn went, and may repeat. The plugin knows the turn and whether it had an error. */
export const endOfTurn = (known: Payload["known"]): Observation => {
  const bad = known?.error?.name === "MessageAbortedError" ? "cancelled" : "failed"
  const status = known && (known.error ? bad : "ok")
  return { type: "turn.ended", status, error: explain(known?.error), merge: { key: known?.turn } }
}

/** What the plugin sends from OpenCode 1: hooks by their name, and bus events as `event.<type>`. */
export const hooks: Readonly<Record<string, HookDefinition<Payload>>> = {
  "chat.message": {
    records: ["prompt.submitted"],
    enforces: ["deny", "context"],
    read: ({ output }) => [promptOf(output?.message, output?.parts)]
  },
  "tool.execute.before": {
    records: ["tool.requested"],
    enforces: ["deny", "rewrite"],
    read: (hook, envelope) => {
      const use = useOf(hook, envelope, hook.output?.args)
      return [{ type: "tool.requested", cwd: cwdOf(use), tool: toolOf(use) }]
    }
  },
  "tool.execute.after": { records: ["tool.finished", "subagent.ended"], enforces: ["context"], read: finished },
  "experimental.session.compacting": { records: ["compaction.started"] },
  "event.session.created": {
    records: ["session.started", "subagent.started"],
    // The plugin keeps it for the session's first prompt.
    enforces: ["context"],
    read: (hook) => startOf(hook.properties?.info)
  },
  "event.session.updated": {
    records: ["other"],
    read: (hook) => [{ type: "other", title: titleOf(hook.properties?.info) }]
  },
  "event.session.idle": { records: ["turn.ended"], standsAlone: true, read: (hook) => [endOfTurn(hook.known)] },
  // Not the end of the turn, since OpenCode recovers from some errors, such as a full context.
  "event.session.error": {
    records: ["notification"],
    read: ({ properties }) => [{ type: "notification", text: explain(properties?.error) }]
  },
  "event.message.part.updated": {
    records: ["tool.finished", "message", "thought", "usage.reported"],
    read: (hook, envelope) => [
      readPart(hook.properties?.part ?? {}, projectOf(hook, envelope), hook.known?.provider) ?? { type: "other" }
    ]
  },
  "event.permission.asked": {
    records: ["permission.requested"],
    read: ({ properties: { permission, patterns = [] } = {} }) => [
      { type: "permission.requested", text: permission && `${permission}: ${patterns.join(", ")}` }
    ]
  }
}
