import { defineStreamFormat, type Format } from "@hookline/core"
import { type Fields, fieldsOf, numberOf, type Observation, type RecordParser, stringOf } from "@hookline/core/adapter"
import { isRecord } from "effect/Predicate"
import { cwdOf, finished, toolOf } from "./tools.ts"
import { usageOf } from "./usage.ts"

const open = (): RecordParser => {
  let common: Partial<Observation> = {}
  /** What has been said of each step that is not over: its text comes in pieces, and its input may come only once. */
  const steps = new Map<unknown, { text: string; args?: unknown }>()
  let last: unknown

  const fromStep = (step: Fields): ReadonlyArray<Observation> => {
    const [{ step_index: index, step_type: type }, info] = [step, fieldsOf(step.tool_info)]
    const [before, isOver] = [steps.get(index), step.state !== "ACTIVE"]
    const known = {
      text: (before?.text ?? "") + (stringOf(step.text_delta) ?? ""),
      args: info.parameters ?? before?.args
    }
    last = index
    if (isOver) steps.delete(index)
    else steps.set(index, known)
    if (type === "agent_response" && isOver) {
      const text = stringOf(known.text.trim())
      return [...(text ? [{ type: "message", text } as const] : []), ...usageOf(index, fieldsOf(step.usage))]
    }
    const call = { name: step.tool_name ?? info.name, args: known.args }
    if (!stringOf(call.name)) return []
    const cwd = cwdOf(call, common.cwd)
    const tool = toolOf(index, call, cwd)
    const requests = before ? [] : [{ type: "tool.requested", cwd, tool } as const]
    if (!isOver) return requests
    const error = stringOf(fieldsOf(info.error).message) ?? (step.state === "ERROR" ? "It failed." : undefined)
    const seconds = numberOf(step.duration_seconds)
    // Its output is the command's own, and says nothing of the exit.
    const result = { ...finished(tool, error), output: stringOf(info.output), durationMs: seconds && seconds * 1000 }
    return [...requests, { type: "tool.finished", cwd, tool: result }]
  }

  const fromLine = (line: Fields): ReadonlyArray<Observation> => {
    if (line.event === "init") return [{ type: "session.started" }]
    if (line.event === "step_update") return fromStep(fieldsOf(line.step_update))
    if (line.event !== "result") return [{ type: "other" }]
    const { status, error } = fieldsOf(line.result)
    const bad = /cancel|interrupt/i.test(String(status)) ? "cancelled" : "failed"
    return [{ type: "turn.ended", status: status === "SUCCESS" ? "ok" : bad, error: stringOf(error) }]
  }

  return {
    read: (line) => {
      const body = fieldsOf(line[String(line.event)])
      const session = stringOf(line.conversation_id ?? body.conversation_id) ?? common.session
      common =
        line.event === "init"
          ? { session, cwd: stringOf(body.cwd), model: stringOf(body.model) }
          : { ...common, session }
      return fromLine(line).map((observation, index) => ({
        ...{ ...common, ...observation, raw: index === 0 ? line : undefined },
        identity: observation.type === "other" ? undefined : `${session}\n${last}\n${observation.type}`
      }))
    }
  }
}

/** `agy -p TEXT --output-format stream-json`. It has no prompt, no times and no exit codes. */
export const streamJson: Format = defineStreamFormat({
  agent: "antigravity",
  recognises: (line) => /^(init|step_update|result)$/.test(String(line.event)) && isRecord(line[String(line.event)]),
  open
})
