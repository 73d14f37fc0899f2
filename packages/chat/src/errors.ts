import * as Data from "effect/Data"

/** A request that was refused, with the cause and the fix. */
export class ChatError extends Data.TaggedError("ChatError")<{
  readonly reason: "invalid" | "notFound" | "overloaded" | "unavailable"
  readonly message: string
}> {}

export const invalid = (message: string): ChatError => new ChatError({ reason: "invalid", message })

export const noSession = (id: string): ChatError =>
  new ChatError({ reason: "notFound", message: `There is no chat "${id}". It may have been deleted.` })

export const unavailable = ({ message }: { readonly message: string }): ChatError =>
  new ChatError({ reason: "unavailable", message })

export const stopping = (): ChatError => unavailable({ message: "The relay is stopping." })
