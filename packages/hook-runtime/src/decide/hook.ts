import { type Decision, type Envelope, type Event, pass, Registry, type TranslatorService } from "@hookline/core"
import {
  combineDecisions,
  hasFacts,
  isNeutral,
  senderOf,
  shapeOf,
  strength,
  textReply,
  translateEnvelope,
  type Work
} from "@hookline/core/adapter"
import { installStatus, managedStatus } from "@hookline/core/install"
import { currentInstant, hashOf } from "@hookline/core/support"
import { Home, logError } from "@hookline/home"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { guardsCalls } from "../launcher.ts"
import type { Delivery, Wish } from "../run/plan.ts"
import { toEnvelope } from "../spool/record.ts"
import type { Passage } from "./allowance.ts"
import { conclude, hasOpinion } from "./conclude.ts"
import { agentsContext, hookContext } from "./context.ts"
import { afterBlankCall, afterFailure, askGuards, type DecideContext } from "./guards.ts"
import { mayKeepWorking } from "./loop-guard.ts"
import type { Request, Ruling } from "./request.ts"
import { remainsOf } from "./unreadable.ts"

/** Gives a decision in the agent's own terms. `index` is the place of the judged event among the payload's. */
const rule = (sender: TranslatorService, envelope: Envelope, wanted: Decision, index: number, passage?: Passage) => {
  const { answer, recorded } = conclude(wanted, (decision) => sender.reply(envelope, decision), passage)
  const verdict = recorded && { index, decision: recorded, input: answer.applied.input }
  return { applied: answer.applied, ruling: { reply: answer.reply, verdict, hasNotice: wanted.notice !== undefined } }
}

/**
 * A rewritten input is judged again. That can only make the decision stricter, and is not rewritten further. `ran` is
 * what the event's commands want, which keep their own count of sending the agent back.
 */
const judge = (
  { sender, envelope }: Delivery,
  event: Event,
  index: number,
  ask: (event: Event) => Effect.Effect<Decision, never, DecideContext>,
  ran: Decision | undefined
) =>
  Effect.gen(function* () {
    const asked = yield* ask(event)
    const isLooping = asked.keepWorking && !(yield* mayKeepWorking(event, envelope.receipt))
    const own = isLooping ? { ...asked, keepWorking: undefined } : asked
    // The commands were given the policy's rewrite, so theirs includes it.
    const first = ran ? { ...combineDecisions([own, ran]), input: ran.input ?? own.input } : own
    if (!first.input || first.action === "deny") return first
    const rewritten = Either.getOrUndefined(sender.translate(sender.withInput(envelope, first.input)))?.[index]
    const second = rewritten ? yield* ask(rewritten) : pass
    if (strength(second.action) > strength("allow")) return combineDecisions([first, second])
    return first.action === "allow" && second.action !== "allow" ? { ...first, action: "pass" as const } : first
  })

/** Whether the sender has working hooks of its own, which will get this payload too. */
const hasOwnHooks = (sender: TranslatorService, project: string | undefined) =>
  Effect.gen(function* () {
    const installer = (yield* Registry).plugins.find(({ translator }) => translator === sender)?.installer
    const { root: home } = yield* Home
    if (!installer) return false
    if ((yield* managedStatus({ translator: sender, installer }, home)).files.length > 0) return true
    return yield* Effect.exists(project ? (["user", "project"] as const) : (["user"] as const), (scope) =>
      Effect.map(
        installStatus({ translator: sender, installer }, { home, scope, project: project ?? home }),
        ({ files, findings }) => files.length > 0 && findings.every(({ level }) => level !== "problem")
      )
    )
  })

const passageOf = ({ agent, scope, event: hook, receipt, receivedAt }: Envelope, event: Event) =>
  Effect.map(Home, ({ denials }): Passage => {
    const lane = [agent, scope, hook, event.type, event.merge?.channel, event.merge?.echo].join()
    return { denials, calls: [event], lane, receipt, now: Date.parse(receivedAt) }
  })

const decideReadable = (
  sender: TranslatorService,
  envelope: Envelope,
  events: ReadonlyArray<Event>,
  request: Request
) =>
  Effect.gen(function* () {
    const context = yield* hookContext(sender, envelope, events[0], request)
    const [delivery, { commands }, wishes] = [{ sender, envelope, context }, request, [] as Array<Wish>]
    const decisions = yield* Effect.forEach(events, (given, index) => {
      const ask = (event: Event) => {
        const add = (work: Work) => void wishes.push({ index, event, work })
        return askGuards(event, commands ? { ...context, planner: { add, changed: commands.changed } } : context)
      }
      return judge(delivery, given, index, ask, commands?.results?.[index])
    })
    const guarded = combineDecisions([
      ...decisions,
      request.failure ? yield* afterFailure(request.failure, context) : pass
    ])
    const neutral: Ruling = { reply: textReply(sender.neutral) }
    const index = Math.max(
      0,
      decisions.findIndex((each) => hasOpinion(each) && each.action === guarded.action)
    )
    const event = events[index]
    if (!event || (!hasOpinion(guarded) && !guarded.notice && wishes.length === 0)) return neutral
    const shadowed = sender.agent !== envelope.agent && (yield* hasOwnHooks(sender, context.project))
    const {
      plans = [],
      told = pass,
      fallback = pass
    } = wishes.length > 0 && !shadowed
      ? yield* Effect.flatMap(
          Effect.promise(() => import("../run/plan.ts")),
          ({ planFor }) => planFor(delivery, wishes, commands?.results)
        )
      : {}
    const wanted =
      told.action === "deny"
        ? { ...combineDecisions([guarded, told]), input: undefined }
        : told.notice
          ? combineDecisions([guarded, told])
          : guarded
    const passage = request.isAllowable?.() ? yield* passageOf(envelope, event) : undefined
    const answer = (decision: Decision, through?: Passage) =>
      hasOpinion(decision) || decision.notice
        ? rule(sender, { ...envelope, shadowed }, decision, index, through)
        : { applied: pass, ruling: neutral }
    const { applied, ruling } = answer(wanted, passage)
    if (applied.action === "deny") return ruling
    // The extra copy still denies, in case the agent's own hook does not run. All else would be said twice.
    if (shadowed) return neutral
    if (plans.length === 0) return ruling
    return { ...(hasOpinion(fallback) ? answer(combineDecisions([fallback, wanted])).ruling : ruling), plans }
  })

/** Only the hooks that guard calls can be answered without their payload. */
const decideUnreadable = (named: TranslatorService, request: Request, problem: string) =>
  Effect.gen(function* () {
    const { agent, env, cwd, teamPolicy, variable, isElsewhere } = request
    const { event: remains, hook, isWhole, opaque } = remainsOf(request)
    const project = (named.projectVariable && env[named.projectVariable]) || remains.cwd || cwd
    const context = { project, teamPolicy, variable, isElsewhere, opaque, ...(yield* agentsContext(env)) }
    // Not a command, about which some agents would ask at a later hook.
    const example = named.example({ kind: "edit", path: "/", cwd: project ?? "/" })
    const event = request.event ?? (hook !== undefined && Object.hasOwn(named.hooks, hook) ? hook : example.event)
    const message = `${agent} ${request.event ?? "hook"}: ${problem}`
    const { records = [], enforces = [] } = named.hooks[event] ?? {}
    if (!guardsCalls({ records, enforces }))
      return yield* Effect.as(logError(message), { reply: textReply(named.neutral) })
    const found = yield* askGuards(remains, context)
    const isFound = hasFacts(shapeOf(remains))
    const failed =
      isWhole && isFound ? yield* Effect.as(logError(message), pass) : yield* afterBlankCall(message, context)
    const isTold = found.policyHash !== undefined && !isFound && isNeutral(found)
    // The rest of the call is not known, so it can be neither approved nor changed.
    const restrained = { ...found, action: found.action === "allow" ? "pass" : found.action, input: undefined } as const
    const decision = combineDecisions([restrained, isTold ? failed : { ...failed, notice: undefined }])
    const payload = event === example.event ? example.payload : {}
    const { applied, ruling } = rule(named, { agent, env, receipt: "", receivedAt: "", event, payload }, decision, 0)
    return isNeutral(applied) ? { ...ruling, verdict: undefined } : ruling
  })

/** Decides one hook. It records nothing, so the daemon and a fallback may both run it. */
export const decide = (request: Request): Effect.Effect<Ruling, never, DecideContext> =>
  Effect.gen(function* () {
    const { translators } = yield* Registry
    const named = translators.find(({ agent }) => agent === request.agent)
    if (!named)
      return yield* Effect.as(request.failure ? logError(request.failure) : Effect.void, { reply: textReply("") })
    const delivery = Either.flatMap(toEnvelope(request, hashOf(request.nonce), yield* currentInstant), (envelope) =>
      Either.map(translateEnvelope(translators, envelope), (events) => ({ envelope, events }))
    )
    if (Either.isLeft(delivery)) return yield* decideUnreadable(named, request, delivery.left.message)
    const { envelope, events } = delivery.right
    return yield* decideReadable(senderOf(translators, envelope) ?? named, envelope, events, request)
  })
