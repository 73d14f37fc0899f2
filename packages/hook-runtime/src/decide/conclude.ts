// From what the guards want to what the agent is told and the record keeps. Every way of deciding ends here.
import type { Decision, Event, RecordedDecision } from "@hookline/core"
import { isNeutral, type Provenance, strength, toEvent } from "@hookline/core/adapter"
import { compact } from "@hookline/core/support"
import { type Passage, settle } from "./allowance.ts"

/** Whether a decision is worth recording, although it may change nothing. */
export const hasOpinion = (decision: Decision): boolean =>
  !isNeutral(decision) || Boolean(decision.audit ?? decision.opaque ?? decision.lifted)

/** The record names the rule that was lifted, or else the strictest audit rule. Any other would seem never to match, and the enforced one never to act. */
const othersOf = (wanted: Decision, applied: Decision, named: string | undefined): RecordedDecision["others"] => {
  const least = Math.max(strength(wanted.action), strength("allow"))
  const stricter = [wanted.audits ?? wanted.audit ?? []]
    .flat()
    .filter(({ action, rule }) => strength(action) > least && rule !== named)
  const others = [
    ...(wanted.action === "ask" || applied.action === "deny"
      ? [compact({ rule: wanted.rule, action: wanted.action })]
      : []),
    ...new Map(stricter.map(({ rule, action }) => [rule, compact({ rule, action, audit: true })])).values()
  ]
  return others.length > 0 ? others : undefined
}

const toRecorded = (wanted: Decision, applied: Decision): RecordedDecision => {
  const { audit } = wanted
  const isStricter = audit && (isNeutral(wanted) || strength(audit.action) > strength(wanted.action))
  const audited = isStricter && !wanted.lifted ? audit : undefined
  const { action, reason, rule, opaque } = wanted.lifted ?? audited ?? wanted
  return compact({
    action,
    applied: applied.action,
    reason: audited ? reason : (applied.reason ?? reason),
    rule,
    policyHash: wanted.policyHash,
    teamPolicyHash: wanted.teamPolicyHash,
    audit: audited && true,
    others: (audited ?? wanted.lifted) && othersOf(wanted, applied, rule),
    opaque,
    allowedOnce: wanted.lifted && true,
    rewritten: applied.input && true,
    context: applied.context,
    keepWorking: applied.keepWorking
  })
}

/**
 * Carries a decision out, as far as the agent can be made to. With a `passage`, a denial that the user has allowed is
 * lifted, and any other gets the code for that.
 */
export const conclude = <Answer extends { readonly applied: Decision }>(
  wanted: Decision,
  carryOut: (decision: Decision) => Answer,
  passage?: Passage
): { readonly answer: Answer; readonly recorded: RecordedDecision | undefined } => {
  const denies = (each: Decision) => carryOut(each).applied.action === "deny"
  const { decision = wanted, hint } = passage ? settle(wanted, denies, passage) : {}
  const plain = carryOut(decision)
  const reason = `${plain.applied.reason} ${hint}`
  const answer = hint ? carryOut({ ...decision, action: "deny", input: undefined, reason }) : plain
  return { answer, recorded: hasOpinion(decision) ? toRecorded(decision, answer.applied) : undefined }
}

/** The `decision.made` event about a request. `delivery` names the occasion on which it was judged. */
export const decisionEvent = (
  { id, agent, time, receivedAt, session, parentSession, subagent, turn, cwd, tool, merge }: Event,
  decision: RecordedDecision,
  via: Provenance["via"],
  delivery: string
): Event =>
  toEvent(
    {
      type: "decision.made",
      ...{ time, session, parentSession, subagent, turn, cwd, tool },
      decision: { request: id, ...decision },
      merge: { fingerprint: merge?.fingerprint }
    },
    { agent, via, receivedAt, channel: merge?.channel, identity: `${delivery}\ndecision` }
  )
