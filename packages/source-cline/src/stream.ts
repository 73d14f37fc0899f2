import { defineStreamFormat, type Format, PayloadError, type ReadOptions } from "@hookline/core"
import { type Fields, fieldsOf, type Observation, type RecordParser, stringOf } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import { endOfRun, usageOf } from "./messages.ts"
import { type Call, resultsOf, toolsOf } from "./tools.ts"

const nameless =
  "is Cline's output, which names no session, so it would be counted again from history. " +
  "Run `hookline backfill` instead, or give the session's id with --session"

const open = ({ session }: ReadOptions): RecordParser => {
  const calls = new Map<unknown, Call>()
  const fromEvent = (event: Fields, subagent: string | undefined): ReadonlyArray<Observation> => {
    const { type, contentType, toolCallId: id, toolName: name, input } = event
    const text = stringOf(event.text ?? event.reasoning)
    if (type === "usage") return usageOf(event, hashOf(event))
    if (type === "done") return [endOfRun(subagent, event.reason, text)]
    if (type === "content_start" && contentType === "tool") {
      const call = { id, name, input, cwd: undefined }
      calls.set(id, call)
      return toolsOf(call).map((tool) => ({ type: "tool.requested", tool }))
    }
    // The other lines are pieces of these, or mark the steps between them.
    if (type !== "content_end") return []
    if (contentType !== "tool") return text ? [{ type: contentType === "text" ? "message" : "thought", text }] : []
    const call = calls.get(id) ?? { id, name, input, cwd: undefined }
    return resultsOf(call, { ...event, isError: "error" in event }).map((tool) => ({ type: "tool.finished", tool }))
  }
  return {
    read: ({ event: given, ts }) => {
      if (!session) throw new PayloadError({ reason: nameless })
      const event = fieldsOf(given)
      const subagent = event.parentAgentId ? stringOf(event.agentId) : undefined
      return fromEvent(event, subagent).map((observation) => ({
        ...observation,
        session,
        subagent,
        time: stringOf(ts)
      }))
    }
  }
}

/** `cline --json`. It has no session, prompt, folder or model. */
export const jsonOutput: Format = defineStreamFormat({
  agent: "cline",
  recognises: ({ type, ts }) => /^(agent_event|hook_event|run_result)$/.test(String(type)) && typeof ts === "string",
  open
})
