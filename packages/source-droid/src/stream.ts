import { defineStreamFormat, type Format, type ReadOptions } from "@hookline/core"
import { Dialect, type Fields, fieldsOf, numberOf, type Observation, stringOf } from "@hookline/core/adapter"
import { resultOf, toolOf } from "./tools.ts"

const tokensOf = Dialect.tokenReader({
  input: "input_tokens",
  output: "output_tokens",
  cacheRead: "cache_read_input_tokens",
  cacheWrite: "cache_creation_input_tokens"
})

const open = (options: ReadOptions) => {
  const { request, finish } = Dialect.openCalls()
  let [start, inTurn]: [Fields, boolean] = [{}, false]
  const observe = (line: Fields): ReadonlyArray<Observation> => {
    const { type, id, text } = line
    if (line.subtype === "init") [start, inTurn] = [line, false]
    if (type === "tool_call") return [request(toolOf(id, line.toolName, line.parameters, stringOf(start.cwd)))]
    if (type === "tool_result")
      return [finish(id, (tool) => resultOf(tool, line.value ?? fieldsOf(line.error).message, line.isError === true))]
    if (type === "reasoning") return Dialect.said("thought", text)
    if (type === "message" && line.role !== "user") return Dialect.said("message", text)
    const wasInTurn = inTurn
    if (type === "message" || type === "error" || type === "completion") inTurn = type === "message"
    // Within a turn, the user's words are a hook's reason to go on.
    if (type === "message") return [{ type: wasInTurn ? "notification" : "prompt.submitted", text: stringOf(text) }]
    if (type === "error" && wasInTurn) return [{ type: "turn.ended", status: "failed", error: stringOf(line.message) }]
    if (type !== "completion") return [{ type: "other" }]
    // Under the session's key only the largest report counts, which is safe if a resumed run reports the earlier ones too.
    const usage = { scope: "turn", key: stringOf(line.session_id), ...tokensOf(line.usage) } as const
    return [
      { type: "turn.ended", status: "ok", timing: { totalMs: numberOf(line.durationMs) } },
      { type: "usage.reported", usage }
    ]
  }
  const read = (line: Fields) =>
    observe(line).map((seen) => ({
      time: numberOf(line.timestamp),
      cwd: stringOf(start.cwd),
      model: stringOf(start.model),
      ...seen
    }))
  return Dialect.run({ read, sessionIn: (line) => line.session_id }, options)
}

/** `droid exec -o stream-json`. Some of its lines look like Cursor's. */
export const streamJson: Format = defineStreamFormat({
  agent: "droid",
  recognises: (line) =>
    (line.subtype === "init" && "reasoning_effort" in line && !("uuid" in line)) ||
    ("toolId" in line && "messageId" in line),
  runKey: "session_id",
  open
})
