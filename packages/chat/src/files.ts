// A folder for each chat, with a file for each message. Each is replaced in one step, so a crash tears none.
import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import type { CaptureSettings } from "@hookline/core/redact"
import { namesInFolder, removeFile, writeAtomically } from "@hookline/core/support"
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { captureChat, captureMessage } from "./capture.ts"
import { type ChatError, unavailable } from "./errors.ts"
import { Message, Session, Todo } from "./wire.ts"

const Saved = Schema.Struct({
  ...Session.pick("id", "directory", "time", "parentID", "agent").fields,
  ...Session.fields.hookline.omit("terminalCommand").fields,
  title: Schema.optional(Schema.String),
  /** An agent may keep these two kinds of session apart. */
  ran: Schema.optional(Schema.Literal("acp", "headless")),
  /** The agent's sessions that the chat has left by clearing its context. Their words are still in its messages. */
  formerSessions: Schema.optional(Schema.Array(Schema.String)),
  takesImages: Schema.optional(Schema.Boolean),
  /** The session's cost in dollars as the agent last told it. Unknown at first in one that began elsewhere. */
  cost: Schema.optional(Schema.Number),
  todos: Schema.Array(Todo),
  /** The prompts sent with `noReply`, which go to the agent with the next. */
  held: Schema.Array(Schema.String),
  /** The prompts whose turns have not ended, and the process that took them. */
  open: Schema.Array(Schema.String),
  pid: Schema.optional(Schema.Number),
  /** The messages before this time were pruned. */
  prunedTo: Schema.optional(Schema.Number)
})

/** All of a chat but its messages. */
export type Saved = typeof Saved.Type

export interface ChatFiles {
  readonly list: Effect.Effect<ReadonlyArray<Saved>>
  readonly read: (id: string) => Effect.Effect<Saved | undefined>
  /** How far another process has pruned a chat that was saved. It is infinite if the chat has gone. */
  readonly prunedTo: (id: string) => Effect.Effect<number>
  readonly messages: (id: string) => Effect.Effect<ReadonlyArray<Message>>
  readonly save: (chat: Saved, messages: ReadonlyArray<Message>) => Effect.Effect<void, ChatError>
  readonly remove: (id: string) => Effect.Effect<void, ChatError>
}

/** The name of a chat's folder. */
export const chatName: RegExp = /^ses_\w+$/

const messageName = /^\d+\.msg_[\w-]+\.json$/

/** Names sort by time first, since a client may choose a prompt's id. */
const nameOf = ({ info }: Message): string => `${info.time.created}.${info.id}.json`

/** When a message was made, by its file's name. Undefined for any other file. */
export const timeOfMessage = (name: string): number | undefined =>
  messageName.test(name) ? Number.parseInt(name, 10) : undefined

export const makeChatFiles = (
  folder: string,
  settings: Effect.Effect<CaptureSettings, { readonly message: string }>
): Effect.Effect<ChatFiles, never, FileSystem> =>
  Effect.map(FileSystem, (fs) => {
    const withFiles = Effect.provideService(FileSystem, fs)
    const namesIn = (path: string, pattern: RegExp) =>
      Effect.map(withFiles(namesInFolder(path)), (names) => names.filter((name) => pattern.test(name)).sort())
    const read = <A, I>(schema: Schema.Schema<A, I>, ...names: ReadonlyArray<string>) =>
      fs.readFileString(join(folder, ...names)).pipe(
        Effect.flatMap(Schema.decode(Schema.parseJson(schema))),
        Effect.tapError(() => Console.error(`hookline: ${join(folder, ...names)} cannot be read, and is left out.`))
      )
    const write = (id: string, name: string, value: object) =>
      withFiles(writeAtomically(join(folder, id, name), JSON.stringify(value), 0o600))
    return {
      list: Effect.flatMap(namesIn(folder, chatName), (ids) =>
        Effect.allSuccesses(ids.map((id) => Effect.map(read(Saved, id, "chat.json"), (chat) => ({ ...chat, id }))))
      ),
      read: (id) => Effect.orElseSucceed(read(Saved, id, "chat.json"), () => undefined),
      prunedTo: (id) =>
        fs.readFileString(join(folder, id, "chat.json")).pipe(
          Effect.flatMap(Schema.decode(Schema.parseJson(Saved.pick("prunedTo")))),
          Effect.match({
            onSuccess: ({ prunedTo = 0 }) => prunedTo,
            onFailure: (error) =>
              error._tag === "SystemError" && error.reason === "NotFound" ? Number.POSITIVE_INFINITY : 0
          })
        ),
      messages: (id) =>
        Effect.flatMap(namesIn(join(folder, id), messageName), (names) =>
          Effect.allSuccesses(
            names.map((name) => read(Message, id, name)),
            { concurrency: 8 }
          )
        ),
      save: (chat, messages) =>
        Effect.gen(function* () {
          const wanted = yield* settings
          // In order, so that a crash leaves no gap. A new chat, which may be long, counts only once it has this file.
          const exists = yield* fs.exists(join(folder, chat.id, "chat.json"))
          const writeMessage = (message: Message) => write(chat.id, nameOf(message), captureMessage(message, wanted))
          yield* Effect.forEach(messages, writeMessage, { concurrency: exists ? 1 : 16 })
          yield* write(chat.id, "chat.json", captureChat(chat, wanted))
        }).pipe(Effect.mapError(unavailable)),
      remove: (id) => Effect.mapError(withFiles(removeFile(join(folder, id), { recursive: true })), unavailable)
    }
  })
