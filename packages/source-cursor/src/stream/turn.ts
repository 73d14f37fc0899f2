import type { Tool, Usage } from "@hookline/core"
import { Field, type Observation, textOf, type VendorRecord } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { fingerprintOf, readCall } from "./calls.ts"
import { makeSegment } from "./segments.ts"

const Line = Schema.Struct({
  type: Field.text,
  subtype: Field.text,
  timestamp_ms: Field.number,
  model_call_id: Field.text,
  message: Field.unknown,
  text: Field.text,
  call_id: Field.text,
  tool_call: Field.unknown,
  is_error: Field.flag,
  result: Field.text,
  duration_ms: Field.number,
  duration_api_ms: Field.number,
  usage: Field.struct({
    inputTokens: Field.number,
    outputTokens: Field.number,
    cacheReadTokens: Field.number,
    cacheWriteTokens: Field.number
  })
})
type Line = typeof Line.Type

const decodeLine = Schema.decodeUnknownSync(Line)

/** Reads the lines of one run, which is one turn. Every observation carries its own `raw`. */
export interface Turn {
  readonly read: (record: VendorRecord) => ReadonlyArray<Observation>
  /** What is left when the lines stop. */
  readonly finish: () => ReadonlyArray<Observation>
}

const resultOf = (line: Line, raw: VendorRecord): ReadonlyArray<Observation> => {
  const { inputTokens: input, outputTokens: output, ...cached } = line.usage ?? {}
  const usage: Usage = {
    scope: "turn",
    input,
    output,
    cacheRead: cached.cacheReadTokens,
    cacheWrite: cached.cacheWriteTokens
  }
  const timing = { totalMs: line.duration_ms, apiMs: line.duration_api_ms }
  const ended: Observation = line.is_error
    ? { type: "turn.ended", status: "failed", error: line.result, timing, raw }
    : { type: "turn.ended", status: "ok", timing, raw }
  return line.usage ? [ended, { type: "usage.reported", usage }] : [ended]
}

export const makeTurn = (cwd: string | undefined): Turn => {
  const segment = makeSegment()
  const started = new Map<string | undefined, Tool>()
  let thought: Observation | undefined
  let lastText: Partial<Observation> = {}
  let [hasSpoken, hasEnded] = [false, false]

  const takeThought = (): ReadonlyArray<Observation> => {
    const taken = thought ? [thought] : []
    thought = undefined
    return taken
  }

  const takeText = (fallback = ""): ReadonlyArray<Observation> => {
    const text = segment.take() || (hasSpoken ? "" : fallback)
    hasSpoken ||= text !== ""
    return [...takeThought(), ...(text.trim() ? [{ type: "message" as const, text, ...lastText }] : [])]
  }

  /** A failed call's last line may have no arguments, and either line may be missing. */
  const call = (line: Line, own: Partial<Observation>): ReadonlyArray<Observation> => {
    const known = started.get(line.call_id)
    const { tool: named, hasArguments, result } = readCall(line.call_id, line.tool_call, cwd)
    const tool = hasArguments ? named : (known ?? named)
    started.set(line.call_id, tool)
    const shared = { ...own, merge: { fingerprint: fingerprintOf(tool) } }
    const observation: Observation =
      line.subtype === "completed"
        ? { type: "tool.finished", tool: { ...tool, ...result }, ...shared }
        : { type: "tool.requested", tool, ...shared }
    return known ? [observation] : [...takeText(), observation]
  }

  return {
    read: (raw) => {
      const line = decodeLine(raw)
      const own = { time: line.timestamp_ms, raw }
      switch (line.type) {
        case "user":
          return [{ type: "prompt.submitted", text: textOf(line.message), raw }]
        case "thinking":
          if (line.subtype !== "delta") return takeThought()
          thought = { type: "thought", ...own, text: (thought?.text ?? "") + (line.text ?? "") }
          return []
        case "assistant":
          segment.add({
            text: textOf(line.message) ?? "",
            isDelta: line.timestamp_ms !== undefined && !line.model_call_id
          })
          lastText = own
          return takeThought()
        case "tool_call":
          return call(line, own)
        case "result":
          hasEnded = true
          return [...takeText(line.is_error ? "" : line.result), ...resultOf(line, raw)]
        default:
          if (line.type === "retry" || line.type === "interaction_query") segment.restart()
          return [{ type: "other", ...own }]
      }
    },
    // A failed run usually has no result line: its cause goes to stderr.
    finish: () =>
      hasEnded
        ? []
        : [
            ...takeText(),
            { type: "turn.ended", status: "failed", error: "The output ended without a result.", synthetic: true }
          ]
  }
}
