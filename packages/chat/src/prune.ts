import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import type { FileError } from "@hookline/core"
import { type Fields, fieldsOf, stringOf } from "@hookline/core/adapter"
import { namesInFolder, parseRecord, removeFile, writeAtomically } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { chatName, timeOfMessage } from "./files.ts"

/** Which chats' messages to delete. */
export interface ChatPruning {
  /** `ids` are the chat's own, and those of its agent's sessions. */
  readonly selects: (chat: {
    readonly agent: string
    readonly ids: ReadonlyArray<string>
    readonly cwd: string
  }) => boolean
  /** Epoch milliseconds. Later messages stay. */
  readonly until: number
  readonly dryRun?: boolean | undefined
}

/** Read loosely, since a damaged chat must go too. */
const textOfChat = (folder: string, id: string) =>
  Effect.flatMap(FileSystem, (fs) => Effect.orElseSucceed(fs.readFileString(join(folder, id, "chat.json")), () => ""))

const sessionsIn = ({ formerSessions, agentSession }: Fields): ReadonlyArray<string> =>
  [formerSessions, agentSession].flat().flatMap((one) => stringOf(one) ?? [])

const pruneChat = (folder: string, id: string, { selects, until, dryRun }: ChatPruning) =>
  Effect.gen(function* () {
    const path = join(folder, id)
    const messages = (yield* namesInFolder(path)).filter((name) => timeOfMessage(name) !== undefined)
    const old = messages.filter((name) => Number(timeOfMessage(name)) < until)
    if (old.length === 0 && messages.length > 0) return false
    const text = yield* textOfChat(folder, id)
    const chat = parseRecord(text) ?? {}
    const ids = [id, ...sessionsIn(chat)]
    const isSelected = selects({ agent: stringOf(chat.agent) ?? "", ids, cwd: stringOf(chat.directory) ?? "" })
    // One without messages, or without its file, may be just beginning.
    const isEmptyAndNew = messages.length === 0 && !(Number(fieldsOf(chat.time).updated) < until)
    if (!isSelected || isEmptyAndNew) return false
    if (dryRun) return true
    if (old.length === messages.length) return yield* Effect.as(removeFile(path, { recursive: true }), true)
    // The title is the start of the first prompt.
    const kept = { ...chat, title: undefined, todos: [], prunedTo: until }
    if (text) yield* writeAtomically(join(path, "chat.json"), JSON.stringify(kept), 0o600)
    for (const name of old) yield* removeFile(join(path, name), { recursive: true })
    return true
  })

/** Deletes old messages from a folder of chats, and each chat that has none left. Gives the number of chats that it touched. */
export const pruneChats = (folder: string, pruning: ChatPruning): Effect.Effect<number, FileError, FileSystem> =>
  Effect.gen(function* () {
    const ids = (yield* namesInFolder(folder)).filter((name) => chatName.test(name))
    return (yield* Effect.filter(ids, (id) => pruneChat(folder, id, pruning))).length
  })

/** The agent's sessions behind a chat's own id, the latest last. */
export const agentSessionsOf = (folder: string, id: string): Effect.Effect<ReadonlyArray<string>, never, FileSystem> =>
  chatName.test(id)
    ? Effect.map(textOfChat(folder, id), (text) => sessionsIn(parseRecord(text) ?? {}))
    : Effect.succeed([])
