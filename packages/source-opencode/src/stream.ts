// Each line of `opencode run --format json` holds one finished part, as the bus and the database do.
import { win32 } from "node:path"
import { defineStreamFormat, type Format, PayloadError } from "@hookline/core"
import { Field, fieldsOf, type Observation, type RecordParser, type VendorRecord } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import { isRecord, isString } from "effect/Predicate"
import * as Schema from "effect/Schema"
import { type Edition, editionOfStep } from "./editions.ts"
import { endOfTurn, endsTurn } from "./hooks.ts"
import { Failure, Part } from "./payload.ts"
import { fromPart } from "./rows.ts"

const decodeLine = Schema.decodeUnknownSync(
  Schema.Struct({
    sessionID: Field.text,
    timestamp: Field.number,
    part: Field.maybe(Part),
    error: Field.maybe(Failure)
  })
)

const isLine = ({ type, sessionID, timestamp, part, error }: VendorRecord): boolean =>
  isString(type) && isString(sessionID) && typeof timestamp === "number" && (isRecord(part) || isRecord(error))

/** OpenCode 2 gives a call's id as the part's, and nests its metadata. */
const inFirstShape = (record: VendorRecord): VendorRecord => {
  const { partID, ...part } = fieldsOf(record.part)
  if (!isString(partID)) return record
  const state = fieldsOf(part.state)
  const metadata = fieldsOf(state.metadata).metadata ?? state.metadata
  return { ...record, part: { ...part, id: partID, callID: part.id, state: { ...state, metadata } } }
}

/** The output names no folder, so a patch's own account of its files is better than the paths in its text. */
const placed = (observation: Observation, { state }: Part): Observation => {
  const { tool, cwd } = observation
  const files = state?.metadata?.files?.flatMap(({ filePath, movePath }) => [filePath ?? [], movePath ?? []].flat())
  return {
    ...observation,
    cwd: cwd && win32.isAbsolute(cwd) ? cwd : undefined,
    tool: tool?.kind === "edit" && files?.length ? { ...tool, paths: files } : tool
  }
}

const read = (record: VendorRecord): ReadonlyArray<Observation> => {
  const { sessionID: session, timestamp, part = {}, error } = decodeLine(inFirstShape(record))
  const isEnd = record.type === "error" || (part.type === "step-finish" && endsTurn(part.reason))
  const observations = [
    ...fromPart(part, undefined).map((observation) => placed(observation, part)),
    ...(isEnd
      ? [{ ...endOfTurn({ error: record.type === "error" ? (error ?? {}) : undefined }), synthetic: true }]
      : [])
  ]
  return (observations.length > 0 ? observations : [{ type: "other" } as const]).map(
    (observation: Observation, index) => ({
      ...observation,
      session,
      time: observation.time ?? timestamp,
      identity: `${session}\n${part.id ?? hashOf(record)}\n${observation.type}`,
      raw: index === 0 ? record : undefined
    })
  )
}

const hasEnded = ({ type }: VendorRecord): boolean => type === "step_finish" || type === "error"

/**
 * For output whose agent nobody has named. The editions' lines are alike until the first step ends, so those are held
 * back. Another edition's are refused, since its session would be counted again under its own name.
 */
const readIfOwn = (edition: Edition): RecordParser => {
  const held: Array<VendorRecord> = []
  let writer: Edition | undefined
  const refusal = (text?: string) =>
    new PayloadError({ reason: `is ${writer?.name}'s output; name its agent with --source ${writer?.id}`, text })
  return {
    read: (record) => {
      writer ??= hasEnded(record) ? editionOfStep(fieldsOf(record.part), edition) : undefined
      if (writer && writer !== edition) throw refusal()
      held.push(record)
      return writer ? held.splice(0).flatMap(read) : []
    },
    finish: () => {
      if (!writer || held.length === 0) return held.flatMap(read)
      throw refusal(held.map((record) => JSON.stringify(record)).join("\n"))
    }
  }
}

/** `run --format json`. It has no prompt, no model and none of a subagent's work. */
export const jsonOutputOf = (edition: Edition): Format =>
  defineStreamFormat({
    agent: edition.id,
    recognises: isLine,
    open: ({ agent }) => (agent ? { read } : readIfOwn(edition))
  })
