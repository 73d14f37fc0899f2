// Gathers the chunks of an agent's text into messages, thoughts and notices.
import type { Event } from "@hookline/core"
import { type Fields, fieldsOf, type Notice, type Observation, stringOf } from "@hookline/core/adapter"

interface Speech {
  /** `other` for the words of a subagent, since nothing says which. */
  readonly type: "message" | "thought" | "other"
  readonly id: unknown
  readonly key: string
  readonly part: number
  /** When it began. It is recorded only once something else follows, which a hook may report sooner. */
  readonly time: number
  text: string
}

/** A long text is recorded in parts, so that it need not be held. */
const partLength = 256 * 1024

export const speechTypes: ReadonlyMap<unknown, Speech["type"]> = new Map<unknown, Speech["type"]>([
  ["agent_message_chunk", "message"],
  ["agent_thought_chunk", "thought"]
])

/** A notice, with the chunk that it came in. */
export type HeardNotice = Notice & { readonly words: string; readonly time: number }

export interface SpeechReader {
  /** Takes a chunk, and gives what it has brought to an end. */
  readonly speak: (type: Speech["type"], update: Fields, told: Notice | undefined) => ReadonlyArray<Event>
  readonly endSpeech: () => ReadonlyArray<Event>
  /** Takes away the notice that is the agent's last word. */
  readonly takeNotice: () => HeardNotice | undefined
}

export const makeSpeechReader = (observe: (observation: Observation) => Event, next: () => string): SpeechReader => {
  let speech: Speech | undefined
  /** Held while it is the agent's last word, since it may be the turn's ending. */
  let notice: HeardNotice | undefined

  const endSpeech = (goesOn = false): ReadonlyArray<Event> => {
    const { type, key, part, time, text } = speech ?? {}
    const told = notice
    speech = notice = undefined
    if (told) return [observe({ type: "notification", text: told.text })]
    // The key is our own, and would keep a whole text apart from another reading of the same conversation.
    return type && text?.trim()
      ? [observe({ type, time, text, merge: goesOn || part ? { key, part } : undefined })]
      : []
  }

  const speak = (type: Speech["type"], update: Fields, told: Notice | undefined): ReadonlyArray<Event> => {
    const id = update.messageId
    const text = stringOf(fieldsOf(update.content).text) ?? ""
    if (told) {
      const before = endSpeech()
      notice = { ...told, words: text, time: Date.now() }
      return told.ends ? before : [...before, ...endSpeech()]
    }
    const same = speech?.type === type && speech.id === id ? speech : undefined
    const ended = same && same.text.length < partLength ? [] : endSpeech(same !== undefined)
    speech ??= {
      type,
      id,
      key: same?.key ?? next(),
      part: same ? same.part + 1 : 0,
      time: Date.now(),
      text: ""
    }
    speech.text += text
    return ended
  }

  const takeNotice = () => {
    const held = notice
    notice = undefined
    return held
  }

  return { speak, endSpeech, takeNotice }
}
