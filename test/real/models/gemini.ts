import { type Api, serverEvent } from "./server.ts"

/** Google's Gemini API. */
export const geminiApi: Api = {
  read: ({ tools, contents }) =>
    tools?.[0]?.functionDeclarations?.length > 0
      ? {
          prompt: JSON.stringify(contents.filter(({ role }) => role === "user")),
          replies: contents.filter(({ role }) => role === "model").length
        }
      : undefined,
  events: ({ id, text, calls: scripted, usage }, { tools }) => {
    // A subagent must give its last words to a tool.
    const isLast =
      scripted.length === 0 && tools?.[0]?.functionDeclarations?.some(({ name }) => name === "complete_task")
    const calls = isLast ? [{ name: "complete_task", input: { result: { response: text } } }] : scripted
    const parts = [
      ...(text ? [{ text }] : []),
      ...calls.map(({ name, input }) => ({ functionCall: { name, args: input } }))
    ]
    const promptTokenCount = usage.input + usage.cacheRead
    return [
      serverEvent({
        responseId: id,
        candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
        usageMetadata: {
          promptTokenCount,
          cachedContentTokenCount: usage.cacheRead,
          candidatesTokenCount: usage.output,
          totalTokenCount: promptTokenCount + usage.output
        }
      })
    ]
  }
}
