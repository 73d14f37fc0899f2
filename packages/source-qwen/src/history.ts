import { basename, join } from "node:path"
import { defineJsonlHistory, type History, Host, type Tool, type ToolResult } from "@hookline/core"
import {
  Dialect,
  type Fields,
  fieldsOf,
  type NoteUnknown,
  numberOf,
  type Observation,
  recordsOf,
  stringOf,
  textOf
} from "@hookline/core/adapter"
import { expandHome } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { configFolder } from "./installer.ts"
import { resultOf, toolOf } from "./tools.ts"

const partsOf = ({ message }: Fields): ReadonlyArray<Fields> => recordsOf(fieldsOf(message).parts)

/** A hook's context is one more part of the prompt. `displayText` then has the user's own words. */
const userOf = (line: Fields): ReadonlyArray<Observation> => {
  const text = stringOf(fieldsOf(line.systemPayload).displayText) ?? Dialect.textIn(partsOf(line))
  if (line.agentId)
    return [line.parentUuid ? { type: "other", text } : { type: "subagent.started", text: stringOf(line.agentName) }]
  const isTyped = line.provenance ? line.provenance === "real_user" : !line.subtype
  return [isTyped ? Dialect.promptOf(text) : { type: "notification", text }]
}

const endOf = (tool: Tool, { error, output }: Fields, call: Fields): ToolResult => {
  const result = {
    ...resultOf(tool, textOf(error ?? output), error !== undefined),
    durationMs: numberOf(call.durationMs)
  }
  const isRefused = call.status === "cancelled" && call.executionStatus === "not_started"
  if (isRefused || call.errorType === "execution_denied") return { ...result, outcome: "denied" }
  return call.status === "cancelled" ? { ...result, outcome: "cancelled" } : result
}

/** Replies have their tokens too, but only these notes take in subagents and side jobs. */
const telemetryOf = (line: Fields): ReadonlyArray<Observation> => {
  const event = fieldsOf(fieldsOf(line.systemPayload).uiEvent)
  if (event["event.name"] === "qwen-code.api_error") return [{ type: "other", error: stringOf(event.error_message) }]
  if (event["event.name"] !== "qwen-code.api_response") return []
  const count = (name: string) => numberOf(event[`${name}_token_count`]) ?? 0
  const [input, cacheRead] = [count("input") - count("cached_content"), count("cached_content")]
  // Providers differ on whether thoughts are part of the output, which the total tells.
  const output = Math.max(count("output"), count("total") - count("input"))
  const usage = { scope: "response", input, cacheRead, output } as const
  return [{ type: "usage.reported", model: stringOf(event.model), subagent: stringOf(event.subagent_id), usage }]
}

const open = (_path: string, noteUnknown: NoteUnknown) => {
  const { request, finish } = Dialect.openCalls()
  const assistantOf = (line: Fields) =>
    partsOf(line).flatMap(({ functionCall, thought, text }) => {
      const { id, name, args } = fieldsOf(functionCall)
      return name
        ? request(toolOf(id, name, args, stringOf(line.cwd)))
        : Dialect.said(thought ? "thought" : "message", text)
    })
  const resultsOf = (line: Fields) =>
    recordsOf(partsOf(line).map(({ functionResponse }) => functionResponse)).map(({ id, response }) =>
      finish(id, (tool) => endOf(tool, fieldsOf(response), fieldsOf(line.toolCallResult)))
    )
  return Dialect.transcript(noteUnknown, {
    kindOf: ({ type, subtype }) => (type === "system" ? `system/${subtype}` : type),
    kinds: {
      user: userOf,
      assistant: assistantOf,
      tool_result: resultsOf,
      "system/ui_telemetry": telemetryOf,
      "system/chat_compression": () => [{ type: "compaction.started" }],
      "system/custom_title": ({ systemPayload }) => [
        { type: "other", title: stringOf(fieldsOf(systemPayload).customTitle) }
      ]
    },
    leftOut: /^system\/(\w+_(snapshot|command|checkpoint)|(goal|session)_\w+|rewind|turn_result|user_text_elements)$/,
    originalOf: ({ uuid }) => uuid,
    common: (line) => ({
      session: line.sessionId,
      parentSession: fieldsOf(line.forkedFrom).sessionId,
      subagent: line.agentId,
      time: line.timestamp,
      cwd: line.cwd,
      model: line.model,
      branch: line.gitBranch
    })
  })
}

/** A variable or a setting moves new chats. A relative folder lies in each project, and cannot be found from here. */
const roots = Effect.gen(function* () {
  const host = yield* Host
  const { advanced } = fieldsOf(yield* host.readJson(host.path.join(configFolder(host), "settings.json")))
  const moved = [host.env.QWEN_RUNTIME_DIR, fieldsOf(advanced).runtimeOutputDir].flatMap((one) => stringOf(one) ?? [])
  const others = moved.map((folder) => expandHome(folder, host)).filter((folder) => host.path.isAbsolute(folder))
  return [...new Set([configFolder(host), ...others].map((folder) => host.path.join(folder, "projects")))]
})

/** Qwen Code's chats, those of subagents included. */
export const history: History = defineJsonlHistory({
  agent: "qwen",
  roots,
  isHistoryFile: (path) => /(^|[\\/])([\da-f-]{32,36}|agent-[^\\/]+)\.jsonl$/i.test(path),
  companions: (path) => [join(path, "../../subagents", basename(path, ".jsonl"))],
  // Claude Code's lines have the same keys, but no `parts`.
  recognises: (line) => typeof line.sessionId === "string" && ("provenance" in line || partsOf(line).length > 0),
  open
})
