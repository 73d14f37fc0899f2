// One chat's door: what may be asked of it, one request at a time.

import type { FileSystem } from "@effect/platform/FileSystem"
import { type AcpClient, titleOf } from "@hookline/acp-bridge"
import type { Event, Host } from "@hookline/core"
import * as Clock from "effect/Clock"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import { type Approvals, makeApprovals } from "./approvals.ts"
import { showEarlier } from "./earlier.ts"
import { aborted, cutOff } from "./endings.ts"
import { ChatError, invalid, noSession, stopping } from "./errors.ts"
import type { Saved } from "./files.ts"
import { allowed, blocksOf, checkChoices, checkParts, showPrompt } from "./prompts.ts"
import type { Seats, Sitter } from "./seats.ts"
import { type ChatState, makeState, type StateOptions } from "./state.ts"
import { makeTranscript, type Transcript } from "./transcript.ts"
import type { Message, Prompt, Publish, TurnError } from "./wire.ts"
import { type Latest, makeWorker, type Worker } from "./worker.ts"

export interface RoomOptions extends StateOptions {
  readonly seats: Seats
  readonly latest: Latest | undefined
  readonly folders: ReadonlyArray<string>
}

/** What a chat needs to run its agent. */
export type RoomContext = AcpClient | FileSystem | Host

export interface Room extends Pick<ChatState, "chat" | "session"> {
  readonly approvals: Approvals
  readonly isBusy: () => boolean
  /** Starts a new chat's agent, to learn what it offers, and saves the chat with any earlier conversation. */
  readonly begin: (earlier: ReadonlyArray<Event>) => Effect.Effect<void, ChatError, RoomContext>
  readonly messages: Effect.Effect<ReadonlyArray<Message>, ChatError>
  /** Succeeds once the prompt is on disk, with a way to wait for its answer. */
  readonly prompt: (prompt: Prompt) => Effect.Effect<Effect.Effect<Message>, ChatError, RoomContext>
  readonly abort: Effect.Effect<void>
  readonly rename: (title: string) => Effect.Effect<void, ChatError>
  /** Ends its turns and its agent for good, and keeps its files. */
  readonly close: Effect.Effect<void>
  readonly remove: Effect.Effect<void, ChatError>
  /** Drops from memory what another process has pruned, unless a turn is running. False once the whole chat has gone. */
  readonly heedPruning: Effect.Effect<boolean>
}

const queueLimit = 32

/** A chat that was found on disk, or a new one that is yet to `begin`. */
export const makeRoom = (first: Saved, origin: "found" | "new", options: RoomOptions): Room => {
  const { files, plugin, version, seats, folders, latest } = options
  const sessionID = first.id
  let isAnnounced = origin === "found"
  const publish: Publish = (type, properties) => {
    if (isAnnounced) options.publish(type, properties)
  }
  const state = makeState(first, origin, { ...options, publish })
  const approvals = makeApprovals(publish)
  const lock = Effect.unsafeMakeSemaphore(1).withPermits(1)
  let worker: Worker | undefined
  let [callers, usedAt] = [0, 0]
  let refusal: ChatError | undefined

  const isBusy = () => (worker?.turns.length ?? 0) > 0

  const giveUpSeat = () => {
    worker = undefined
    seats.leave(sitter)
  }

  const leave = Effect.gen(function* () {
    if (worker) yield* Effect.zipRight(worker.disconnect, state.trySave(worker.transcript))
    giveUpSeat()
  })

  const sitter: Sitter = {
    idleSince: () => (callers > 0 || isBusy() ? undefined : Math.max(usedAt, state.chat().time.updated)),
    rest: Effect.uninterruptible(lock(Effect.suspend(() => (isBusy() ? Effect.void : leave))))
  }

  /** A client that hangs up must not leave a change half made. */
  const alone = <A, R>(effect: Effect.Effect<A, ChatError, R>) =>
    Effect.suspend(() => {
      callers++
      return lock(Effect.suspend(() => refusal ?? effect))
    }).pipe(
      Effect.ensuring(
        Effect.map(Clock.currentTimeMillis, (now) => {
          callers--
          usedAt = now
        })
      ),
      Effect.uninterruptible
    )

  const transcriptNow = Effect.suspend(() => (worker ? Effect.succeed(worker.transcript) : state.load))

  const seated = (transcript: Transcript) =>
    Effect.gen(function* () {
      if (!plugin) return yield* invalid(`No plugin can run ${first.agent} any more. Add it again to go on.`)
      yield* seats.take(sitter)
      worker ??= makeWorker({ state, transcript, approvals, publish, plugin, version, latest })
      return worker
    })

  const check = (given: Prompt, transcript: Transcript) =>
    Effect.gen(function* () {
      const chat = state.chat()
      // The allowed folders may have changed since it began, and so may a link.
      yield* allowed(folders, chat.directory, "Directory")
      if (!worker && chat.open.length > 0)
        return yield* invalid(`This chat is at work in another relay (process ${chat.pid}). Use that one, or stop it.`)
      if (given.messageID && transcript.get(given.messageID))
        return yield* invalid(`This chat already has a message ${given.messageID}.`)
      if (chat.open.length >= queueLimit) {
        const message = `${queueLimit} prompts are waiting in this chat, which is the limit. Wait, or stop it.`
        return yield* new ChatError({ reason: "overloaded", message })
      }
      return { choices: yield* checkChoices(given, chat), parts: yield* checkParts(given.parts, folders, chat) }
    })

  const prompt = (given: Prompt) =>
    Effect.gen(function* () {
      const transcript = yield* transcriptNow
      const { choices, parts } = yield* check(given, transcript)
      const { add } = yield* seated(transcript)
      // Tried before anything shows, so that a prompt which cannot be kept is refused whole.
      state.change({ time: { ...first.time, updated: yield* Clock.currentTimeMillis }, pid: process.pid })
      yield* state.save(transcript)
      const { title, held, open, model } = state.chat()
      const info = showPrompt(transcript, { ...state.chat(), model: choices.model ?? model }, { ...given, parts })
      state.change({
        title: title ?? titleOf(parts.find((part) => part.type === "text")?.text),
        ...(given.noReply ? { held: [...held, info.id] } : { held: [], open: [...open, info.id] })
      })
      yield* state.trySave(transcript)
      if (given.noReply) return Effect.succeed({ info, parts: transcript.get(info.id)?.parts ?? [] })
      const context = held
        .flatMap((id) => transcript.get(id)?.parts ?? [])
        .filter((part) => part.type === "text" || part.type === "file")
      const blocks = blocksOf([{ type: "text", text: given.system ?? "" }, ...context, ...parts])
      const [stop, done] = [yield* Deferred.make<TurnError>(), yield* Deferred.make<Message>()]
      yield* add({ prompt: info, blocks, choices, stop, done })
      return Deferred.await(done)
    })

  const begin = (earlier: ReadonlyArray<Event>) =>
    Effect.gen(function* () {
      const transcript = makeTranscript([], publish)
      const { connect } = yield* seated(transcript)
      // An agent may keep its terminal's sessions apart from its ACP's, and then only a headless run finds them.
      const headless = Effect.suspend(() => {
        state.change({ ran: "headless" })
        return connect
      })
      yield* connect.pipe(
        Effect.catchIf(
          () => Boolean(first.agentSession && plugin?.runner.headless),
          () => headless
        ),
        Effect.mapError(({ message }) => invalid(message)),
        Effect.interruptible
      )
      showEarlier(transcript, state.chat(), earlier)
      yield* Effect.onError(state.save(transcript), () => Effect.ignore(files.remove(sessionID)))
      isAnnounced = true
      publish("session.created", { sessionID, info: state.session() })
    }).pipe(Effect.onError(() => Effect.map(worker?.disconnect ?? Effect.void, giveUpSeat)))

  const stop = (error: TurnError) => Effect.suspend(() => worker?.stop(error) ?? Effect.void)

  const remove = alone(
    Effect.gen(function* () {
      yield* Effect.all([stop(aborted), leave, files.remove(sessionID)])
      refusal = noSession(sessionID)
      publish("session.deleted", { sessionID, info: state.session() })
    })
  )

  const heedPruning = Effect.gen(function* () {
    if (callers > 0 || isBusy()) return true
    if (!(yield* state.heedPruning)) return yield* Effect.as(Effect.ignore(remove), false)
    const oldest = worker?.transcript.messages()[0]?.info.time.created
    if (oldest !== undefined && oldest < (state.chat().prunedTo ?? 0)) yield* sitter.rest
    return true
  })

  return {
    ...{ chat: state.chat, session: state.session, approvals, isBusy, remove, heedPruning },
    begin: (earlier) => alone(begin(earlier)),
    messages: alone(Effect.map(transcriptNow, ({ messages }) => messages())),
    prompt: (given) => alone(prompt(given)),
    // After the lock, so that it reaches a prompt which was sent just before.
    abort: Effect.zipRight(lock(Effect.void), Effect.uninterruptible(stop(aborted))),
    rename: (title) =>
      alone(
        Effect.flatMap(Effect.zip(transcriptNow, Clock.currentTimeMillis), ([transcript, updated]) => {
          state.change({ title: title.slice(0, 500), time: { ...first.time, updated } })
          return state.save(transcript)
        })
      ),
    close: Effect.suspend(() => {
      refusal ??= stopping()
      return lock(Effect.zipRight(stop(cutOff), leave))
    })
  }
}
