import type { FileSystem } from "@effect/platform/FileSystem"
import {
  combineDecisions,
  Decision,
  type Event,
  Guard,
  type GuardContext,
  messageOf,
  pass,
  Registry
} from "@hookline/core"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import { within } from "../deadline.ts"
import { logError } from "../error-log.ts"
import type { Home } from "../home.ts"

export type DecideContext = FileSystem | Home | Registry

/** Below the time that the launcher waits for the daemon. */
const guardSeconds = 2

const guardsOf = Effect.map(Registry, ({ plugins }) => plugins.flatMap(({ id, guard }) => (guard ? { id, guard } : [])))

/** Logs an internal failure. It is no opinion, unless a guard wants such failures to deny. */
export const afterFailure = (message: string, context: GuardContext): Effect.Effect<Decision, never, DecideContext> =>
  Effect.gen(function* () {
    yield* logError(message)
    const wishes = yield* Effect.forEach(yield* guardsOf, ({ guard }) =>
      Effect.suspend(() => guard.onError?.(context) ?? Effect.succeed("pass")).pipe(
        Effect.disconnect,
        within(0.5),
        Effect.catchAllCause(() => Effect.succeed("pass"))
      )
    )
    const reason = "hookline could not judge this, and its policy says to deny then. `hookline doctor` shows why."
    return wishes.includes("deny") ? { action: "deny", rule: "on_error", reason } : pass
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

/** What all guards together want. One that throws, hangs or gives nonsense does not silence the others. */
export const askGuards = (event: Event, context: GuardContext): Effect.Effect<Decision, never, DecideContext> =>
  guardsOf.pipe(
    Effect.flatMap(
      Effect.forEach(
        ({ id, guard }) =>
          Effect.suspend(() => guard.decide(event, context)).pipe(
            Effect.flatMap(validate),
            Effect.disconnect,
            within(guardSeconds),
            Effect.catchAllCause((cause) => afterFailure(`Guard ${id}: ${messageOf(Cause.squash(cause))}`, context))
          ),
        { concurrency: "unbounded" }
      )
    ),
    Effect.zipWith(afterLoadFailures(context), (decisions, others) => combineDecisions([...decisions, ...others]))
  )

/** All loaded guards as one. */
export const allGuards: Layer.Layer<Guard, never, DecideContext> = Layer.effect(
  Guard,
  Effect.map(Effect.context<DecideContext>(), (services) => ({
    decide: (event, context) => Effect.provide(askGuards(event, context), services)
  }))
)
