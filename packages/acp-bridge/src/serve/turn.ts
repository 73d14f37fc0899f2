import { randomUUID } from "node:crypto"
import type { AgentContext, PromptResponse, RequestPermissionRequest, SessionUpdate } from "@agentclientprotocol/sdk"
import { FileSystem } from "@effect/platform/FileSystem"
import type { Event, Format, Usage } from "@hookline/core"
import {
  fieldsOf,
  type Headless,
  type Observation,
  type Progress,
  type TurnRequest,
  toEvent
} from "@hookline/core/adapter"
import { currentInstant } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import { ask } from "../connection.ts"
import { type AcpError, type AgentIdentity, agentFailure } from "../errors.ts"
import { type BridgeContext, judge, record } from "../gate.ts"
import { type CommandLine, startChild } from "../process.ts"
import { chunk, makeCallPresenter, toolCallOf } from "../updates.ts"
import { forEachLines, parseLine, send } from "../wire.ts"

/** An agent that is run headless, one process a turn. */
export interface HeadlessAgent extends AgentIdentity {
  readonly headless: Headless
  /** The format of its output. */
  readonly format: Format
  /** Its program, and any arguments of the user's own. */
  readonly command: CommandLine
}

export interface Turn<R> {
  readonly request: Omit<TurnRequest, "scratch">
  readonly cwd: string
  readonly client: AgentContext
  /** Completes when the editor cancels. */
  readonly cancelled: Effect.Effect<void>
  /** Told the agent's own id of the session, as soon as it is known, and again if the agent moves to a new one. */
  readonly onSession: (native: string) => Effect.Effect<void, never, R>
}

/** Time for an agent to save its chat, or to heed an interrupt. Some never exit by themselves. */
const grace = "2 seconds"

const permissionOptions = [
  { optionId: "allow", name: "Allow", kind: "allow_once" },
  { optionId: "reject", name: "Reject", kind: "reject_once" }
] as const

const updateOf = (progress: Progress): SessionUpdate | undefined => {
  if (progress.type === "text") return chunk("agent_message_chunk", progress.text)
  if (progress.type === "thought") return chunk("agent_thought_chunk", progress.text)
  if (progress.type === "plan")
    return { sessionUpdate: "plan", entries: progress.entries.map((entry) => ({ ...entry, priority: "medium" })) }
  if (progress.type !== "context") return undefined
  const { used, size, costUsd: amount } = progress
  const cost = amount !== undefined && { cost: { amount, currency: "USD" } }
  return { sessionUpdate: "usage_update", used, size, ...cost }
}

const tokensOf = ({ input = 0, output = 0, cacheRead = 0, cacheWrite = 0 }: Usage) => ({
  inputTokens: input,
  outputTokens: output,
  cachedReadTokens: cacheRead,
  cachedWriteTokens: cacheWrite,
  totalTokens: input + output + cacheRead + cacheWrite
})

const startTurn = (target: HeadlessAgent, request: Turn<never>["request"]) =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const scratch = yield* fs.makeTempDirectoryScoped({ prefix: "hookline-" })
    const start = target.headless.start({ ...request, scratch })
    for (const [path, text] of Object.entries(start.files ?? {})) yield* fs.writeFileString(path, text, { mode: 0o600 })
    return start
  }).pipe(Effect.mapError(({ message }) => agentFailure(target, message)))

/** Runs one turn, shows it to the editor as it goes, and records it. */
export const runTurn = <R>(
  target: HeadlessAgent,
  turn: Turn<R>
): Effect.Effect<PromptResponse, AcpError, BridgeContext | FileSystem | R> =>
  Effect.gen(function* () {
    const { agent, headless, format, command } = target
    const { request, cwd, client } = turn
    const sessionId = request.session
    const { args, input } = yield* startTurn(target, request)
    const child = yield* startChild({ ...command, args: [...args, ...command.args], cwd })
    const [follow, reader, calls] = [headless.follow(), format.open({}), makeCallPresenter()]
    const over = yield* Effect.makeLatch()
    const requests = new Map<string | undefined, Event>()
    const sessions = new Set<string>()
    const state: {
      /** The session that holds the prompt. */
      session?: string
      end?: Event | undefined
      usage?: Event["usage"]
      isCancelled?: boolean
      isBusy?: boolean
    } = {}
    const receivedAt = yield* currentInstant
    const observe = (observation: Observation) =>
      toEvent(
        { session: state.session, cwd, ...observation },
        { agent, via: "acp", receivedAt, identity: randomUUID() }
      )

    const show = (updates: ReadonlyArray<SessionUpdate>) =>
      Effect.forEach(updates, (update) =>
        Effect.ignore(ask(() => client.notify("session/update", { sessionId, update })))
      )

    const approve = ({ tool, answer }: Extract<Progress, { type: "approval" }>) =>
      Effect.gen(function* () {
        const asked = requests.get(tool.id) ?? observe({ type: "permission.requested", tool })
        // The input may have been rewritten by a hook since it was requested.
        const { action, reason } = yield* judge({
          request: { ...asked, tool },
          project: cwd,
          can: ["deny", "ask", "allow"]
        })
        if (action === "deny" || action === "allow")
          return yield* send(child.stdin, answer(action === "deny" ? reason : undefined))
        const params: RequestPermissionRequest = {
          sessionId,
          toolCall: toolCallOf(tool, tool.id ?? asked.id),
          options: [...permissionOptions]
        }
        const response = yield* Effect.option(ask(() => client.request("session/request_permission", params)))
        const isAllowed = Option.exists(response, (given) => fieldsOf(fieldsOf(given).outcome).optionId === "allow")
        yield* send(child.stdin, answer(isAllowed ? undefined : "The user doesn't want this to be done."))
      })

    /** An agent that clears its context goes on in a new session. */
    const enter = (session: string) =>
      Effect.gen(function* () {
        const isFirst = sessions.size === 0
        sessions.add(session)
        state.session ??= session
        yield* turn.onSession(session)
        yield* record([
          observe(isFirst ? { type: "prompt.submitted", text: request.prompt } : { type: "session.started", session })
        ])
      })

    /** The turn ends in the session in which it began, and as the editor saw it end. */
    const asEnding = (event: Event): Event => ({
      ...event,
      ...(state.session && { session: state.session }),
      ...(state.isCancelled && { status: "cancelled", merge: { ...event.merge, presumed: "cancelled" } })
    })

    const take = (events: ReadonlyArray<Event>) =>
      Effect.gen(function* () {
        for (const { session, parentSession } of events)
          if (session && !parentSession && !sessions.has(session)) yield* enter(session)
        for (const event of events) if (event.type === "tool.requested") requests.set(event.tool?.id, event)
        yield* record(events.map((event) => (event.type === "turn.ended" ? asEnding(event) : event)))
      })

    const readLine = (line: Buffer) =>
      Effect.gen(function* () {
        const fields = parseLine(line)
        if (!fields) return
        const progress = follow(fields)
        const events = Either.getOrElse(reader.read(fields), () => [])
        for (const step of progress) if (step.type === "diff") calls.addDiff(step)
        // Recorded first, since a chat looks up what it is shown.
        yield* take(events)
        yield* show([...progress.flatMap((step) => updateOf(step) ?? []), ...events.flatMap(calls.show)])
        for (const step of progress) if (step.type === "approval") yield* Effect.forkScoped(approve(step))
        for (const step of progress) if (step.type === "busy") state.isBusy = step.isBusy
        state.end = events.find(({ type }) => type === "turn.ended") ?? state.end
        state.usage = events.find(({ usage }) => usage?.scope === "turn")?.usage ?? state.usage
        yield* state.end && !state.isBusy ? over.open : over.close
      })

    yield* Effect.forkScoped(Effect.map(send(child.stdin, input), () => headless.interrupt ?? child.stdin.end()))
    const reading = yield* Effect.forkScoped(forEachLines(child.stdout, Effect.forEach(readLine)))
    const cancel = Effect.gen(function* () {
      yield* turn.cancelled
      state.isCancelled = true
      if (headless.interrupt)
        yield* Effect.timeoutOption(Effect.zipRight(send(child.stdin, headless.interrupt), Effect.never), grace)
      yield* child.stop
    })
    const hasExited = Effect.gen(function* () {
      yield* Effect.raceAll([over.await, Effect.asVoid(child.ended), cancel])
      child.stdin.end()
      return Option.isSome(yield* Effect.timeoutOption(child.ended, grace))
    })
    // It may take up further work just after a result.
    yield* Effect.repeat(hasExited, { until: (exited) => exited || !state.isBusy })
    yield* child.stop
    yield* Effect.timeoutOption(Effect.raceFirst(Fiber.join(reading), over.await), "1 minute")
    yield* take(Either.getOrElse(reader.finish?.() ?? Either.right([]), () => []))

    const { end, usage, isCancelled } = state
    const failure = end?.status === "ok" ? undefined : agentFailure(target, end?.error ?? (yield* child.ended).cause)
    yield* show(calls.close(isCancelled ? "Cancelled." : (failure?.message ?? "The turn ended before this call did.")))
    if (isCancelled) return { stopReason: "cancelled" as const }
    if (failure) return yield* failure
    return { stopReason: "end_turn" as const, ...(usage && { usage: tokensOf(usage) }) }
  }).pipe(Effect.scoped)
