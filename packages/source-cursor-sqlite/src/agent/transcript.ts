// `agent-transcripts`: a partial record of both the editor and the CLI, without ids, results, models or tokens.

import { type Event, type FileError, type HistoryBatch, Host, type PluginContext } from "@hookline/core"
import {
  type Fields,
  fieldsOf,
  type NoteUnknown,
  type ReportDamage,
  toBatches,
  unknownLayout
} from "@hookline/core/adapter"
import { bufferOf, decodeText, hashOf, linesOf, readOptional } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { type Conversation, makeRecorder, type Part } from "../recorder.ts"
import { firstText, parseFields } from "../values.ts"
import { makeNamer, promptOf, replyParts, timestampIn, unknownKindsIn } from "./messages.ts"
import { parseProse } from "./prose.ts"
import { borrowTime, isInDatabase, placeTranscript } from "./relatives.ts"
import { folderOfSlug } from "./slug.ts"

function* parseLines(bytes: Buffer, report: ReportDamage): Generator<Fields> {
  let number = 0
  for (const line of linesOf(bytes)) {
    number++
    const fields = line.some((byte) => byte === 0 || byte > 0x20) && parseFields(line, `line ${number}`, report)
    if (fields) yield fields
  }
}

const statuses = new Map<unknown, Event["status"]>([
  ["success", "ok"],
  ["aborted", "cancelled"],
  ["error", "failed"]
])

const unknownEnd = () => ({ outcome: "unknown" }) as const

const noticeOf = (line: Fields, key: string): Part => {
  const error = firstText(line.error, fieldsOf(line.error).message)
  return line.type === "turn_ended"
    ? { type: "turn.ended", key, status: statuses.get(line.status), error, raw: line }
    : { type: "other", key, error, raw: line }
}

function* transcriptEvents(
  path: string,
  conversation: Conversation,
  lines: Iterable<Fields>,
  noteUnknown: NoteUnknown
): Generator<ReadonlyArray<Event>> {
  const { record, hasStarted } = makeRecorder(conversation)
  const nameOf = makeNamer()
  let known: boolean | undefined
  for (const line of lines) {
    const key = nameOf(hashOf(line))
    const message = { ...fieldsOf(line.message), role: line.role }
    const prompt = promptOf(message)
    const isNotice = line.type === "turn_ended" || line.type === "error"
    known ||= "message" in line || isNotice
    if (line.role !== undefined) for (const kind of unknownKindsIn(message)) noteUnknown(kind)
    else if (!isNotice) noteUnknown(String(line.type))
    if (prompt) yield record([{ type: "prompt.submitted", key, text: prompt.text, raw: line }], prompt)
    else if (line.role === "assistant") yield record(replyParts(message, key, conversation.cwd, unknownEnd), {})
    else if (line.role === undefined && hasStarted()) yield record([noticeOf(line, key)], {})
  }
  if (known === false) throw unknownLayout(path, "none of its lines is a message")
}

/** Reads a transcript, unless a database holds the same conversation in full. */
export const readTranscript = (path: string): Stream.Stream<HistoryBatch, FileError, PluginContext> =>
  Stream.unwrap(
    Effect.gen(function* () {
      const place = placeTranscript((yield* Host).path, path)
      if (yield* isInDatabase(place)) return toBatches(path, () => [])
      const bytes = bufferOf((yield* readOptional(path)) ?? new Uint8Array())
      const stamp = Math.max(0, bytes.indexOf("<timestamp>"))
      const nearTime = timestampIn(bytes.toString("utf8", stamp, stamp + 200)) ?? (yield* borrowTime(place))
      const { id, parent, project } = place
      const conversation = {
        id,
        parent,
        cwd: yield* folderOfSlug(place),
        nearTime,
        channel: "cursor:transcript",
        raw: { project }
      }
      return toBatches(path, (report, noteUnknown) => {
        const isProse = path.endsWith(".txt")
        const prose = isProse ? parseProse(decodeText(bytes)) : []
        if (isProse && prose.length === 0 && bytes.length > 0) report("line 1", "starts no message")
        return transcriptEvents(path, conversation, isProse ? prose : parseLines(bytes, report), noteUnknown)
      })
    })
  )
