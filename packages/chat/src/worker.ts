// Runs one chat's turns, one after another, in its agent.

import type { ContentBlock, SessionUpdate } from "@agentclientprotocol/sdk"
import type { AcpClient, AcpError } from "@hookline/acp-bridge"
import type { Event, Host } from "@hookline/core"
import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Scope from "effect/Scope"
import { type Answer, makeAnswer } from "./answer.ts"
import type { Approvals } from "./approvals.ts"
import { type Ending, failureOf, hiddenError } from "./endings.ts"
import type { Saved } from "./files.ts"
import { type Link, openLink, type Runnable } from "./link.ts"
import type { ChatState } from "./state.ts"
import type { Transcript } from "./transcript.ts"
import type { Message, Publish, TurnError, UserMessage } from "./wire.ts"

/** A prompt that has been taken. */
export interface Turn {
  readonly prompt: UserMessage
  readonly blocks: Array<ContentBlock>
  /** What the prompt itself chose. */
  readonly choices: Pick<Saved, "model" | "mode">
  readonly stop: Deferred.Deferred<TurnError>
  readonly done: Deferred.Deferred<Message>
}

/** Gives a recorded session's entries from a time on, in order. */
export type Latest = (agent: string, session: string, since: number) => Effect.Effect<ReadonlyArray<Event>, unknown>

export interface WorkerOptions {
  readonly state: ChatState
  readonly transcript: Transcript
  readonly approvals: Approvals
  readonly publish: Publish
  readonly plugin: Runnable
  readonly version: string
  readonly latest: Latest | undefined
}

type Needs = AcpClient | Host

export interface Worker {
  readonly transcript: Transcript
  /** Starts the agent, unless it is running. */
  readonly connect: Effect.Effect<Link, AcpError, Needs>
  readonly disconnect: Effect.Effect<void>
  /** The running turn, and those that wait. */
  readonly turns: ReadonlyArray<Turn>
  readonly add: (turn: Turn) => Effect.Effect<void, never, Needs>
  /** Ends all turns with this error, and waits until they have. */
  readonly stop: (error: TurnError) => Effect.Effect<void>
}

/** How long an agent may take to heed a cancel before it is ended. */
const grace = "6 seconds"

/** How long the end of a turn may wait for the record. */
const patience = "3 seconds"

export const makeWorker = (options: WorkerOptions): Worker => {
  const { state, transcript, approvals, publish, plugin, version, latest } = options
  const { id: sessionID, directory: cwd } = state.chat()
  const save = state.trySave(transcript)
  const turns: Array<Turn> = []
  let live: { readonly scope: Scope.CloseableScope; link?: Link } | undefined
  let answer: Answer | undefined
  /** Opens when a call has failed, since only the record knows whether a hook had a hand in that. */
  const callFailed = Effect.unsafeMakeLatch()

  const onUpdate = (update: SessionUpdate) => {
    // Outside a turn, updates are the replay of a loaded session.
    if (!answer) return
    answer.update(update)
    const kind = update.sessionUpdate
    const hasFailed = "toolCallId" in update && "status" in update && update.status === "failed"
    if (hasFailed || answer.lacksCall()) callFailed.unsafeOpen()
    if (kind === "current_mode_update" || kind === "config_option_update") state.change(live?.link?.choices() ?? {})
    if (kind === "usage_update" && update.cost?.currency === "USD") state.change({ cost: update.cost.amount })
    if (kind !== "plan") return
    const todos = update.entries.map(({ content, status, priority }) => ({ content, status, priority }))
    state.change({ todos })
    publish("todo.updated", { sessionID, todos })
  }

  const disconnect = Effect.suspend(() => {
    const scope = live?.scope
    live = undefined
    return scope ? Scope.close(scope, Exit.void) : Effect.void
  }).pipe(Effect.uninterruptible)

  /** A new session counts its cost from nothing. */
  const enter = (agentSession: string) =>
    Effect.suspend(() => {
      const { agentSession: former = agentSession, formerSessions = [] } = state.chat()
      const left = former !== agentSession && { formerSessions: [...formerSessions, former], cost: 0 }
      state.change({ agentSession, ...left })
      return save
    })

  const connect = Effect.gen(function* () {
    if (live?.link?.isAlive()) return live.link
    yield* disconnect
    const [scope, chat] = [yield* Scope.make(), state.chat()]
    live = { scope }
    const link = yield* openLink({
      ...{ plugin, chat, version, onUpdate },
      onPermission: ({ toolCall, options }) =>
        Effect.suspend(() => (answer ? approvals.ask(answer.ask(toolCall), options) : Effect.succeed(undefined))),
      onSession: enter
    }).pipe(Scope.extend(scope))
    live = { scope, link }
    const { ran, takesImages } = link
    const { models, model, modes, mode } = link.choices()
    state.change({ ran, takesImages, models, modes, model: chat.model ?? model, mode: chat.mode ?? mode })
    return link
  }).pipe(Effect.onError(() => disconnect))

  /** A model that the agent refuses must not stay chosen, or no later turn could run. */
  const prepare = ({ choices: { model, mode } }: Turn) =>
    Effect.tap(connect, (link) =>
      link
        .choose({ model: model ?? state.chat().model, mode: mode ?? state.chat().mode })
        .pipe(Effect.ensuring(Effect.sync(() => state.change(link.choices()))))
    )

  const converse = (turn: Turn, open: () => void): Effect.Effect<Ending, AcpError, Needs> =>
    Effect.gen(function* () {
      const stopped = Deferred.await(turn.stop)
      const link = yield* (yield* Deferred.isDone(turn.stop)) ? stopped : Effect.raceFirst(prepare(turn), stopped)
      if (!("prompt" in link)) return { error: link }
      open()
      const asking = yield* Effect.fork(link.prompt(turn.blocks))
      const first = yield* Effect.raceFirst(Effect.zipRight(Fiber.await(asking), Effect.void), stopped)
      if (!first) return yield* Fiber.join(asking)
      // Repeated, since a cancel may overtake its prompt.
      const cancelling = Effect.forever(Effect.zipRight(link.cancel, Effect.sleep("1 second")))
      const ending = yield* Effect.raceFirst(Fiber.join(asking), cancelling).pipe(
        Effect.timeout(grace),
        Effect.orElse(() => Effect.as(disconnect, {}))
      )
      return { ...ending, error: first }
    })

  /** A turn goes on without the record, which then cannot correct what the agent says. */
  const recordedSince = (since: number | undefined): Effect.Effect<ReadonlyArray<Event>> => {
    const { agentSession } = state.chat()
    if (!latest || !agentSession || since === undefined) return Effect.succeed([])
    return Effect.orElseSucceed(
      Effect.timeout(Effect.disconnect(latest(plugin.id, agentSession, since)), patience),
      () => []
    )
  }

  const run = (turn: Turn) =>
    Effect.gen(function* () {
      const { prompt } = turn
      const before = state.chat().cost
      const mode = turn.choices.mode ?? state.chat().mode
      const own = makeAnswer({ transcript, prompt, cwd, mode, runner: plugin.runner })
      let since: number | undefined
      const heedRecord = Effect.suspend(() => recordedSince(since)).pipe(Effect.tap(own.heed))
      const heeding = yield* Effect.fork(Effect.forever(Effect.all([callFailed.await, callFailed.close, heedRecord])))
      const told: Ending = yield* converse(turn, () => {
        answer = own
        since = Date.now()
      }).pipe(Effect.catchAllCause((cause) => Effect.succeed({ error: failureOf(plugin.id, Cause.squash(cause)) })))
      answer = undefined
      approvals.withdraw()
      yield* Fiber.interruptFork(heeding)
      const entries = yield* heedRecord
      // The ending of the turn before may have come late.
      const last = entries.findLast(({ type, subagent }) => /^(turn.ended|prompt.submitted)$/.test(type) && !subagent)
      const recorded = last?.type === "turn.ended" ? last : undefined
      const identity = { agent: plugin.id, runner: plugin.runner }
      const ending = { ...told, error: told.error ?? hiddenError(identity, recorded, own.lastWord()) }
      const { cost: total = 0, open, time } = state.chat()
      // Some agents count from nothing again when they restart.
      const cost = before === undefined ? 0 : total >= before ? total - before : total
      const message = own.end({ ...ending, cost })
      state.change({
        open: open.filter((id) => id !== prompt.id),
        time: { ...time, updated: yield* Clock.currentTimeMillis }
      })
      if (ending.error) publish("session.error", { sessionID, error: ending.error })
      yield* save
      return message
    })

  const announce = (isBusy: boolean) => {
    publish("session.status", { sessionID, status: { type: isBusy ? "busy" : "idle" } })
    if (!isBusy) publish("session.idle", { sessionID })
  }

  const work = Effect.gen(function* () {
    yield* Effect.fork(Effect.forever(Effect.delay(save, "500 millis")))
    for (let turn = turns[0]; turn; ) {
      const [{ done }, message]: [Turn, Message] = [turn, yield* run(turn)]
      turns.shift()
      turn = turns[0]
      if (!turn) announce(false)
      yield* Deferred.succeed(done, message)
    }
  })

  return {
    ...{ transcript, connect, disconnect, turns },
    add: (turn) =>
      Effect.suspend(() => {
        turns.push(turn)
        if (turns.length > 1) return Effect.void
        announce(true)
        return Effect.asVoid(Effect.forkDaemon(Effect.interruptible(work)))
      }),
    stop: (error) =>
      Effect.gen(function* () {
        const stopping = [...turns]
        for (const { stop } of stopping.toReversed()) yield* Deferred.succeed(stop, error)
        for (const { done } of stopping) yield* Deferred.await(done)
      })
  }
}
