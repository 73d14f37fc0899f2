// The chats as the event stream and the fetched history together tell them. The stream is opened first, so whatever
// it has said of a thing is at least as new as any fetched copy: fetching only fills in what it has not mentioned.
import type {
  AssistantMessage,
  ChatEvent,
  Message,
  Part,
  Permission,
  Session,
  Todo,
  ToolState,
  TurnError
} from "@hookline/chat"
import type { ToolResult } from "@hookline/core"

/** Things by id. `undefined` marks one that has gone, so that a fetched copy does not bring it back. */
type ById<A> = Readonly<Record<string, A | undefined>>

interface Piece {
  readonly offset: number
  readonly delta: string
}

export interface Chats {
  readonly sessions: ById<Session>
  readonly busy: ById<boolean>
  readonly permissions: ById<Permission>
  readonly messages: ById<ById<Message["info"]>>
  /** By message. */
  readonly parts: ById<ById<Part>>
  /** By part: the text that was streamed before the part itself was fetched, and where in the part it begins. */
  readonly early: ById<Piece>
  readonly todos: ById<ReadonlyArray<Todo>>
  /** Why a chat's latest turn failed. */
  readonly errors: ById<TurnError>
}

export const noChats: Chats = {
  sessions: {},
  busy: {},
  permissions: {},
  messages: {},
  parts: {},
  early: {},
  todos: {},
  errors: {}
}

export const present = <A>(things: ById<A> | undefined): ReadonlyArray<A> =>
  Object.values(things ?? {}).filter((thing) => thing !== undefined)

const byId = <A extends { readonly id: string }>(things: ReadonlyArray<A>): ById<A> =>
  Object.fromEntries(things.map((thing) => [thing.id, thing]))

const put = <Key extends keyof Chats>(chats: Chats, key: Key, id: string, value: Chats[Key][string]): Chats => ({
  ...chats,
  [key]: { ...chats[key], [id]: value }
})

const putPart = (chats: Chats, part: Part): Chats =>
  put(chats, "parts", part.messageID, { ...chats.parts[part.messageID], [part.id]: part })

/** A fetched copy may already have some of a piece, or all of it. */
const withPiece = (part: Part, piece: Piece | undefined): Part =>
  piece && "text" in part
    ? { ...part, text: part.text + piece.delta.slice(Math.max(0, part.text.length - piece.offset)) }
    : part

export const withEvent = (chats: Chats, { type, properties: said }: ChatEvent): Chats => {
  switch (type) {
    // Events were missed, and the stream cannot be resumed.
    case "server.connected":
      return noChats
    case "session.created":
    case "session.updated":
      return put(chats, "sessions", said.sessionID, said.info)
    case "session.deleted":
      return put(chats, "sessions", said.sessionID, undefined)
    case "session.status": {
      const isBusy = said.status.type === "busy"
      return put(isBusy ? put(chats, "errors", said.sessionID, undefined) : chats, "busy", said.sessionID, isBusy)
    }
    case "session.error":
      return put(chats, "errors", said.sessionID, said.error)
    case "message.updated":
      return put(chats, "messages", said.sessionID, { ...chats.messages[said.sessionID], [said.info.id]: said.info })
    case "message.part.updated":
      return putPart(chats, said.part)
    case "message.part.delta": {
      const part = chats.parts[said.messageID]?.[said.partID]
      if (part) return putPart(chats, withPiece(part, said))
      const { offset, delta } = chats.early[said.partID] ?? { offset: said.offset, delta: "" }
      return put(chats, "early", said.partID, { offset, delta: delta + said.delta })
    }
    case "permission.asked":
      return put(chats, "permissions", said.id, said)
    case "permission.replied":
      return put(chats, "permissions", said.requestID, undefined)
    case "todo.updated":
      return put(chats, "todos", said.sessionID, said.todos)
    default:
      return chats
  }
}

export const withListing = (
  chats: Chats,
  sessions: ReadonlyArray<Session>,
  busy: ReadonlyArray<string>,
  permissions: ReadonlyArray<Permission>
): Chats => ({
  ...chats,
  sessions: { ...byId(sessions), ...chats.sessions },
  busy: { ...Object.fromEntries(busy.map((id) => [id, true])), ...chats.busy },
  permissions: { ...byId(permissions), ...chats.permissions }
})

export const withHistory = (
  chats: Chats,
  id: string,
  history: ReadonlyArray<Message>,
  todos: ReadonlyArray<Todo>
): Chats => ({
  ...put(chats, "messages", id, { ...byId(history.map(({ info }) => info)), ...chats.messages[id] }),
  parts: {
    ...chats.parts,
    ...Object.fromEntries(
      history.map(({ info, parts }) => [
        info.id,
        { ...byId(parts.map((part) => withPiece(part, chats.early[part.id]))), ...chats.parts[info.id] }
      ])
    )
  },
  todos: { [id]: todos, ...chats.todos }
})

/** A prompt and the steps of its answer. */
export interface Turn {
  readonly id: string
  readonly prompt: ReadonlyArray<Part>
  readonly answer: ReadonlyArray<Part>
  readonly error: TurnError | undefined
  /** It waits for the turns before it. */
  readonly isQueued: boolean
}

export const turnsOf = (chats: Chats, id: string): ReadonlyArray<Turn> => {
  const messages = present(chats.messages[id])
  const steps = new Map(
    messages.flatMap((info) => (info.role === "user" ? [[info.id, [] as Array<AssistantMessage>] as const] : []))
  )
  for (const info of messages) if (info.role === "assistant") steps.get(info.parentID)?.push(info)
  const turns = [...steps]
  const answered = turns.findLastIndex(([, own]) => own.length > 0)
  const last = turns[answered]?.[1].at(-1)
  const goesOn = last && !last.error && (last.time.completed === undefined || last.finish === "tool-calls")
  const running = goesOn ? answered : answered + 1
  return turns.map(([prompt, own], index) => ({
    id: prompt,
    prompt: present(chats.parts[prompt]),
    answer: own.flatMap((step) => present(chats.parts[step.id])),
    error: own.at(-1)?.error ?? (index === turns.length - 1 && !chats.busy[id] ? chats.errors[id] : undefined),
    isQueued: chats.busy[id] === true && index > running
  }))
}

/** How a call ended, in the record's terms. */
export const endOf = (state: ToolState): ToolResult => {
  if (state.status !== "completed" && state.status !== "error") return {}
  const { exitCode, outcome } = state.metadata
  const end = { exitCode, durationMs: (outcome !== "denied" && state.time.end - state.time.start) || undefined }
  if (state.status === "error") return { ...end, outcome: outcome ?? "failed", error: state.error }
  // Some agents say that a command completed, whatever its exit code. Its output is then the reason that it failed.
  const ended = outcome ?? (exitCode ? "failed" : "ok")
  return { ...end, outcome: ended, ...(ended === "failed" ? { error: state.output } : { output: state.output }) }
}
