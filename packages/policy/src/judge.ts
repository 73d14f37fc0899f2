import { type Decision, type Event, isCallRequest, messageOf } from "@hookline/core"
import { combineDecisions } from "@hookline/core/adapter"
import { compact, hashOf } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import type { Rule } from "./format/schema.ts"
import type { PolicyLayer } from "./layers/layers.ts"
import { approvals } from "./match/allow.ts"
import { type Call, callOf, callWithin } from "./match/call.ts"
import { checkoutFinder } from "./match/checkout.ts"
import { type Condition, loadCondition } from "./match/condition.ts"
import type { Place } from "./match/place.ts"
import { otherRootsFor } from "./match/roots.ts"
import { type Match, matchRule, type View } from "./match/rule.ts"
import { rewriteInput } from "./rewrite.ts"
import { guardsCalls, type LayerRule, restricts } from "./rule.ts"
import { noSelfAllowance } from "./self-allowance.ts"
import { isComputed } from "./shell/command.ts"
import { scriptOf } from "./work/script.ts"

/** A rule that applies to a call. */
export interface Hit {
  readonly layer: PolicyLayer
  readonly rule: LayerRule
  readonly matches: ReadonlyArray<Match>
  /** It is recorded and not enforced. */
  readonly audit: boolean
}

/** A decision, and how the policy came to it. */
export interface Judgement {
  readonly decision: Decision
  readonly hits: ReadonlyArray<Hit>
  /** Conditions that failed, each with its rule. */
  readonly errors: ReadonlyArray<string>
  readonly call: Call
}

const reasonOf = (rule: Rule, detail?: string): string =>
  [rule.reason?.trim(), detail, `(hookline rule: ${rule.id})`].filter(Boolean).join(" ")

/** Whether `hookline allow` cannot lift a layer's verdicts. */
export const isBinding = ({ name }: PolicyLayer): boolean => name === "system" || name === "team"

/** Makes a verdict one that `hookline allow` cannot lift. */
const bound = (verdict: Decision): Decision => {
  const { action, reason, rule, opaque } = verdict
  return action === "deny" || action === "ask"
    ? { ...verdict, binding: compact({ action, reason, rule, opaque }) }
    : verdict
}

const ownAction = ({ run, action }: Rule) => (run ? undefined : action) ?? "pass"

const verdictOf = ({ rule, layer }: Hit, event: Event): Decision => {
  const { id, context } = rule
  const action = ownAction(rule)
  const keepWorking = event.continued ? undefined : rule.keep_working
  const verdict = { action, rule: id, reason: action === "pass" ? undefined : reasonOf(rule), context, keepWorking }
  return isBinding(layer) ? bound(verdict) : verdict
}

const rewriteOf = (hits: ReadonlyArray<Hit>, { tool }: Event): ReadonlyArray<Decision> => {
  if (!tool) return []
  const rewritings = hits
    .flatMap(({ rule, matches }) => (rule.rewrite ? [{ rule, rewrite: rule.rewrite, matches }] : []))
    .filter((rewriting) => Object.keys(rewriteInput(tool, [rewriting])).length > 0)
    // Where two change one word the first wins, and that should be the one for the nearest project.
    .sort((a, b) => (b.rewrite.within?.length ?? 0) - (a.rewrite.within?.length ?? 0))
  const rule = rewritings[0]?.rule
  const { input, advice } = rule ? rewriteInput(tool, rewritings) : {}
  if (!rule || (!input && !advice)) return []
  const verdict: Decision = { action: advice ? "deny" : "pass", rule: rule.id, reason: reasonOf(rule, advice), input }
  // Letting the call through as it came would lift the rewrite.
  const isRequired = hits.some((hit) => isBinding(hit.layer) && rewritings.some((each) => each.rule === hit.rule))
  return [
    isRequired ? { ...verdict, binding: { action: "deny", rule: rule.id, reason: reasonOf(rule, advice) } } : verdict
  ]
}

const opaqueVerdict = ({ onOpaque }: PolicyLayer, why: string): Decision => ({
  action: onOpaque,
  opaque: true,
  rule: "on_opaque",
  reason: `hookline cannot judge this call: ${why}. Write it out with plain names and paths, or in smaller parts. (hookline rule: on_opaque)`
})

const failure = (why: string): Decision => ({
  action: "deny",
  rule: "on_error",
  reason: `${why} (hookline rule: on_error)`
})

/** A command that is given the call's files would not hear of those whose names are only known when it runs. */
const cannotBeGivenFiles = ({ run = "" }: Rule, matches: ReadonlyArray<Match>, doubt: string | undefined): boolean =>
  scriptOf(run) !== run &&
  (doubt !== undefined ||
    matches.flatMap(({ step, target }) => target ?? step.targets()).some(({ path }) => isComputed(path)))

const judgeWith = (
  layers: ReadonlyArray<PolicyLayer>,
  call: Call,
  condition: (source: string) => Condition | undefined
): Judgement => {
  const { event, place } = call
  const hits: Array<Hit> = []
  const grants: Array<Hit & { readonly view: View }> = []
  const errors = new Set<string>()
  const enforced: Array<Decision> = []
  const audited: Array<Decision> = []
  const failsClosed = layers.some((layer) => layer.onError === "deny")
  const mustFailClosed = layers.some((layer) => layer.onError === "deny" && isBinding(layer))
  for (const layer of layers) {
    const add = (audit: boolean, verdict: Decision, binds = isBinding(layer)) =>
      audit ? audited.push(verdict) : enforced.push(binds ? bound(verdict) : verdict)
    const seen = layer.visited && layer.root ? callWithin(call, layer.root) : call
    if (layer.unusable && failsClosed && isCallRequest(event))
      add(layer.audit, failure(`${layer.path} is broken. Ask the user to run "hookline policy check".`), mustFailClosed)
    for (const rule of layer.rules) {
      const audit = layer.audit || rule.mode === "audit"
      const judged = rule.action === "allow" || (rule.rewrite && !restricts(rule)) ? seen.stated() : seen
      const holds = (source: string) => {
        try {
          return condition(source)?.(judged.event, place.spend)
        } catch (cause) {
          const why = `The condition of rule ${rule.id} failed: ${messageOf(cause).split("\n")[0]}.`
          errors.add(why)
          if (failsClosed) add(audit, failure(why), mustFailClosed)
          return undefined
        }
      }
      const otherRoots = otherRootsFor(call, rule, layer.root)
      const view = { call: judged, root: layer.root ?? place.project, otherRoots, holds }
      if (rule.action === "allow") {
        grants.push({ layer, rule, audit, view, matches: [] })
        continue
      }
      const { matches, doubt } = matchRule(rule, view)
      const lacksFiles = isCallRequest(event) && guardsCalls(rule) && cannotBeGivenFiles(rule, matches, doubt)
      if (lacksFiles) add(audit, opaqueVerdict(layer, doubt ?? "the name of a file is computed"))
      // A command that guards calls gets to see one that might be its business.
      if (matches.length > 0 || (doubt && rule.run && isCallRequest(event))) hits.push({ layer, rule, audit, matches })
      else if (doubt && restricts(rule)) add(audit, opaqueVerdict(layer, doubt))
    }
    // Of a call that was cut short, even the tool may be unknown, so any rule might have matched.
    const mayMatter =
      layer.statesOnOpaque || (call.isCut && layer.rules.some((rule) => restricts(rule) && rule.mode !== "audit"))
    const opaque = mayMatter && isCallRequest(event) ? call.opaque() : undefined
    if (opaque) add(layer.audit, opaqueVerdict(layer, opaque))
  }
  const selfAllowance = matchRule(noSelfAllowance, {
    call,
    root: place.project,
    otherRoots: () => [],
    holds: () => false
  })
  if (selfAllowance.matches.length > 0)
    enforced.unshift(bound({ action: "deny", rule: noSelfAllowance.id, reason: reasonOf(noSelfAllowance) }))
  const approved = approvals(grants.filter(({ audit }) => !audit))
  hits.push(...(approved.length > 0 ? approved : approvals(grants).filter(({ audit }) => audit)))

  const live = hits.filter(({ audit }) => !audit)
  const rewrites = rewriteOf(live, call.stated().event)
  // What was allowed is the call as it came, and a rewrite makes it another.
  const verdicts = live
    .filter(({ rule }) => rewrites.length === 0 || rule.action !== "allow")
    .map((hit) => verdictOf(hit, event))
  const would = [
    ...hits
      .filter(({ audit }) => audit)
      .map(({ rule }): Decision => ({ action: ownAction(rule), rule: rule.id, reason: reasonOf(rule) })),
    ...audited
  ]
  const combined = combineDecisions([
    ...verdicts,
    ...rewrites,
    ...enforced,
    ...would.map((audit): Decision => ({ action: "pass", audit }))
  ])
  const decision = compact({
    ...combined,
    input: combined.action === "deny" ? undefined : combined.input,
    policyHash: layers.length > 0 ? hashOf(layers.map(({ hash }) => hash)) : undefined,
    teamPolicyHash: layers.find(({ name }) => name === "team")?.fileHash
  })
  return { decision, hits, errors: [...errors], call }
}

/** Applies layers to a call. Each layer is judged on its own and the strongest verdict wins, so none can loosen another. */
export const judgeCall = (layers: ReadonlyArray<PolicyLayer>, call: Call): Effect.Effect<Judgement> =>
  Effect.gen(function* () {
    const conditions = new Map<string, Condition>()
    // A first round finds out which conditions matter to this event, so that most calls never load CEL.
    for (;;) {
      const missing = new Set<string>()
      const judgement = judgeWith(layers, call, (source) => {
        if (!conditions.has(source)) missing.add(source)
        return conditions.get(source)
      })
      if (missing.size === 0) return judgement
      for (const source of missing) conditions.set(source, yield* loadCondition(source))
    }
  })

/** The same for an event in a given place. */
export const judge = (layers: ReadonlyArray<PolicyLayer>, event: Event, place: Place): Effect.Effect<Judgement> =>
  Effect.suspend(() => judgeCall(layers, callOf(event, place, checkoutFinder(place.disk, place.home))))
