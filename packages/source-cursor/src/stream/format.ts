import { defineStreamFormat, type Format, type ReadOptions } from "@hookline/core"
import { nativePath, type Observation, type RecordParser, type VendorRecord } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import { hasProperty, isNumber, isString } from "effect/Predicate"
import { makeTurn } from "./turn.ts"

const isInit = ({ type, subtype }: VendorRecord): boolean => type === "system" && subtype === "init"

/**
 * Lines have no ids, and two runs in one chat can begin with the same bytes. So a run is known by its first line with
 * a time or a request id, and what comes before that line waits for it.
 */
const openRun = (first: VendorRecord, options: ReadOptions): Required<RecordParser> => {
  const cwd = isString(first.cwd) ? nativePath(first.cwd) : undefined
  const session = isString(first.session_id) ? first.session_id : options.session
  const common = { session, cwd, model: isString(first.model) && first.model !== "Auto" ? first.model : undefined }
  const turn = makeTurn(cwd)
  let run: string | undefined
  let waiting: Array<Observation> = []
  let count = 0

  const identify = (observation: Observation): Observation => {
    const { type, synthetic, text, merge } = observation
    const key = `${run} ${type === "turn.ended" ? type : count++}`
    // A run that was cut off may be read again whole. Its longer text and its real end then take over.
    const revision = type === "turn.ended" ? Number(!synthetic) : text?.length
    return { ...common, ...observation, identity: `${key} ${revision}`, merge: { ...merge, key, revision } }
  }

  const release = (anchor: unknown, time?: unknown): ReadonlyArray<Observation> => {
    run ??= hashOf(session, anchor)
    const dated = waiting.map((one) =>
      one.time === undefined && isNumber(time) && count === 0 ? { ...one, time, timeInferred: true } : one
    )
    waiting = []
    return dated.map(identify)
  }

  return {
    read: (record) => {
      waiting.push(...turn.read(record))
      return (run ?? record.timestamp_ms ?? record.request_id) === undefined ? [] : release(record, record.timestamp_ms)
    },
    finish: () => {
      waiting.push(...turn.finish())
      return release(waiting)
    }
  }
}

const open = (options: ReadOptions): RecordParser => {
  let run: Required<RecordParser> | undefined
  return {
    read: (record) => {
      const before = isInit(record) ? (run?.finish() ?? []) : []
      if (!run || isInit(record)) run = openRun(record, options)
      return [...before, ...run.read(record)]
    },
    finish: () => run?.finish() ?? []
  }
}

/** `cursor-agent --print --output-format stream-json`, with or without partial output. */
export const streamJson: Format = defineStreamFormat({
  agent: "cursor",
  recognises: (record) =>
    isString(record.type) &&
    !("uuid" in record || "total_cost_usd" in record || "toolCallId" in record) &&
    (["tool_call", "thinking"].includes(record.type) ||
      ["timestamp_ms", "model_call_id", "duration_api_ms"].some((key) => key in record) ||
      (record.type === "result" && hasProperty(record.usage, "inputTokens")) ||
      (isInit(record) && ["login", "env", "flag"].includes(String(record.apiKeySource)))),
  open
})
