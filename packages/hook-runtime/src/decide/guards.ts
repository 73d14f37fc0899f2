import type { FileSystem } from "@effect/platform/FileSystem"
import {
  Decision,
  type Event,
  type GuardContext,
  type GuardService,
  type Host,
  isCallRequest,
  messageOf,
  pass,
  Registry
} from "@hookline/core"
import { combineDecisions, isBlank } from "@hookline/core/adapter"
import type { Home } from "@hookline/home"
import { logError } from "@hookline/home"
import { OutsidePlugins, within } from "@hookline/plugin-host"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as ParseResult from "effect/ParseResult"
import * as Runtime from "effect/Runtime"
import * as Schema from "effect/Schema"
import { contextFor } from "./context.ts"
import { noteIfShaped } from "./shaped-tools.ts"

export type DecideContext = FileSystem | Home | Host | Registry

/** Below the time that the launcher waits for the daemon. */
const guardSeconds = 2

const guardsOf = Effect.map(Registry, ({ plugins }) => plugins.flatMap(({ id, guard }) => (guard ? { id, guard } : [])))

/** An internal failure is no opinion, unless one of these guards wants such failures to deny. */
export const wantedOnError = (guards: ReadonlyArray<GuardService>, context: GuardContext): Effect.Effect<Decision> =>
  Effect.gen(function* () {
    const wishes = yield* Effect.forEach(guards, (guard) =>
      Effect.suspend(() => guard.onError?.(context) ?? Effect.succeed("pass")).pipe(
        Effect.disconnect,
        within(0.5),
        Effect.catchAllCause(() => Effect.succeed("pass"))
      )
    )
    const reason = "hookline could not judge this, and its policy says to deny then. `hookline doctor` shows why."
    return wishes.includes("deny") ? { action: "deny", rule: "on_error", reason } : pass
  })

/** Logs an internal failure, and gives what the loaded guards want done about it. */
export const afterFailure = (message: string, context: GuardContext): Effect.Effect<Decision, never, DecideContext> =>
  Effect.gen(function* () {
    yield* logError(message)
    const guards = (yield* guardsOf).map(({ guard }) => guard)
    return yield* wantedOnError(guards, context)
  })

/** A plugin that did not load may have had a guard. */
const afterLoadFailures = (context: GuardContext) =>
  Effect.flatMap(Registry, ({ failures }) =>
    Effect.forEach(failures, ({ message }) => afterFailure(`A plugin did not load: ${message}`, context))
  )

/** Schema's own message would spell out the whole type. */
const explain = (error: ParseResult.ParseError): Error => {
  const issues = ParseResult.ArrayFormatter.formatErrorSync(error)
  const field = issues[0]?.path.join(".")
  if (!field) return new Error("it returned no decision")
  const hint = field === "action" ? 'must be "deny", "ask", "allow" or "pass"' : `is wrong: ${issues[0]?.message}`
  return new Error(`its decision's ${field} ${hint}`)
}

const validate = (decision: unknown) => Effect.mapError(Schema.validate(Decision)(decision), explain)

/** One guard's decision. It fails if the guard does, takes too long or answers with nonsense. */
export const askGuard = (guard: GuardService, event: Event, context: GuardContext): Effect.Effect<Decision, unknown> =>
  Effect.gen(function* () {
    const asking = Effect.flatMap(
      Effect.suspend(() => guard.decide(event, context)),
      validate
    )
    const fiber = Runtime.runFork(yield* Effect.runtime())(asking)
    // Most guards answer at once, and a deadline costs more than they do.
    return yield* fiber.unsafePoll() ??
      Effect.ensuring(within(guardSeconds)(Fiber.join(fiber)), Fiber.interruptFork(fiber))
  })

const askEach = (
  guards: ReadonlyArray<{ readonly id: string; readonly guard: GuardService }>,
  event: Event,
  context: GuardContext
) =>
  Effect.forEach(
    guards,
    ({ id, guard }) =>
      askGuard(guard, event, context).pipe(
        Effect.catchAllCause((cause) => afterFailure(`Guard ${id}: ${messageOf(Cause.squash(cause))}`, context))
      ),
    { concurrency: guards.length }
  )

/** Lets `on_error` decide about a call in which nothing could be found, and tells the user. */
export const afterBlankCall = (problem: string, context: GuardContext): Effect.Effect<Decision, never, DecideContext> =>
  Effect.map(afterFailure(problem, context), (decision) => ({
    ...decision,
    notice: "hookline could not read this call, so no rule was applied to it. `hookline doctor` says more."
  }))

/**
 * What all guards together want. One that throws, hangs or gives nonsense does not silence the others, and outside
 * plugins are not asked about what is denied already.
 */
export const askGuards = (event: Event, known: GuardContext): Effect.Effect<Decision, never, DecideContext> =>
  Effect.gen(function* () {
    const context = yield* contextFor(event, known)
    const [guards, { all, ready = Effect.void }] = [yield* guardsOf, yield* OutsidePlugins]
    const outside = guards.filter(({ id }) => all.some(({ loaded }) => loaded?.id === id))
    const decisions = yield* askEach(
      guards.filter((each) => !outside.includes(each)),
      event,
      context
    )
    const isGuarded = outside.length > 0 || decisions.some(({ policyHash }) => policyHash)
    if (isGuarded) yield* noteIfShaped(event)
    if (decisions.some(({ action }) => action === "deny")) return combineDecisions(decisions)
    if (outside.length > 0) decisions.push(...(yield* Effect.zipRight(ready, askEach(outside, event, context))))
    if (isGuarded && event.via === "hook" && isCallRequest(event) && isBlank(event)) {
      const problem = `${event.agent}: a call of ${event.tool.name} has no command or path where hookline can find one`
      decisions.push(yield* afterBlankCall(problem, context))
    }
    return combineDecisions([...decisions, ...(yield* afterLoadFailures(context))])
  })
