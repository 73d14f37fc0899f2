import type { Event } from "@hookline/core"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { makeConversation } from "./conversation.ts"
import { type AcpError, type AgentIdentity, agentFailure } from "./errors.ts"
import { type BridgeContext, record } from "./gate.ts"
import { makeInterceptor } from "./intercept.ts"
import { type CommandLine, startChild } from "./process.ts"
import { forEachLines, parseLine, send, type Transport, toLine, warn } from "./wire.ts"

/** The agent to stand in front of, and the editor to serve. */
export interface ProxyOptions extends AgentIdentity {
  readonly command: CommandLine
  readonly editor: Transport
  /**
   * Adds the fix to an error that ends a turn, and closes its open calls, instead of passing it on as it came. What
   * the agent says is then recorded before it is passed on.
   */
  readonly explains?: boolean
  /** Told when the agent has gone of its own accord. */
  readonly onExit?: () => void
}

/** How long an agent may take to finish after the editor has left. */
const grace = "3 seconds"

/**
 * Sits between an editor and an ACP agent until one of them leaves. Lines go on as the bytes that came, and only a
 * copy is parsed, since the SDK would drop what it does not know. It fails if the agent did, after telling the editor.
 */
export const proxy = (options: ProxyOptions): Effect.Effect<void, AcpError, BridgeContext> =>
  Effect.gen(function* () {
    const { agent, command, editor } = options
    const conversation = makeConversation(options)
    const interceptor = makeInterceptor(options, conversation)
    // It tells the agent's hooks, since some agents take their answers differently over ACP.
    const child = yield* startChild({ ...command, env: { ...(command.env ?? process.env), HOOKLINE_ACP: "1" } })
    child.stderr.pipe(process.stderr, { end: false })
    yield* Effect.addFinalizer(() => record(conversation.finish()))
    const told = yield* Effect.makeLatch()
    let failure: AcpError | undefined
    let refusal: AcpError | undefined

    /** An agent that has gone between turns is reported at the next request, since an error needs one to answer. */
    const reportFailure = Effect.gen(function* () {
      const { messages, events } = failure ? interceptor.abandon(failure) : { messages: [], events: [] }
      if (!messages.some((message) => "id" in message)) return
      yield* send(editor.output, Buffer.concat(messages.map(toLine)))
      yield* record(events)
      yield* told.open
    })

    const toAgent = forEachLines(editor.input, (lines) =>
      Effect.gen(function* () {
        const events = lines.flatMap((line) => conversation.fromEditor(parseLine(line) ?? {}))
        yield* failure ? Effect.void : send(child.stdin, Buffer.concat(lines))
        yield* record(events)
        yield* reportFailure
      })
    )

    const toEditor = forEachLines(child.stdout, (lines) =>
      Effect.gen(function* () {
        const [ready, events]: [Array<Buffer>, Array<Event>] = [[], []]
        const flush = Effect.suspend(() => {
          const steps = [send(editor.output, Buffer.concat(ready.splice(0))), record(events.splice(0))]
          // A chat looks up what it is told in the record. An editor must not wait for that.
          return Effect.all(options.explains ? steps.reverse() : steps, { discard: true })
        })
        for (const line of lines) {
          const message = parseLine(line)
          if (message?.jsonrpc === undefined) {
            if (line.toString().trim())
              warn(`${agent} printed: ${JSON.stringify(line.toString("utf8", 0, 500).trim())}`)
            continue
          }
          refusal ??= interceptor.refusal(message)
          if (refusal) break
          const explanation = options.explains ? interceptor.explain(message) : undefined
          events.push(...conversation.fromAgent(message))
          const judging = interceptor.guard(message)
          const interception = judging && (yield* Effect.zipRight(flush, judging))
          if (interception) yield* send(child.stdin, toLine(interception.toAgent))
          ready.push(...((interception?.toEditor ?? explanation)?.map(toLine) ?? [line]))
        }
        yield* flush
        if (refusal) yield* child.stop
      })
    )

    const forwarding = yield* Effect.forkScoped(toEditor)
    // Its leftovers would hold its stdout open. What it wrote before is still read.
    const agentLeft = Effect.tap(child.ended, () =>
      Effect.zipRight(child.stop, Effect.timeoutOption(Fiber.join(forwarding), "1 minute"))
    )
    const editorLeft = yield* Effect.forkScoped(
      Effect.all([toAgent, Effect.sync(() => child.stdin.end()), Effect.timeoutOption(child.ended, grace), child.stop])
    )
    const { cause, exitCode, signal } = yield* agentLeft
    if (!refusal && editor.input.readableEnded && (exitCode === 0 || signal !== null)) return
    failure = refusal ?? agentFailure(options, cause)
    options.onExit?.()
    yield* reportFailure
    yield* Effect.race(told.await, Fiber.join(editorLeft))
    if (refusal || exitCode !== 0) return yield* failure
  }).pipe(Effect.scoped)
