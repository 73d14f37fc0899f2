// The CLI's `store.db`: one session, as blobs that are named by their hashes.

import { type Event, type FileError, type HistoryBatch, Host, type Tool, type ToolResult } from "@hookline/core"
import { type Fields, fieldsOf, nativePath, type ReportDamage, toBatches, unknownLayout } from "@hookline/core/adapter"
import { bufferOf, compact } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { lookup, type Opened, open, requireKnownTables } from "../database.ts"
import { bytesAt, decodeMessage } from "../protobuf.ts"
import { type Conversation, makeRecorder } from "../recorder.ts"
import { firstText, firstTime, parseFields } from "../values.ts"
import { blocksOf, endingOf, makeNamer, notesOf, promptOf, replyParts, unknownKindsIn } from "./messages.ts"

interface Stored {
  readonly id: string
  readonly message: Fields
}

const root = { messages: 1, archives: 13 }

/** The messages in order: those that summaries replaced, then the current ones. Other blobs are abandoned. */
const readMessages = (opened: Opened, rootId: string, report: ReportDamage): ReadonlyArray<Stored> => {
  const blob = lookup(opened, "blobs", ["id", "data"])
  const idsIn = (id: string, field: number) =>
    bytesAt(decodeMessage(blob(id) ?? new Uint8Array()), field).map((bytes) => bufferOf(bytes).toString("hex"))
  const lists = [...idsIn(rootId, root.archives), rootId].filter((id) => {
    const bytes = blob(id)
    if (bytes && decodeMessage(bytes)) return true
    if (bytes && id === rootId) throw unknownLayout(opened.path, "its list of messages is not protobuf")
    report(`blob ${id}`, "lists messages, but is missing or damaged")
    return false
  })
  return lists
    .flatMap((list) => idsIn(list, root.messages))
    .flatMap((id) => {
      const bytes = blob(id)
      const message = bytes ? parseFields(bytes, `blob ${id}`, report) : report(`blob ${id}`, "is listed, but missing")
      return message ? [{ id, message }] : []
    })
}

function* sessionEvents(
  conversation: Conversation,
  messages: ReadonlyArray<Stored>,
  lastModel: string | undefined
): Generator<ReadonlyArray<Event>> {
  const { record } = makeRecorder(conversation)
  const nameOf = makeNamer()
  const results = new Map<unknown, readonly [block: Fields, message: Fields]>(
    messages.flatMap(({ message }) =>
      message.role === "tool" ? blocksOf(message).map((block) => [block.toolCallId, [block, message]] as const) : []
    )
  )
  const lastPrompt = messages.findLastIndex(({ message }) => promptOf(message))
  let turn: string | undefined
  for (const [place, { id, message }] of messages.entries()) {
    const key = nameOf(id.slice(0, 24))
    // Only the last turn's model is known.
    const model = place >= lastPrompt && lastModel !== "default" ? lastModel : undefined
    const prompt = promptOf(message)
    if (prompt) {
      turn = firstText(notesOf(message).requestId)
      yield record([{ type: "prompt.submitted", key, text: prompt.text, raw: message }], { ...prompt, turn, model })
    } else if (message.role === "assistant") {
      const finish = (tool: Tool): ToolResult | undefined => {
        const result = results.get(tool.id)
        return result ? endingOf(...result, tool.kind) : place < lastPrompt ? { outcome: "unknown" } : undefined
      }
      yield record(replyParts(message, key, conversation.cwd, finish), { turn, model })
    }
  }
}

/** Row "0" is JSON, written in hex. */
const readMeta = (opened: Opened, report: ReportDamage): Fields => {
  const stored = bufferOf(lookup(opened, "meta")("0") ?? new Uint8Array())
  const bytes = /^[\da-f]+$/i.test(stored.toString()) ? Buffer.from(stored.toString(), "hex") : stored
  return (bytes.length > 0 && parseFields(bytes, "meta 0", report)) || {}
}

export const readStore = (path: string): Stream.Stream<HistoryBatch, FileError, Host> =>
  Stream.unwrapScoped(
    Effect.gen(function* () {
      const host = yield* Host
      const folder = host.path.dirname(path)
      const beside = fieldsOf(yield* host.readJson(host.path.join(folder, "meta.json")))
      const opened = yield* open(path)
      return toBatches(path, (report, noteUnknown) => {
        const tables = ["meta", "blobs"]
        requireKnownTables(opened, tables)
        const missing = tables.filter((table) => !opened.tables.has(table))
        for (const table of missing) report(table, "the table is missing")
        const meta = missing.length > 0 ? {} : readMeta(opened, report)
        const rootId = firstText(meta.latestRootBlobId)
        if (rootId === undefined) return []
        const { mode, lastUsedModel, subagentInfo } = meta
        const { parentAgentId, parentComposerId } = fieldsOf(subagentInfo)
        const cwd = firstText(beside.cwd)
        const conversation = {
          id: firstText(meta.agentId) ?? host.path.basename(folder),
          title: firstText(beside.title, meta.name),
          cwd: cwd && nativePath(cwd),
          parent: firstText(parentAgentId, parentComposerId),
          createdAt: firstTime(meta.createdAt, beside.createdAtMs),
          raw: compact({ mode, lastUsedModel, subagentInfo })
        }
        const messages = readMessages(opened, rootId, report)
        for (const kind of messages.flatMap(({ message }) => unknownKindsIn(message))) noteUnknown(kind)
        return sessionEvents(conversation, messages, firstText(lastUsedModel))
      })
    })
  )
