// Checked by `tsc`, never run: what we send must be what OpenCode's SDK says that it gets.
import type * as Sdk from "@opencode-ai/sdk/v2/client"
import type { ChatEvent, Message, Permission, Session, Todo } from "../src/index.ts"

/** A value once it has been through JSON, where nothing is read-only or undefined. */
type Sent<A> = A extends object ? { -readonly [Key in keyof A]: Sent<Exclude<A[Key], undefined>> } : A

type Fits<Ours extends Theirs, Theirs> = Ours

export type Checked = [
  Fits<Sent<Session>, Sdk.SessionCreateResponses[200]>,
  Fits<Array<Sent<Message>>, Sdk.SessionMessagesResponses[200]>,
  Fits<Array<Sent<Permission>>, Sdk.PermissionListResponses[200]>,
  Fits<Array<Sent<Todo>>, Sdk.SessionTodoResponses[200]>,
  // OpenCode sends heartbeats too, and leaves them out of its types.
  Fits<Sent<Exclude<ChatEvent, { type: "server.heartbeat" }>>, Sdk.Event>,
  // @ts-expect-error: the check can fail
  Fits<Sent<Omit<Session, "slug">>, Sdk.Session>
]
