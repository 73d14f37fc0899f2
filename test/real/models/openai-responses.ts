import { type Api, serverEvent } from "./server.ts"

const event = (type, fields) => serverEvent({ type, ...fields }, type)

/** A call whose input is text goes to a custom tool. */
const callItem = ({ id, name, input }) =>
  typeof input === "string"
    ? { type: "custom_tool_call", call_id: id, name, input }
    : { type: "function_call", call_id: id, name, arguments: JSON.stringify(input) }

const isFromModel = (item) => item?.role === "assistant" || /^(function|custom_tool)_call$/.test(item?.type)

/** OpenAI's Responses API. */
export const openaiResponses: Api = {
  // On its own screen Codex asks for a title, in a set format and with one tool.
  read: ({ tools, input, text }) =>
    tools?.length > 0 && !text?.format
      ? {
          prompt: JSON.stringify(input.filter(({ role }) => role === "user")),
          // One reply is a run of items.
          replies: input.filter((item, index) => isFromModel(item) && !isFromModel(input[index - 1])).length
        }
      : undefined,
  events: ({ id, text, calls, usage }) => {
    const message = { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text }] }
    const input_tokens = usage.input + usage.cacheRead
    const counts = {
      input_tokens,
      input_tokens_details: { cached_tokens: usage.cacheRead },
      output_tokens: usage.output,
      total_tokens: input_tokens + usage.output
    }
    return [
      event("response.created", { response: { id } }),
      ...[...(text ? [message] : []), ...calls.map(callItem)].map((item) =>
        event("response.output_item.done", { item })
      ),
      event("response.completed", { response: { id, usage: counts } })
    ]
  }
}
