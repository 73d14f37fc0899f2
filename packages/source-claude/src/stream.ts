import { defineStreamFormat, type Format, type ReadOptions } from "@hookline/core"
import { type Observation, type RecordParser, textOf } from "@hookline/core/adapter"
import { makeLineReader } from "./lines.ts"
import { decodeOutput, type Output } from "./output.ts"
import { modelReports, replyReports, tokensOf } from "./usage.ts"

/** `usage` is this turn without its subagents. `modelUsage` and the cost include them, but are running totals. */
const usageOf = (result: Output): ReadonlyArray<Observation> => {
  const { uuid: key, usage, total_cost_usd: costUsd } = result
  const orElse = (reports: ReadonlyArray<Observation>, fallback: Observation["usage"]): ReadonlyArray<Observation> =>
    reports.length > 0 || !fallback ? reports : [{ type: "usage.reported", usage: fallback }]
  return [
    ...orElse(
      modelReports(result.model_usage_since_last_result, "turn", key),
      usage && { scope: "turn", key, ...tokensOf(usage) }
    ),
    ...orElse(modelReports(result.modelUsage, "session"), costUsd ? { scope: "session", costUsd } : undefined)
  ]
}

/** An API failure has the subtype `success`. */
const turnEnd = (result: Output): Observation => {
  const failed = result.is_error === true || result.subtype?.startsWith("error") === true
  return {
    type: "turn.ended",
    status: result.terminal_reason?.startsWith("aborted") ? "cancelled" : failed ? "failed" : "ok",
    error: failed ? result.errors?.join("\n") || result.result || result.subtype : undefined,
    timing: { totalMs: result.duration_ms, apiMs: result.duration_api_ms }
  }
}

const open = (options: ReadOptions): RecordParser => {
  const readLine = makeLineReader()
  let common: Partial<Observation> = { session: options.session }
  /** The first line of the turn that has no result yet. */
  let unfinished: string | undefined
  /** The reply that is arriving in deltas, and its text that no whole line has repeated yet. */
  let partial: { id?: string | undefined; text: string } = { text: "" }

  const delta = ({ event }: Output): ReadonlyArray<Observation> => {
    partial = { id: event?.message?.id ?? partial.id, text: partial.text + (event?.delta?.text ?? "") }
    // The whole lines hold only a placeholder for the output count.
    const reports = partial.id ? replyReports({ id: partial.id, usage: event?.usage }, common.session) : []
    return reports.map(({ merge: _, ...report }) => report)
  }

  const observe = (output: Output): ReadonlyArray<Observation> => {
    const { type, subtype, uuid, message } = output
    if (type === "stream_event") return delta(output)
    if (type === "result") {
      const ended = { ...turnEnd(output), merge: { key: unfinished, revision: 1 } }
      unfinished = undefined
      return [ended, ...usageOf(output)]
    }
    if (type !== "user" && type !== "assistant")
      return [{ type: subtype === "compact_boundary" ? "compaction.started" : "other" }]
    if (type === "assistant") partial.text = ""
    const answer = output.local_command_source && textOf(message?.content)
    // A compaction prints the line again, with a new `message.id`.
    if (type === "assistant" && answer) return [{ type: "message", text: answer, merge: { key: uuid } }]
    const metaOf = (call: string | undefined) => output.tool_result_meta?.find(({ id }) => id === call)
    const observations = readLine({
      ...{ type, uuid, message, cwd: common.cwd, turn: undefined, session: common.session },
      inSubagent: output.parent_tool_use_id !== undefined,
      isInjected: output.isSynthetic === true,
      permission: (call) => metaOf(call)?.permission_decision?.decision,
      callEnded: (call) => metaOf(call)?.call_ended
    })
    return observations.length > 0 ? observations : [{ type: "other" }]
  }

  return {
    read: (record) => {
      const output = decodeOutput(record)
      const isInit = output.subtype === "init"
      common = {
        ...common,
        session: output.session_id ?? common.session,
        ...(isInit && { cwd: output.cwd, model: output.model })
      }
      if (isInit || output.type === "assistant") unfinished ??= output.uuid ?? common.session
      const own = {
        subagent: output.agent_id ?? output.parent_tool_use_id,
        time: output.timestamp ?? output.written_at
      }
      return observe(output).map((observation) => ({ ...common, ...own, ...observation }))
    },
    finish: () => {
      if (unfinished === undefined) return []
      const cutOff = { ...common, synthetic: true }
      const error = "The output ended without a result."
      const text: ReadonlyArray<Observation> = partial.text
        ? [{ ...cutOff, type: "message", text: partial.text, identity: `text ${unfinished}` }]
        : []
      return [
        ...text,
        {
          ...cutOff,
          type: "turn.ended",
          status: "failed",
          error,
          identity: `end ${unfinished}`,
          merge: { key: unfinished, revision: 0 }
        }
      ]
    }
  }
}

/** `claude -p --output-format stream-json --verbose`, with or without partial messages. */
export const streamJson: Format = defineStreamFormat({
  agent: "claude",
  recognises: (record) =>
    typeof record.type === "string" &&
    "session_id" in record &&
    ["uuid", "parent_tool_use_id", "claude_code_version", "total_cost_usd"].some((key) => key in record),
  open
})
