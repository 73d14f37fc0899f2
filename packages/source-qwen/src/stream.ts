import { defineStreamFormat, type Format, type ReadOptions } from "@hookline/core"
import { Dialect, type Fields, fieldsOf, numberOf, type Observation, stringOf, textOf } from "@hookline/core/adapter"
import { resultOf, toolOf } from "./tools.ts"

const tokensOf = Dialect.tokenReader({
  input: "input_tokens",
  output: "output_tokens",
  cacheRead: "cache_read_input_tokens",
  isInclusive: true
})

/** The tokens are those of the whole session so far. */
const endOf = (line: Fields, model: string | undefined): ReadonlyArray<Observation> => {
  const [error, timing] = [stringOf(fieldsOf(line.error).message), { totalMs: numberOf(line.duration_ms) }]
  return [
    { type: "turn.ended", status: line.is_error ? "failed" : "ok", error, timing },
    { type: "usage.reported", model, usage: { scope: "session", ...tokensOf(line.usage) } }
  ]
}

/** A failure is printed as a reply, and the replies before and after a blocked stop are printed as one. */
const checked = (seen: Observation): Observation =>
  seen.type !== "message"
    ? seen
    : seen.text?.startsWith("[API Error: ")
      ? { type: "other" }
      : { ...seen, merge: { echo: true } }

const open = (options: ReadOptions) => {
  let start: Fields = {}
  const blocksOf = Dialect.blockReader({
    toolOf: ({ id, name, input }) => toolOf(id, name, input, stringOf(start.cwd)),
    resultOf: (tool, { content, is_error }) => resultOf(tool, textOf(content), is_error === true)
  })
  const read = (line: Fields): ReadonlyArray<Observation> => {
    if (line.subtype === "init") start = line
    if (line.type === "result") return endOf(line, stringOf(start.model))
    const common = { cwd: stringOf(start.cwd), subagent: stringOf(line.parent_tool_use_id) }
    return blocksOf(fieldsOf(line.message)).map((seen) => ({ ...common, ...checked(seen) }))
  }
  return Dialect.run({ read, sessionIn: (line) => line.session_id }, options)
}

/** `qwen -o stream-json`. Only its first line tells it from Claude Code's. */
export const streamJson: Format = defineStreamFormat({
  agent: "qwen",
  recognises: (line) => "qwen_code_version" in line,
  runKey: "session_id",
  open
})
