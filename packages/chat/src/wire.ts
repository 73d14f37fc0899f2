// What is sent and taken over HTTP. The shapes are OpenCode's, and `test/sdk.types.ts` holds them to its SDK.
import { outcomes, RecordedDecision } from "@hookline/core"
import * as Schema from "effect/Schema"
import {
  Boolean as Flag,
  Array as List,
  Literal,
  JsonNumber as Num,
  optional,
  Struct,
  String as Text,
  Union
} from "effect/Schema"

const Fields = Schema.Record({ key: Text, value: Schema.Unknown })

const Choice = Struct({ id: Text, name: Text })

export const Session = Struct({
  id: Text,
  slug: Text,
  projectID: Text,
  directory: Text,
  title: Text,
  version: Text,
  time: Struct({ created: Num, updated: Num }),
  parentID: optional(Text),
  agent: Text,
  hookline: Struct({
    /** Its id in the record, known from the first turn. */
    agentSession: optional(Text),
    terminalCommand: optional(Text),
    models: List(Choice),
    model: optional(Text),
    modes: List(Choice),
    mode: optional(Text)
  })
}).annotations({ identifier: "ChatSession" })
/** A chat. */
export type Session = typeof Session.Type

const Tokens = Struct({ input: Num, output: Num, reasoning: Num, cache: Struct({ read: Num, write: Num }) })
/** A turn's tokens. `input` is without cached ones. */
export type Tokens = typeof Tokens.Type

const TurnError = Union(
  Struct({
    name: Literal("MessageAbortedError", "MessageOutputLengthError", "UnknownError"),
    data: Struct({ message: Text })
  }),
  Struct({ name: Literal("ProviderAuthError"), data: Struct({ providerID: Text, message: Text }) })
)
/** Why a turn did not finish. */
export type TurnError = typeof TurnError.Type

const Model = Struct({ providerID: Text, modelID: Text })

const UserMessage = Struct({
  id: Text,
  sessionID: Text,
  role: Literal("user"),
  time: Struct({ created: Num }),
  agent: Text,
  model: Model
})
/** A prompt. */
export type UserMessage = typeof UserMessage.Type

const AssistantMessage = Struct({
  id: Text,
  sessionID: Text,
  role: Literal("assistant"),
  parentID: Text,
  time: Struct({ created: Num, completed: optional(Num) }),
  ...Model.fields,
  mode: Text,
  agent: Text,
  path: Struct({ cwd: Text, root: Text }),
  cost: Num,
  tokens: Tokens,
  finish: optional(Text),
  error: optional(TurnError)
})
/** One step of the answer to the prompt `parentID`. */
export type AssistantMessage = typeof AssistantMessage.Type

const ToolMetadata = Struct({
  /** One of hookline's tool kinds, such as `shell` or `edit`. */
  kind: Text,
  exitCode: optional(Num),
  diffs: optional(List(Struct({ path: Text, before: optional(Text), after: Text })))
})
const Verdict = Struct({
  /** How it ended, in the record's words. */
  outcome: optional(Literal(...outcomes)),
  /** What the policy said of it. */
  decision: optional(RecordedDecision)
})
const known = { input: Fields, title: Text, metadata: Struct({ ...ToolMetadata.fields, ...Verdict.fields }) }
const Span = Struct({ start: Num, end: Num })
const ToolState = Union(
  Struct({ status: Literal("pending"), ...known, raw: Text }),
  Struct({ status: Literal("running"), ...known, time: Struct({ start: Num }) }),
  Struct({ status: Literal("completed"), ...known, output: Text, time: Span }),
  Struct({ status: Literal("error"), ...known, error: Text, time: Span })
)
/** How far a call has come. */
export type ToolState = typeof ToolState.Type

const ids = { id: Text, sessionID: Text, messageID: Text }
const speech = { ...ids, text: Text, time: Struct({ start: Num, end: optional(Num) }) }
const file = { type: Literal("file"), mime: Text, url: Text, filename: optional(Text) }
const Part = Union(
  // A synthetic text is a notice from the agent's program, and not the model's words.
  Struct({ type: Literal("text"), ...speech, synthetic: optional(Flag) }),
  Struct({ type: Literal("reasoning"), ...speech }),
  Struct({ type: Literal("tool"), ...ids, callID: Text, tool: Text, state: ToolState }),
  Struct({ type: Literal("step-start"), ...ids }),
  Struct({ type: Literal("step-finish"), ...ids, reason: Text, cost: Num, tokens: Tokens }),
  Struct({ ...file, ...ids })
)
/** A piece of a message. */
export type Part = typeof Part.Type
/** The part of one type. */
export type PartOf<Type extends Part["type"]> = Extract<Part, { type: Type }>

export const Message = Struct({ info: Union(UserMessage, AssistantMessage), parts: List(Part) }).annotations({
  identifier: "ChatMessage"
})
/** A message with its parts. */
export type Message = typeof Message.Type

export const Todo = Struct({ content: Text, status: Text, priority: Text })
/** An entry of the agent's plan. */
export type Todo = typeof Todo.Type

export const Permission = Struct({
  id: Text,
  sessionID: Text,
  permission: Text,
  patterns: List(Text),
  metadata: Struct({ ...ToolMetadata.fields, title: Text, input: Fields }),
  always: List(Text),
  tool: Struct({ messageID: Text, callID: Text })
})
/** A call that waits for approval. */
export type Permission = typeof Permission.Type

export const Reply = Literal("once", "always", "reject")
/** An answer to a Permission. */
export type Reply = typeof Reply.Type

export const NewSession = Struct({
  agent: optional(Text),
  title: optional(Text),
  parentID: optional(Text),
  // It becomes an argument of the agent's, so it must not look like a flag.
  resume: optional(Text.pipe(Schema.pattern(/^\w[\w.:-]{0,199}$/, { message: () => "is not a session's id" })))
})
/** The body of `POST /session`. `resume` is the id of a recorded session to go on with. */
export type NewSession = typeof NewSession.Type

export const Prompt = Struct({
  parts: List(Union(Struct({ type: Literal("text"), text: Text }), Struct(file))),
  messageID: optional(Text.pipe(Schema.pattern(/^msg_[\w-]{1,60}$/, { message: () => "must look like msg_abc123" }))),
  model: optional(Model),
  agent: optional(Text),
  system: optional(Text),
  noReply: optional(Flag)
})
/** The body of a prompt. Its `agent` picks one of the session's modes, as OpenCode's does. */
export type Prompt = typeof Prompt.Type

export const ChatChoices = Struct({
  folders: List(Text),
  agents: List(Struct({ ...Choice.fields, available: Flag, hint: optional(Text) }))
})
/** What a new chat can be given: `GET /chat/options`. */
export type ChatChoices = typeof ChatChoices.Type

interface Properties {
  "server.connected": Record<string, never>
  "server.heartbeat": Record<string, never>
  "session.created": { sessionID: string; info: Session }
  "session.updated": { sessionID: string; info: Session }
  "session.deleted": { sessionID: string; info: Session }
  "session.status": { sessionID: string; status: { type: "busy" | "idle" } }
  "session.idle": { sessionID: string }
  "session.error": { sessionID: string; error: TurnError }
  "message.updated": { sessionID: string; info: Message["info"] }
  "message.part.updated": { sessionID: string; part: Part; time: number }
  /** `offset` is the length of the text before it, by which a reader fits it to a fetched copy. */
  "message.part.delta": {
    sessionID: string
    messageID: string
    partID: string
    field: "text"
    delta: string
    offset: number
  }
  "permission.asked": Permission
  "permission.replied": { sessionID: string; requestID: string; reply: Reply }
  "todo.updated": { sessionID: string; todos: ReadonlyArray<Todo> }
}

/** One frame of `GET /event`. */
export type ChatEvent = {
  [Type in keyof Properties]: { readonly id: string; readonly type: Type; readonly properties: Properties[Type] }
}[keyof Properties]

/** Sends an event to every reader. */
export type Publish = <Type extends keyof Properties>(type: Type, properties: Properties[Type]) => void
