import { defineStreamFormat, type Format, type ReadOptions } from "@hookline/core"
import { Dialect, type Fields, fieldsOf, numberOf, type Observation, stringOf } from "@hookline/core/adapter"
import { endOf, hasEnded, statusOf, toolOf } from "./tools.ts"

const endingOf = ({ stopReason, requestId, modelUsage }: Fields): ReadonlyArray<Observation> => [
  { type: "turn.ended", status: statusOf(stopReason), turn: stringOf(requestId) },
  ...Object.entries(fieldsOf(modelUsage)).map(([model, own]): Observation => {
    const names = ["inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens", "costUSD"]
    const [input, output, cacheRead, cacheWrite, costUsd] = names.map((name) => numberOf(fieldsOf(own)[name]))
    return { type: "usage.reported", model, usage: { scope: "turn", input, output, cacheRead, cacheWrite, costUsd } }
  })
]

const open = (options: ReadOptions) => {
  const { request, finish } = Dialect.openCalls()
  const speech = { thought: "", text: "" }
  const stepOf = (line: Fields): ReadonlyArray<Observation> => {
    if (line.type === "tool_call") return [request(toolOf(line.toolCallId, line.toolName, line.rawInput, undefined))]
    return line.type === "tool_call_update" && hasEnded(line) ? [finish(line.toolCallId, () => endOf(line))] : []
  }
  const read = (line: Fields): ReadonlyArray<Observation> => {
    if (line.type === "text" || line.type === "thought") speech[line.type] += stringOf(line.data) ?? ""
    if (!/^(usage|tool_call|tool_call_update|end|error)$/.test(String(line.type))) return []
    const said = [...Dialect.said("thought", speech.thought), ...Dialect.said("message", speech.text)]
    Object.assign(speech, { thought: "", text: "" })
    // A subagent's work is mixed in with no mark, and the other routes have it in a session of its own.
    const work = [...said, ...stepOf(line)].map((seen) => ({ ...seen, merge: { echo: true } }))
    if (line.type === "error") return [...work, { type: "turn.ended", status: "failed", error: stringOf(line.message) }]
    return line.type === "end" ? [...work, ...endingOf(line)] : work
  }
  return Dialect.runNamedLast({ read, sessionIn: (line) => line.sessionId, rawOf: Dialect.withoutBytes }, options)
}

/** `grok --output-format streaming-json`. */
export const streamJson: Format = defineStreamFormat({
  agent: "grok",
  recognises: (line) => line.type === "available_commands" || (line.type === "end" && "stopReason" in line),
  open
})
