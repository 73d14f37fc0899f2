import {
  type Answer,
  combineDecisions,
  compact,
  type Decision,
  type Envelope,
  type Event,
  type GuardContext,
  type Host,
  hashOf,
  installStatus,
  isNeutral,
  managedStatus,
  pass,
  Registry,
  type Reply,
  senderOf,
  strength,
  type TranslatorService,
  textReply,
  translateEnvelope
} from "@hookline/core"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { Home } from "../home.ts"
import { type SpoolHeader, toEnvelope } from "../spool/record.ts"
import type { Verdict } from "../spool/verdict.ts"
import { afterFailure, askGuards, type DecideContext } from "./guards.ts"
import { mayKeepWorking } from "./loop-guard.ts"
import { projectOf } from "./project.ts"

/** A hook's request, as the spool record has it. */
export type Request = SpoolHeader & Pick<GuardContext, "teamPolicy"> & { readonly payload: Uint8Array }

/** The reply for the agent. There is a verdict to record whenever a guard had an opinion. */
export interface Ruling {
  readonly reply: Reply
  readonly verdict?: Verdict | undefined
}

const hasOpinion = (decision: Decision): boolean => !isNeutral(decision) || Boolean(decision.audit ?? decision.opaque)

const toVerdict = (index: number, wanted: Decision, { applied }: Answer): Verdict => {
  const { audit } = wanted
  const audited = audit && (isNeutral(wanted) || strength(audit.action) > strength(wanted.action)) ? audit : undefined
  const { action, reason, rule, opaque } = audited ?? wanted
  const decision = {
    action,
    applied: applied.action,
    reason: audited ? reason : (applied.reason ?? reason),
    rule,
    policyHash: wanted.policyHash,
    teamPolicyHash: wanted.teamPolicyHash,
    audit: audited && true,
    opaque,
    rewritten: applied.input && true,
    context: applied.context,
    keepWorking: applied.keepWorking
  }
  return { index, decision: compact(decision), input: applied.input }
}

/** A rewritten input is judged again. That can only make the decision stricter, and is not rewritten further. */
const judge = (sender: TranslatorService, envelope: Envelope, event: Event, index: number, context: GuardContext) =>
  Effect.gen(function* () {
    const first = yield* askGuards(event, context)
    if (first.keepWorking && !(yield* mayKeepWorking(event, envelope.receipt)))
      return { ...first, keepWorking: undefined }
    if (!first.input || first.action === "deny") return first
    const rewritten = Either.getOrUndefined(sender.translate(sender.withInput(envelope, first.input)))?.[index]
    const second = rewritten ? yield* askGuards(rewritten, context) : pass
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

const decideReadable = (
  sender: TranslatorService,
  envelope: Envelope,
  events: ReadonlyArray<Event>,
  { teamPolicy }: Request
) =>
  Effect.gen(function* () {
    const project = yield* projectOf(sender, envelope, events[0])
    const decisions = yield* Effect.forEach(events, (event, index) =>
      judge(sender, envelope, event, index, { project, teamPolicy })
    )
    const wanted = combineDecisions(decisions)
    if (!hasOpinion(wanted)) return { reply: textReply(sender.neutral) }
    const shadowed = sender.agent !== envelope.agent && (yield* hasOwnHooks(sender, project))
    // The extra copy still denies, in case the agent's own hook does not run. All else would be said twice.
    const answer = sender.reply({ ...envelope, shadowed }, wanted)
    if (shadowed && answer.applied.action !== "deny") return { reply: textReply(sender.neutral) }
    const strongest = decisions.findIndex((decision) => hasOpinion(decision) && decision.action === wanted.action)
    return { reply: answer.reply, verdict: toVerdict(Math.max(strongest, 0), wanted, answer) }
  })

/** With no payload to go by, only the hooks that guard calls can be told to deny. */
const decideUnreadable = (named: TranslatorService, request: Request, problem: string) =>
  Effect.gen(function* () {
    const { agent, event, env, cwd } = request
    const project = (named.projectVariable && env[named.projectVariable]) || cwd
    const decision = yield* afterFailure(`${agent} ${event ?? "hook"}: ${problem}`, { project })
    const example = named.example({ kind: "shell", command: "true", cwd: project ?? "/" })
    const hook = event === undefined || event === example.event ? example : { event, payload: {} }
    const guardsCalls = named.hooks[hook.event]?.records.includes("tool.requested")
    const answer = named.reply({ agent, env, receipt: "", receivedAt: "", ...hook }, guardsCalls ? decision : pass)
    return { reply: answer.reply, verdict: isNeutral(answer.applied) ? undefined : toVerdict(0, decision, answer) }
  })

/** Decides one hook. It records nothing, so the daemon and a fallback may both run it. */
export const decide = (request: Request): Effect.Effect<Ruling, never, DecideContext | Host> =>
  Effect.gen(function* () {
    const { translators } = yield* Registry
    const named = translators.find(({ agent }) => agent === request.agent)
    if (!named) return { reply: textReply("") }
    const delivery = Either.flatMap(toEnvelope(request, hashOf(request.nonce), new Date().toISOString()), (envelope) =>
      Either.map(translateEnvelope(translators, envelope), (events) => ({ envelope, events }))
    )
    if (Either.isLeft(delivery)) return yield* decideUnreadable(named, request, delivery.left.message)
    const { envelope, events } = delivery.right
    return yield* decideReadable(senderOf(translators, envelope) ?? named, envelope, events, request)
  })
