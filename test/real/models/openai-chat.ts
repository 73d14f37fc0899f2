import { type Api, serverEvent } from "./server.ts"

/** OpenAI's Chat Completions API. */
export const openaiChat: Api = {
  read: ({ tools, messages }) =>
    tools?.length > 0
      ? {
          prompt: JSON.stringify(messages.filter(({ role }) => role === "user")),
          replies: messages.filter(({ role }) => role === "assistant").length
        }
      : undefined,
  events: ({ id, text, calls, usage }, { model }) => {
    const chunk = (fields) => serverEvent({ id, object: "chat.completion.chunk", created: 1, model, ...fields })
    const delta = (delta, finish_reason = null) => chunk({ choices: [{ index: 0, delta, finish_reason }] })
    const toolCall = ({ id, name, input }, index) => ({
      index,
      id,
      type: "function",
      function: { name, arguments: JSON.stringify(input) }
    })
    const prompt_tokens = usage.input + usage.cacheRead
    return [
      delta({ role: "assistant", content: text ?? "" }),
      ...calls.map((call, index) => delta({ tool_calls: [toolCall(call, index)] })),
      delta({}, calls.length > 0 ? "tool_calls" : "stop"),
      chunk({
        choices: [],
        usage: {
          prompt_tokens,
          completion_tokens: usage.output,
          total_tokens: prompt_tokens + usage.output,
          prompt_tokens_details: { cached_tokens: usage.cacheRead },
          // Part of the output, which some agents count apart.
          completion_tokens_details: { reasoning_tokens: 5 }
        }
      }),
      "data: [DONE]\n\n"
    ]
  }
}
