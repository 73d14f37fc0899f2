import type { Message, Part, PartOf, Publish } from "./wire.ts"

/** A chat's messages in memory. Each change is published, and remembered until it is saved. */
export interface Transcript {
  /** Oldest first, with the text so far. */
  readonly messages: () => ReadonlyArray<Message>
  readonly get: (id: string) => Message | undefined
  readonly putMessage: (info: Message["info"]) => void
  readonly putPart: (part: Part) => void
  /** Adds to a part's text, and gives the longer part. */
  readonly append: (part: PartOf<"text" | "reasoning">, delta: string) => PartOf<"text" | "reasoning">
  /** The ids of the messages that differ from their files. */
  readonly unsaved: Set<string>
}

export const makeTranscript = (earlier: ReadonlyArray<Message>, publish: Publish): Transcript => {
  const messages = new Map(earlier.map((message) => [message.info.id, message]))
  const unsaved = new Set<string>()

  const keep = (part: Part) => {
    const message = messages.get(part.messageID)
    if (!message) return
    const place = message.parts.findLastIndex(({ id }) => id === part.id)
    const parts = place < 0 ? [...message.parts, part] : message.parts.with(place, part)
    messages.set(part.messageID, { info: message.info, parts })
    unsaved.add(part.messageID)
  }

  return {
    unsaved,
    messages: () => [...messages.values()],
    get: (id) => messages.get(id),
    putMessage: (info) => {
      messages.set(info.id, { info, parts: messages.get(info.id)?.parts ?? [] })
      unsaved.add(info.id)
      publish("message.updated", { sessionID: info.sessionID, info })
    },
    putPart: (part) => {
      keep(part)
      publish("message.part.updated", { sessionID: part.sessionID, part, time: Date.now() })
    },
    append: (part, delta) => {
      const { id: partID, sessionID, messageID } = part
      const longer = { ...part, text: part.text + delta }
      keep(longer)
      publish("message.part.delta", { sessionID, messageID, partID, field: "text", delta, offset: part.text.length })
      return longer
    }
  }
}
