import { basename } from "node:path"
import type { NoteUnknown, Observation, RecordParser } from "@hookline/core/adapter"
import { isRecord, isString } from "effect/Predicate"
import { makeLineReader } from "../lines.ts"
import { modelReports } from "../usage.ts"
import { decodeEntry, type Entry } from "./entry.ts"
import { kindOf, leftOut, unknownBlocks } from "./kinds.ts"
import { makeQueueReader } from "./queue.ts"
import { makeTitleReader } from "./titles.ts"

type Read = (entry: Entry) => ReadonlyArray<Observation>

/** A transcript marks no end of a turn, but a final reply is one. */
const turnEnd = (
  { message, isSidechain, uuid }: Entry,
  observations: ReadonlyArray<Observation>
): ReadonlyArray<Observation> =>
  message?.stop_reason === "end_turn" && !isSidechain && observations.some(({ type }) => type === "message")
    ? [{ type: "turn.ended", status: "ok", synthetic: true, merge: { key: message.id, original: uuid } }]
    : []

/** The time between a call and its result takes in any wait for approval. A command's progress tells when it really began. */
const makeTimer = () => {
  const starts = new Map<string | undefined, number>()
  const progress: Read = ({ parentToolUseID: call, timestamp = "", data }) => {
    starts.set(call, Date.parse(timestamp) - (data?.elapsedTimeSeconds ?? Number.NaN) * 1000)
    return []
  }
  const durationOf = ({ toolUseResult: result, timestamp = "" }: Entry, call: string | undefined) => {
    const ran = Date.parse(timestamp) - (starts.get(call) ?? Number.NaN)
    const seconds = result?.durationSeconds
    return (
      result?.durationMs ??
      result?.totalDurationMs ??
      (seconds && Math.round(seconds * 1000)) ??
      (ran > 0 ? ran : undefined)
    )
  }
  return { progress, durationOf }
}

/** Reads one transcript. */
export const openTranscript = (path: string, noteUnknown: NoteUnknown): RecordParser => {
  const [readLine, queue, titles, timer] = [makeLineReader(), makeQueueReader(), makeTitleReader(), makeTimer()]
  let session = basename(path, ".jsonl")
  let turn: string | undefined
  let version: string | undefined

  const conversation: Read = (entry) => {
    const { type, uuid, message, cwd } = entry
    for (const kind of unknownBlocks(message?.content)) noteUnknown(kind, version)
    const observations = readLine({
      type,
      uuid,
      message,
      cwd,
      turn,
      session: entry.sessionId,
      inSubagent: entry.isSidechain === true,
      isInjected: entry.isMeta === true || entry.isCompactSummary === true,
      permission: () => entry.permissionDecision?.decision ?? (entry.toolDenialKind && "reject"),
      callEnded: () => entry.toolCallEnded,
      durationMs: (call) => timer.durationOf(entry, call)
    })
    return [...observations, ...turnEnd(entry, observations)]
  }

  // The subagent's own file, if it is still there, has the same lines with the same ids.
  const subagentLine: Read = ({ data: { message: raw, agentId: subagent } = {}, cwd, timestamp, sessionId }) => {
    const line = isRecord(raw) ? decodeEntry(raw) : {}
    if (line.type !== "user" && line.type !== "assistant") return []
    return conversation({ ...line, cwd, sessionId, isSidechain: true }).map((observation, index) => ({
      ...observation,
      ...{ subagent, time: line.timestamp ?? timestamp, raw: index === 0 ? raw : undefined },
      ...(observation.type === "subagent.started" && { merge: { ...observation.merge, echo: true } })
    }))
  }

  const named: Read = (entry) => [{ type: "other", title: titles.named(entry) }]
  const readers = new Map<string, Read>([
    ["user", conversation],
    ["assistant", conversation],
    ["progress/agent_progress", subagentLine],
    ["progress/skill_progress", subagentLine],
    ["progress/bash_progress", timer.progress],
    ["progress/powershell_progress", timer.progress],
    ["queue-operation", queue.operation],
    ["attachment/queued_command", queue.attachment],
    ["system/compact_boundary", ({ uuid }) => [{ type: "compaction.started", merge: { original: uuid } }]],
    // Compaction's tokens are on no reply, only in these running totals.
    ["cost-state", ({ modelUsage }) => modelReports(modelUsage, "session")],
    ["custom-title", named],
    ["ai-title", named],
    ["summary", () => []]
  ])

  return {
    read: (record) => {
      const kind = kindOf(record)
      const read = readers.get(kind)
      if (isString(record.version)) version = record.version
      if (!read && !leftOut.has(kind)) noteUnknown(kind, version)
      if (!read) return []
      const entry = decodeEntry(record)
      turn = entry.promptId ?? turn
      session = entry.sessionId ?? session
      const { agentId: subagent, cwd, timestamp: time } = entry
      const [parentSession, origin] = [entry.forkedFrom?.sessionId, { branch: entry.gitBranch }]
      const title = titles.summarised(entry)
      const summary: ReadonlyArray<Observation> = title ? [{ type: "other", title }] : []
      return [...read(entry), ...summary].map((observation) => ({
        session,
        subagent,
        turn,
        cwd,
        time,
        parentSession,
        origin,
        ...observation
      }))
    }
  }
}
