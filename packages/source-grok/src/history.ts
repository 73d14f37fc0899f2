import { defineJsonlHistory, type History, Host } from "@hookline/core"
import { Dialect, type Fields, fieldsAt, type NoteUnknown, type Observation, stringOf } from "@hookline/core/adapter"
import * as Effect from "effect/Effect"
import { configFolder } from "./installer.ts"
import { endOf, hasEnded, statusOf, toolOf } from "./tools.ts"

const updateOf = (line: Fields, ...keys: ReadonlyArray<string>): Fields => fieldsAt(line, "params", "update", ...keys)

const cached = { cacheRead: "cachedReadTokens", cacheWrite: "cacheCreationTokens", isInclusive: true }
const tokensOf = Dialect.tokenReader({ input: "inputTokens", output: "outputTokens", ...cached })
const ticksPerDollar = 1e10

const endingOf = (line: Fields, title: string | undefined): ReadonlyArray<Observation> => {
  const [{ stop_reason, agent_result }, isPartial] = [updateOf(line), updateOf(line, "usage").costIsPartial]
  const reports = Object.entries(updateOf(line, "usage", "modelUsage")).map(([model, own]): Observation => {
    const costUsd = (!isPartial && Number(fieldsAt(own).costUsdTicks) / ticksPerDollar) || undefined
    return { type: "usage.reported", model, usage: { scope: "turn", ...tokensOf(own), costUsd } }
  })
  const status = statusOf(stop_reason)
  const error = status === "failed" ? stringOf(agent_result ?? stop_reason) : undefined
  return [{ type: "turn.ended", status, error, title }, ...reports]
}

const leftOut =
  /^(hook_\w+|subagent_\w+|auto_compact_\w+|retry_state|background_tasks|plan|(available_commands|current_mode)_update)$/

const open = (path: string, noteUnknown: NoteUnknown) =>
  Effect.gen(function* () {
    const host = yield* Host
    const summary = fieldsAt(yield* host.readJson(host.path.join(path, "..", "summary.json")))
    const [cwd, isChild] = [stringOf(fieldsAt(summary, "info").cwd), /^subagent/.test(String(summary.session_kind))]
    const { request, finish } = Dialect.openCalls()
    let model: unknown
    const chunk = (type: Observation["type"], line: Fields) => [
      { type, text: stringOf(updateOf(line, "content").text) }
    ]
    return Dialect.transcript(noteUnknown, {
      kindOf: (line) => updateOf(line).sessionUpdate,
      kinds: {
        user_message_chunk: (line) => chunk("prompt.submitted", line),
        agent_message_chunk: (line) => chunk("message", line),
        agent_thought_chunk: (line) => chunk("thought", line),
        tool_call: (line) => {
          const { toolCallId, title, rawInput } = updateOf(line)
          return [request(toolOf(toolCallId, updateOf(line, "_meta", "x.ai/tool").name ?? title, rawInput, cwd))]
        },
        tool_call_update: (line) =>
          hasEnded(updateOf(line)) ? [finish(updateOf(line).toolCallId, () => endOf(updateOf(line)))] : [],
        // A parent's tokens include its subagents'.
        turn_completed: (line) =>
          isChild ? [{ type: "subagent.ended" }] : endingOf(line, stringOf(summary.generated_title)),
        subagent_spawned: (line) => {
          const { child_session_id: child, parent_session_id: parent, subagent_type: kind } = updateOf(line)
          const [session, parentSession, text] = [child, parent, kind].map(stringOf)
          return [{ type: "subagent.started", session, subagent: session, parentSession, text }]
        },
        auto_compact_started: () => [{ type: "compaction.started" }]
      },
      leftOut,
      isChunked: true,
      originalOf: (line) => fieldsAt(line, "params", "_meta").eventId,
      rawOf: Dialect.withoutBytes,
      common: (line) => {
        const [session, time] = [fieldsAt(line, "params").sessionId, fieldsAt(line, "params", "_meta").agentTimestampMs]
        model = updateOf(line, "_meta").modelId ?? model
        return { session, parentSession: summary.parent_session_id, subagent: isChild && session, cwd, model, time }
      }
    })
  })

/** Grok Build's sessions, which it keeps as ACP updates. */
export const history: History = defineJsonlHistory({
  agent: "grok",
  roots: Effect.map(Host, (host) => [host.path.join(configFolder(host), "sessions")]),
  isHistoryFile: (path) => /(^|[\\/])updates\.jsonl$/.test(path),
  recognises: (line) => "timestamp" in line && "sessionUpdate" in updateOf(line),
  open
})
