import { randomUUID } from "node:crypto"
import { homedir } from "node:os"
import { type Event, Guard, type GuardContext, type GuardService, Registry, type Reply } from "@hookline/core"
import { currentInstant, hashOf } from "@hookline/core/support"
import { defaultHome, Home } from "@hookline/home"
import { withTouches } from "@hookline/policy"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { readHook, type Spooled } from "../spool/read.ts"
import { type CallQuestion, type CallRuling, decideCall } from "./call.ts"
import { agentsContext } from "./context.ts"
import { askGuards, type DecideContext, wantedOnError } from "./guards.ts"
import { decide } from "./hook.ts"
import type { Request, Ruling } from "./request.ts"

/** A hook that came with nothing of its agent's process: no variables, no folder and no spool record. */
export type PostedHook = Pick<Request, "agent" | "event" | "payload" | "isElsewhere">

/** Every way of deciding. It records nothing, so a thing may be decided twice. As a Guard, it is all the loaded ones. */
export interface DeciderService extends GuardService {
  /** An installed hook. Its launcher adds the verdict to the spool record, from which the drain makes the event. */
  readonly hook: (request: Request) => Effect.Effect<Ruling>
  /** A hook that was posted to a relay, with what there is to record of it, not yet redacted. */
  readonly posted: (hook: PostedHook) => Effect.Effect<Spooled & { readonly reply: Reply }>
  /** A call in an ACP conversation or a chat. */
  readonly call: (question: CallQuestion) => Effect.Effect<CallRuling>
}

/** What holds for all that one Decider decides. */
export type DeciderOptions = Pick<GuardContext, "teamPolicy">

const make = ({ teamPolicy }: DeciderOptions) =>
  Effect.gen(function* () {
    const services = yield* Effect.context<DecideContext>()
    const [{ translators }, { denials }] = [yield* Registry, yield* Home]
    const hook = (request: Request) => Effect.provide(decide({ ...request, teamPolicy }), services)
    const askAll = (event: Event, context: GuardContext) =>
      Effect.flatMap(agentsContext(), (agents) => askGuards(event, { ...agents, teamPolicy, ...context })).pipe(
        Effect.provide(services)
      )
    return Decider.of({
      hook,
      decide: askAll,
      call: (question) => decideCall(question, (event) => askAll(event, { project: question.project }), denials),
      posted: (posted) =>
        Effect.gen(function* () {
          const request = { ...posted, env: {}, nonce: randomUUID(), hasArrived: true, variable: () => undefined }
          const receivedAt = yield* currentInstant
          const { reply, verdict } = yield* hook(request)
          return { reply, ...readHook(request, { receipt: hashOf(request.nonce), receivedAt, verdict }, translators) }
        })
    })
  })

/** Applies the policy's layers, the plugins' guards, `on_error` and `hookline allow`, and makes the decision's event. */
export class Decider extends Context.Tag("@hookline/hook-runtime/Decider")<Decider, DeciderService>() {
  /** It is also the `Guard` that the ACP bridge and chat ask for. */
  static readonly layer = (options: DeciderOptions = {}): Layer.Layer<Decider | Guard, never, DecideContext> =>
    Layer.effectContext(
      Effect.map(make(options), (decider) => Context.add(Context.make(Decider, decider), Guard, decider))
    )
}

/** Puts a call to the `Guard`. One of a program's own is concluded in the same way, but with no home to keep allowances. */
export const askAboutCall = (question: CallQuestion): Effect.Effect<CallRuling, never, Guard> =>
  Effect.flatMap(Effect.all([Guard, Effect.serviceOption(Decider)]), ([guard, decider]) => {
    if (Option.isSome(decider) && decider.value === guard) return decider.value.call(question)
    const context = { project: question.project }
    const host = { platform: process.platform, home: homedir(), env: process.env }
    return decideCall(question, (event) =>
      Effect.orElse(guard.decide(event, withTouches(event, context, host, defaultHome())), () =>
        wantedOnError([guard], context)
      )
    )
  })
