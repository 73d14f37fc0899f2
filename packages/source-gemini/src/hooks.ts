import type { Tool } from "@hookline/core"
import { Dialect, type HookDefinition, type Observation } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import type { Payload } from "./payload.ts"
import { resultOf, toolOf } from "./tools.ts"

/** Headless, the context from a session's start is put in front of the prompt. */
export const withoutContext = (text: string): string => text.replace(/^<hook_context>.*?<\/hook_context>\s*/s, "")

const finishedTool = (hook: Payload): Tool => resultOf(toolOf(hook), hook.tool_response)

/** The whole turn's text, which the session's history holds in pieces. */
const responseOf = ({ prompt_response: text }: Payload): string | undefined =>
  text?.trim() && text !== "[no response text]" ? text : undefined

/** Every chunk of a reply repeats the request, which therefore serves as the key. */
const usage = ({ llm_request: request, llm_response: reply }: Payload): Observation => {
  const { promptTokenCount: all, cachedContentTokenCount: cacheRead, candidatesTokenCount } = reply?.usageMetadata ?? {}
  if (all === undefined) return { type: "other" }
  const tokens = { input: all - (cacheRead ?? 0), output: candidatesTokenCount, cacheRead }
  return { type: "usage.reported", usage: { scope: "response", key: hashOf(request, all), ...tokens } }
}

/** The events that hookline subscribes to. */
export const hooks: Readonly<Record<string, HookDefinition<Payload>>> = {
  SessionStart: { records: ["session.started"], enforces: ["context"] },
  SessionEnd: { records: ["session.ended"] },
  BeforeAgent: {
    records: ["prompt.submitted", "notification"],
    enforces: ["deny", "context"],
    read: ({ prompt }) => [Dialect.promptOf(prompt && withoutContext(prompt))]
  },
  // Not `ask`: a headless run then exits 0 in the middle of its turn, and no payload says which kind of run it is.
  BeforeTool: { ...Dialect.toolHook("tool.requested", toolOf), enforces: ["deny", "rewrite"] },
  AfterTool: { ...Dialect.toolHook("tool.finished", finishedTool), enforces: ["context"] },
  Notification: {
    records: ["permission.requested", "notification"],
    read: ({ notification_type: kind, message }) => [
      { type: kind === "ToolPermission" ? "permission.requested" : "notification", text: message }
    ]
  },
  AfterAgent: {
    records: ["turn.ended", "message"],
    enforces: ["keep-working"],
    read: (hook) => Dialect.turnEnd(responseOf(hook), hook.stop_hook_active)
  },
  PreCompress: {
    records: ["compaction.started"],
    // `auto` fires before every model call, whether or not anything is compressed.
    read: ({ trigger }) => [{ type: trigger === "manual" ? "compaction.started" : "other" }]
  }
}

/**
 * Read, but not subscribed to, since each carries the whole conversation and `AfterModel` fires for every chunk.
 * They declare no records, because an installed hookline never sees them.
 */
export const modelHooks: Readonly<Record<string, HookDefinition<Payload>>> = {
  BeforeModel: { records: [] },
  BeforeToolSelection: { records: [] },
  AfterModel: { records: [], read: (hook) => [usage(hook)] }
}
