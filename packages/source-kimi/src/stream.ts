import { defineStreamFormat, type Format, type ReadOptions } from "@hookline/core"
import { Dialect, type Fields, fieldsOf, type Observation, recordsOf } from "@hookline/core/adapter"
import { resultOf, toolOf } from "./tools.ts"

const open = (options: ReadOptions) => {
  const { request, finish } = Dialect.openCalls()
  const read = ({ role, type, content, tool_calls, tool_call_id }: Fields): ReadonlyArray<Observation> => {
    if (role === "tool") return [finish(tool_call_id, (tool) => resultOf(tool, content, undefined))]
    // Only a run that went well gets so far.
    if (type === "session.resume_hint") return [{ type: "turn.ended", status: "ok" }]
    const text = Dialect.textIn(content)
    // What a hook printed is shown as a reply.
    if (role !== "assistant" || text?.startsWith("UserPromptSubmit hook")) return []
    const calls = recordsOf(tool_calls).map(({ id, function: call }) =>
      request(toolOf(id, fieldsOf(call).name, fieldsOf(call).arguments, undefined))
    )
    return [...Dialect.said("message", text), ...calls]
  }
  return Dialect.runNamedLast({ read, sessionIn: (line) => line.session_id }, options)
}

/** `kimi -p --output-format stream-json`, which has no tokens. */
export const streamJson: Format = defineStreamFormat({
  agent: "kimi",
  recognises: ({ role, type }) => role === "meta" && typeof type === "string",
  open
})
