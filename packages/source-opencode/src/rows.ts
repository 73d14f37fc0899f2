// The database holds what the bus sends, minus the ids, so rows are read by the same functions as the hooks.

import {
  Field,
  fieldsOf,
  type Observation,
  type ReportDamage,
  stringOf,
  type VendorRecord
} from "@hookline/core/adapter"
import { hashOf, parseJson } from "@hookline/core/support"
import * as Either from "effect/Either"
import { isRecord } from "effect/Predicate"
import { endOfTurn, endsTurn, promptOf, startOf, titleOf } from "./hooks.ts"
import { readPart } from "./parts.ts"
import { Info, Part } from "./payload.ts"
import { cwdOf, endedSubagent, toolOf } from "./tools.ts"

const decodeInfo = Field.decoder(Info)
const decodePart = Field.decoder(Part)

/** A row of `message` or `part`. */
export interface Stored {
  readonly id: string
  readonly data: VendorRecord
  readonly created: number
}

/** The rows that hold a JSON object. The others are reported. */
export const storedIn = (
  table: string,
  rows: ReadonlyArray<VendorRecord>,
  report: ReportDamage
): ReadonlyArray<Stored> =>
  rows.flatMap(({ id, data, time_created }) => {
    const parsed = parseJson(String(data))
    if (Either.isRight(parsed) && isRecord(parsed.right))
      return { id: String(id), data: parsed.right, created: Number(time_created) }
    report(`${table} ${id}`, Either.isLeft(parsed) ? parsed.left.reason : "is not a JSON object")
    return []
  })

/** A row of `session`, and what other rows say of it. */
export interface Session {
  readonly row: VendorRecord
  /** The row of the session that it was forked from. */
  readonly original?: VendorRecord | undefined
  /** The main folder of its repository. */
  readonly checkout?: string | undefined
  readonly version?: string | undefined
}

/** What all of a session's observations share. */
export const commonOf = ({ row, original, checkout }: Session): Partial<Observation> => {
  const { id, parentID = stringOf(original?.id), directory } = decodeInfo({ ...row, parentID: row.parent_id })
  return { session: id, parentSession: parentID, cwd: directory, origin: { checkout } }
}

const knownParts: ReadonlySet<unknown> = new Set([
  ...["text", "reasoning", "tool", "step-finish", "compaction"],
  // Left out on purpose: attachments, the snapshots behind undo, and the steps that lead to a call or a reply.
  ...["file", "agent", "snapshot", "patch", "step-start", "subtask", "retry"]
])

const knownStates: ReadonlySet<unknown> = new Set(["pending", "running", "completed", "error"])

/** The kind of a row of `message` or `part`, if it is neither read nor left out on purpose. */
export const unknownKindOf = (table: "message" | "part", { role, type, state }: VendorRecord): string | undefined => {
  if (table === "message") return role === "user" || role === "assistant" ? undefined : `message/${role}`
  const { status } = fieldsOf(state)
  return !knownParts.has(type)
    ? `part/${type}`
    : type === "tool" && !knownStates.has(status)
      ? `part/tool/${status}`
      : undefined
}

/** A session's start, and its title so far. */
export const readSession = (session: Session): ReadonlyArray<Observation> => {
  const { row } = session
  const info = decodeInfo({ ...row, parentID: row.parent_id, time: { created: row.time_created } })
  const { parentSession, ...common } = commonOf(session)
  const title = titleOf(info)
  const starts = startOf(info).map((start, index) => ({
    ...{ ...common, ...start, title: undefined, parentSession: index === 0 ? parentSession : undefined },
    identity: `${info.id}\n${start.type}`,
    raw: index === 0 ? row : undefined
  }))
  const named = { title, identity: `${info.id}\n${title}`, time: Number(row.time_updated), timeInferred: true }
  return title ? [...starts, { ...common, type: "other", ...named }] : starts
}

/** What a part says, as far as it is complete. */
export const fromPart = (part: Part, cwd: string | undefined, provider?: string): ReadonlyArray<Observation> => {
  if (part.type === "compaction") return [{ type: "compaction.started" }]
  const { callID: id, tool: name, state } = part
  const use = { id, name, input: state?.input, cwd, servers: undefined }
  const end = readPart(part, use, provider)
  if (part.type !== "tool") return end ? [{ ...end, ...(part.time?.end && { time: part.time.end }) }] : []
  // A pending call has no input yet.
  if (!name || state?.status === "pending") return []
  const request: Observation = { type: "tool.requested", cwd: cwdOf(use), tool: toolOf(use), time: state?.time?.start }
  const subagent = end?.tool && endedSubagent(end.tool, state)
  const ends: ReadonlyArray<Observation> = [
    ...(end ? [end] : []),
    ...(subagent ? [{ type: "subagent.ended", subagent } as const] : [])
  ]
  return [request, ...ends.map((observation) => ({ ...observation, time: state?.time?.end }))]
}

/** OpenCode writes messages in the user's name too, to compact and to go on after that. */
const isTyped = ({ type, synthetic }: Part): boolean => (type === "text" || type === "file") && !synthetic

/** A prompt, or the end of a turn, which is a completed reply that asks for no call. */
const fromMessage = (info: Info, parts: ReadonlyArray<Part>): ReadonlyArray<Observation> => {
  const { role, parentID: turn, finish, error, time } = info
  if (role === "user") return parts.some(isTyped) ? [promptOf(info, parts)] : []
  const isLast = error !== undefined || (endsTurn(finish) && info.summary !== true)
  return isLast && time?.completed ? [{ ...endOfTurn({ turn, error }), time: time.completed, synthetic: true }] : []
}

/** A fork gives its copies new ids, but keeps each message's time. Subagents are not forked, and may start at once. */
export const originalOf = (
  { row, original = row }: Session,
  created: number | string,
  { type, text, tool, usage }: Observation
): string | undefined =>
  row.parent_id
    ? undefined
    : // A fork may be made from another folder of the project.
      hashOf(stringOf(original.directory), created, type, tool?.id ?? text ?? [usage?.input, usage?.output])

/** A message and its parts, as far as they are complete. Reading them again later adds only what has ended since. */
export const readMessage = (
  session: Session,
  message: Stored,
  rows: ReadonlyArray<Stored>
): ReadonlyArray<Observation> => {
  const info = decodeInfo({ ...message.data, id: message.id })
  const parts = rows.map((row) => ({ row, part: decodePart({ ...row.data, id: row.id }) }))
  const turn = info.role === "user" ? info.id : info.parentID
  const common = { ...commonOf(session), turn, model: info.modelID }

  const complete = (row: Stored, observations: ReadonlyArray<Observation>, raw: unknown): ReadonlyArray<Observation> =>
    observations.map((observation, index) => {
      const { type, tool } = observation
      const original = originalOf(session, info.time?.created ?? message.id, observation)
      return {
        ...{ ...common, ...observation, time: observation.time ?? info.time?.completed ?? row.created },
        merge: { ...observation.merge, original },
        identity: `${row.id}\n${type}`,
        raw: index === (tool ? 1 : 0) || observations.length === 1 ? raw : undefined
      }
    })

  const own = fromMessage(
    info,
    parts.map(({ part }) => part)
  )
  return [
    ...parts.flatMap(({ row, part }) => complete(row, fromPart(part, common.cwd, info.providerID), row.data)),
    // A prompt's summary holds the diffs of the whole turn.
    ...complete(message, own, { ...message.data, summary: undefined })
  ]
}
