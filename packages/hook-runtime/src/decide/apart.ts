// Hooks ask outside plugins in a process of their own, and last: a denial by the policy must not wait for one even to load.

import { messageOf, Registry } from "@hookline/core"
import { uptimeMs } from "@hookline/core/support"
import { Home, pluginEntries } from "@hookline/home"
import {
  agentAside,
  type GuardAnswer,
  type GuardQuestion,
  type Loaded,
  type Message,
  mayGuard,
  OutsidePlugins,
  pluginProcess
} from "@hookline/plugin-host"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Runtime from "effect/Runtime"
import { envelopeVariables } from "../launcher.ts"
import { type Asking, agentOf, decideRecord } from "./answer.ts"
import { agentsContext, contextFor } from "./context.ts"
import type { Decider } from "./decider.ts"
import type { DecideContext } from "./guards.ts"
import type { Ruling } from "./request.ts"

type Answer = Ruling | "outdated"

/** A plugin may have failed to load for a reason that has passed. */
const retryAfterMs = 60_000

const answerAsGuard = (question: GuardQuestion): Effect.Effect<GuardAnswer, never, DecideContext> =>
  Effect.gen(function* () {
    const guard = (yield* Registry).plugins.find(({ id }) => id === question.plugin)?.guard
    if (!guard) return { failure: "it has been changed or removed" }
    const context = yield* contextFor(question.event, { ...(yield* agentsContext()), ...question.context })
    const decision = yield* guard.decide(question.event, context)
    return { json: JSON.stringify(decision ?? null) }
  }).pipe(Effect.catchAllCause((cause) => Effect.succeed({ failure: messageOf(Cause.squash(cause)) })))

/** Runs as the plugins' process, until the one that started it has gone. */
export const serveApart: Effect.Effect<void, never, DecideContext | Decider> = Effect.gen(function* () {
  const run = Runtime.runPromise(yield* Effect.runtime<DecideContext | Decider>())
  const { all, isOutdated } = yield* OutsidePlugins
  const clock = yield* Effect.clock
  const retryAt = all.some(({ failure }) => failure)
    ? clock.unsafeCurrentTimeMillis() + retryAfterMs
    : Number.POSITIVE_INFINITY
  const send = (message: Message<Answer | GuardAnswer>) => process.send?.(message, () => {})
  const answerTo = async (question: Asking | GuardQuestion) => {
    if ("plugin" in question) return run(answerAsGuard(question))
    return isOutdated() || clock.unsafeCurrentTimeMillis() > retryAt ? "outdated" : run(decideRecord(question))
  }
  process.on("message", async ({ id, question }: { id: number; question: Asking | GuardQuestion }) =>
    send({ id, answer: await answerTo(question) })
  )
  send({ loaded: { mayGuard: mayGuard(all), variables: envelopeVariables((yield* Registry).translators) } })
  if (process.connected)
    yield* Effect.async<void>((resume) => void process.once("disconnect", () => resume(Effect.void)))
})

/** Decides with the bundled guards and, unless they deny, with the outside plugins too. */
export interface Apart {
  /** Gives "outdated" where the plugins have changed, and "loading" where they are not ready within `loadingMs`. */
  readonly decide: (asking: Asking, limits: Limits) => Effect.Effect<Ruling | "outdated" | "loading", never, Decider>
  /** Starts the plugins' process, which otherwise the first call does that needs it, and waits a while for them to load. */
  readonly warmUp: (millis: number) => Promise<Loaded | undefined>
  readonly hasPlugins: boolean
  readonly loaded: () => Loaded | undefined
}

interface Limits {
  /** Absent where no one else could decide, so that loading may take all the time there is. */
  readonly loadingMs?: number
  readonly totalMs: number
}

/** Longer than a guard may take, so that one that can be stopped in its own process is named. */
const answerMs = 3300

/** `args` start this program as the plugins' process. */
export const makeApart = (args: ReadonlyArray<string>): Effect.Effect<Apart, never, DecideContext> =>
  Effect.map(Effect.all([Effect.either(pluginEntries), Home]), ([entries, home]): Apart => {
    const hasPlugins = Either.isLeft(entries) || entries.right.length > 0
    const plugins = pluginProcess<Asking, Answer>(args)

    /** Whether the plugins only add agents, none of which this hook is from. A refresh of the launcher needs them all. */
    const areBystanders = (asking: Asking): boolean =>
      !args.includes("--refresh") &&
      Either.isRight(entries) &&
      entries.right.every((entry) => {
        const aside = agentAside(home, entry)
        return aside !== undefined && aside.id !== agentOf(asking)
      })

    const ask = async (asking: Asking, { loadingMs, totalMs }: Limits): Promise<Answer | Error | "loading"> => {
      const end = uptimeMs() + totalMs
      const notLoaded = await plugins.load(loadingMs ?? totalMs)
      if (notLoaded) return loadingMs === undefined ? notLoaded : "loading"
      return plugins.ask(asking, Math.min(answerMs, end - uptimeMs()))
    }

    return {
      hasPlugins,
      warmUp: async (millis) => (hasPlugins && !(await plugins.load(millis)) ? plugins.loaded() : undefined),
      loaded: plugins.loaded,
      decide: (asking, limits) =>
        Effect.gen(function* () {
          const own = yield* decideRecord(asking)
          const isDenied = own.verdict?.decision.applied === "deny" && !own.plans
          if (!hasPlugins || own.needs || isDenied) return own
          // A notice may be about a rule for an agent that this process does not know.
          if (!own.hasNotice && areBystanders(asking)) return own
          const answer = yield* Effect.promise(() => ask(asking, limits))
          if (!(answer instanceof Error)) return answer
          const names = Either.getOrElse(entries, () => [])
            .map(({ use }) => use)
            .join(", ")
          return yield* decideRecord({
            ...asking,
            failure: `The plugins (${names}) gave no decision: ${answer.message}`
          })
        })
    }
  })
