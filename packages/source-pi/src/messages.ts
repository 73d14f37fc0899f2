// pi's messages have one shape in its events, its JSON output and its history.
import type { Tool } from "@hookline/core"
import { type Fields, fieldsOf, numberOf, type Observation, recordsOf, stringOf } from "@hookline/core/adapter"
import { finished, toolOf } from "./tools.ts"

/** `input` is without cached tokens, and `output` includes reasoning. */
export const usageOf = ({ usage, provider }: Fields, key: unknown): ReadonlyArray<Observation> => {
  const { input, output, cacheRead, cacheWrite, cacheWrite1h, cost } = fieldsOf(usage)
  if (numberOf(input) === undefined) return []
  const tokens = { input: numberOf(input), output: numberOf(output), cacheRead: numberOf(cacheRead) }
  const writes = { cacheWrite: numberOf(cacheWrite), cacheWriteHour: numberOf(cacheWrite1h) }
  const terms = { costUsd: numberOf(fieldsOf(cost).total), provider: stringOf(provider) }
  return [{ type: "usage.reported", usage: { scope: "response", key: stringOf(key), ...tokens, ...writes, ...terms } }]
}

const joined = (content: unknown, type: string): string | undefined =>
  stringOf(
    recordsOf(content)
      .flatMap((block) => (block.type === type && stringOf(block[type])) || [])
      .join("\n")
  )

export const promptOf = ({ content }: Fields): Observation => ({
  type: "prompt.submitted",
  text: stringOf(content) ?? joined(content, "text")
})

/** The model's thoughts, text and tokens. Its calls are left to the caller, since hooks report them on their own. */
export const replyOf = (message: Fields): ReadonlyArray<Observation> => {
  const [thought, text] = [joined(message.content, "thinking"), joined(message.content, "text")]
  return [
    ...(thought ? [{ type: "thought", text: thought } as const] : []),
    ...(text ? [{ type: "message", text } as const] : []),
    // A local server may give every response the same id.
    ...usageOf(message, `${message.timestamp} ${message.responseId}`)
  ].map((observation) => ({ ...observation, model: stringOf(message.model) }))
}

const statuses = new Map<unknown, Observation["status"]>([
  ["stop", "ok"],
  ["length", "ok"],
  ["error", "failed"],
  ["aborted", "cancelled"]
])

/** The end of a turn, if a reply is one that asks for no call. */
export const endingOf = ({ stopReason, errorMessage, content }: Fields): Observation | undefined => {
  const status = statuses.get(stopReason)
  const goesOn = status === "ok" && recordsOf(content).some(({ type }) => type === "toolCall")
  return status && !goesOn ? { type: "turn.ended", status, error: stringOf(errorMessage), synthetic: true } : undefined
}

/** The calls that a script made are known only from its result, and without their own output. */
const nestedIn = ({ nestedCalls }: Fields, cwd: string | undefined): ReadonlyArray<Observation> =>
  recordsOf(fieldsOf(nestedCalls).calls).map(({ id, name, arguments: input, status, error, durationMs }) => {
    const outcome = status === "ok" ? "ok" : status === "error" ? "failed" : "unknown"
    const tool = toolOf(id, name, input, cwd)
    return {
      type: "tool.finished",
      tool: { ...tool, outcome, error: stringOf(error), durationMs: numberOf(durationMs) }
    }
  })

/** Reads one session's messages in order. It gives undefined for a role that it does not know. */
export const makeMessageReader = (
  cwd: string | undefined
): ((message: Fields) => ReadonlyArray<Observation> | undefined) => {
  const calls = new Map<unknown, Tool>()
  const request = ({ id, name, arguments: input }: Fields): Observation => {
    const tool = toolOf(id, name, input, cwd)
    calls.set(id, tool)
    return { type: "tool.requested", tool }
  }
  return (message) => {
    const { role, toolCallId: id } = message
    if (role === "user") return [promptOf(message)]
    if (role === "assistant") {
      const requests = recordsOf(message.content).flatMap((block) => (block.type === "toolCall" ? request(block) : []))
      return [...replyOf(message), ...requests.map((each) => ({ ...each, model: stringOf(message.model) }))]
    }
    // The vendor's prompt, what extensions tell the model, and the user's own commands.
    if (role !== "toolResult") return /^(system|custom|hookMessage|bashExecution)$/.test(String(role)) ? [] : undefined
    const tool = finished(calls.get(id) ?? toolOf(id, message.toolName, undefined, cwd), message)
    calls.delete(id)
    return [{ type: "tool.finished", tool }, ...nestedIn(message, cwd), ...usageOf(message, id)]
  }
}

/** The id in the name of a session's file, by which a fork names its original. */
export const sessionIn = (path: unknown): string | undefined => /Z_([^\\/]+)\.jsonl$/.exec(stringOf(path) ?? "")?.[1]
