// What Cline's messages say, in its hooks and its history alike.
import { type Fields, fieldsOf, numberOf, type Observation, recordsOf, stringOf } from "@hookline/core/adapter"

const textIn = ({ content }: Fields, ...types: ReadonlyArray<unknown>): string | undefined =>
  stringOf(
    recordsOf(content)
      .flatMap((block) => (types.includes(block.type) && stringOf(block.text ?? block.thinking)) || [])
      .join("\n")
  )

/** A prompt, unless Cline or a hook wrote the message in the user's name. */
export const promptOf = (message: Fields): Observation | undefined => {
  const given = stringOf(message.content) ?? textIn(message, "text")
  const isTyped = message.role === "user" && fieldsOf(message.metadata).displayRole !== "system"
  if (!given || !isTyped || /^(\[SYSTEM\]|<hook_context)/.test(given)) return undefined
  const text = /<user_(?:input|command)\b[^>]{0,200}>(.*)<\/user_(?:input|command)>/s.exec(given)?.[1] ?? given
  return { type: "prompt.submitted", text, merge: { key: stringOf(message.id) } }
}

/** Cline's input includes the cached tokens, and its output leaves out reasoning. */
export const usageOf = (metrics: Fields, key: unknown, provider?: unknown): ReadonlyArray<Observation> => {
  const count = (name: string) => numberOf(metrics[name]) ?? 0
  const [cacheRead, cacheWrite] = [count("cacheReadTokens"), count("cacheWriteTokens")]
  const input = Math.max(0, count("inputTokens") - cacheRead - cacheWrite)
  const tokens = { input, output: count("outputTokens") + count("reasoningTokenCount"), cacheRead, cacheWrite }
  const terms = { key: stringOf(key), costUsd: numberOf(metrics.cost), provider: stringOf(provider) }
  return "inputTokens" in metrics ? [{ type: "usage.reported", usage: { scope: "response", ...tokens, ...terms } }] : []
}

/** The model's thoughts, text and tokens, without its calls. */
export const replyOf = (message: Fields): ReadonlyArray<Observation> => {
  const [merge, { id: model, provider }] = [{ key: stringOf(message.id) }, fieldsOf(message.modelInfo)]
  const [thought, text] = [textIn(message, "reasoning", "thinking"), textIn(message, "text")]
  return [
    ...(thought ? [{ type: "thought", text: thought, merge } as const] : []),
    ...(text ? [{ type: "message", text, merge } as const] : []),
    ...usageOf(fieldsOf(message.metrics), message.id, provider)
  ].map((observation) => ({ ...observation, model: stringOf(model) }))
}

const statuses = new Map<unknown, Observation["status"]>([
  ["completed", "ok"],
  ["aborted", "cancelled"],
  ["cancelled", "cancelled"]
])

/** The end of a run, which is a turn of the main agent or all of a subagent's work. */
export const endOfRun = (subagent: string | undefined, status: unknown, error?: unknown): Observation => ({
  type: subagent ? "subagent.ended" : "turn.ended",
  status: statuses.get(status) ?? "failed",
  error: status === "completed" ? undefined : stringOf(error)
})
