import { type Api, serverEvent } from "./server.ts"

const event = (type, fields = {}) => serverEvent({ type, ...fields }, type)

const block = (index, content_block, delta) => [
  event("content_block_start", { index, content_block }),
  event("content_block_delta", { index, delta }),
  event("content_block_stop", { index })
]

/** Anthropic's Messages API. */
export const anthropic: Api = {
  read: ({ tools, messages }) =>
    tools?.length > 0
      ? {
          prompt: JSON.stringify(messages.filter(({ role }) => role === "user")),
          replies: messages.filter(({ role }) => role === "assistant").length
        }
      : undefined,
  events: ({ id, text, calls, usage }, { model }) => {
    const blocks = [
      ...(text
        ? [
            [
              { type: "text", text: "" },
              { type: "text_delta", text }
            ]
          ]
        : []),
      ...calls.map((call) => [
        { type: "tool_use", id: call.id, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
      ])
    ]
    const counts = {
      input_tokens: usage.input,
      cache_read_input_tokens: usage.cacheRead,
      cache_creation_input_tokens: 0,
      output_tokens: 1
    }
    return [
      event("message_start", {
        message: { id, type: "message", role: "assistant", model, content: [], usage: counts }
      }),
      ...blocks.flatMap(([start, delta], index) => block(index, start, delta)),
      event("message_delta", {
        delta: { stop_reason: calls.length > 0 ? "tool_use" : "end_turn" },
        usage: { output_tokens: usage.output }
      }),
      event("message_stop")
    ]
  }
}
