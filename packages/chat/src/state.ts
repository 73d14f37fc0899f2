// One chat's state in memory, and its way to and from the disk.

import { shellQuote } from "@hookline/core/install"
import { hashOf, unlessThrown } from "@hookline/core/support"
import * as Clock from "effect/Clock"
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import { makeAnswer } from "./answer.ts"
import { cutOff } from "./endings.ts"
import type { ChatError } from "./errors.ts"
import type { ChatFiles, Saved } from "./files.ts"
import type { Runnable } from "./link.ts"
import { makeTranscript, type Transcript } from "./transcript.ts"
import type { Publish, Session } from "./wire.ts"

export interface StateOptions {
  readonly files: ChatFiles
  readonly publish: Publish
  /** Absent if the agent's plugin has been removed since. */
  readonly plugin: Runnable | undefined
  readonly version: string
}

export interface ChatState {
  readonly chat: () => Saved
  readonly session: () => Session
  /** Publishes the change, if it shows. */
  readonly change: (changes: Partial<Saved>) => void
  /** Writes what has changed. */
  readonly save: (transcript?: Transcript) => Effect.Effect<void, ChatError>
  /** The same, for a turn that must go on. What was not written is tried again at the next. */
  readonly trySave: (transcript?: Transcript) => Effect.Effect<void>
  /** Forgets what another process has pruned, so that no later save brings it back. False if the whole chat has gone. */
  readonly heedPruning: Effect.Effect<boolean>
  /** Reads the chat again, since another relay may share its folder, and ends the turns that a crash left open. */
  readonly load: Effect.Effect<Transcript>
}

const isOtherProcess = (pid: number | undefined): boolean =>
  pid !== undefined && pid !== process.pid && unlessThrown(() => process.kill(pid, 0)) === true

export const makeState = (
  first: Saved,
  origin: "found" | "new",
  { files, publish, plugin, version }: StateOptions
): ChatState => {
  const writing = Effect.unsafeMakeSemaphore(1)
  let [chat, written] = [first, first]
  let isOnDisk = origin === "found"
  let warned: string | undefined

  const session = (): Session => {
    const { id, directory, title = "Untitled chat", time, parentID, agent, agentSession, ran = "acp" } = chat
    const { models, model, modes, mode } = chat
    const words = agentSession ? plugin?.agent?.terminal?.resume?.(agentSession, ran) : undefined
    const terminalCommand = words && `cd ${shellQuote(directory)} && ${words.map(shellQuote).join(" ")}`
    return {
      ...{ id, slug: id.slice(-12), projectID: hashOf(directory), directory, title, version, time, parentID, agent },
      hookline: { agentSession, terminalCommand, models, model, modes, mode }
    }
  }

  const change = (changes: Partial<Saved>) => {
    const before = JSON.stringify(session())
    chat = { ...chat, ...changes }
    const info = session()
    if (JSON.stringify(info) !== before) publish("session.updated", { sessionID: chat.id, info })
  }

  const heedPruning = Effect.gen(function* () {
    const cut = isOnDisk ? yield* files.prunedTo(chat.id) : 0
    if (cut > (chat.prunedTo ?? 0))
      change({ title: undefined, todos: [], prunedTo: Number.isFinite(cut) ? cut : yield* Clock.currentTimeMillis })
    return Number.isFinite(cut)
  })

  const save = (transcript?: Transcript) =>
    Effect.gen(function* () {
      if (chat === written && !transcript?.unsaved.size) return
      yield* heedPruning
      const [current, ids] = [chat, [...(transcript?.unsaved ?? [])]]
      const messages = ids.flatMap((id) => transcript?.get(id) ?? [])
      yield* files.save(current, messages)
      written = current
      isOnDisk = true
      for (const message of messages)
        if (transcript?.get(message.info.id) === message) transcript.unsaved.delete(message.info.id)
    }).pipe(Effect.uninterruptible, writing.withPermits(1))

  const trySave = (transcript?: Transcript) =>
    Effect.catchAll(save(transcript), ({ message }) => {
      const isNews = message !== warned
      warned = message
      return isNews ? Console.error(`hookline: a chat was not saved: ${message}`) : Effect.void
    })

  const load = Effect.gen(function* () {
    const stored = chat === written ? yield* files.read(chat.id) : undefined
    // The title in memory may be one that is not kept on disk.
    if (stored) chat = written = { ...stored, id: chat.id, title: stored.title ?? chat.title }
    const transcript = makeTranscript(yield* files.messages(chat.id), publish)
    if (chat.open.length === 0 || isOtherProcess(chat.pid)) return transcript
    for (const id of chat.open) {
      const prompt = transcript.get(id)?.info
      const last = transcript.messages().findLast(({ info }) => info.role === "assistant" && info.parentID === id)?.info
      const hasEnded = last?.role === "assistant" && last.finish !== undefined && last.finish !== "tool-calls"
      if (prompt?.role === "user" && !hasEnded)
        makeAnswer({ transcript, prompt, cwd: chat.directory, mode: chat.mode }).end({ error: cutOff })
    }
    change({ open: [] })
    yield* trySave(transcript)
    return transcript
  })

  return { chat: () => chat, session, change, save, trySave, heedPruning, load }
}
