import * as Schema from "effect/Schema"
import { type Action, actions } from "./event.ts"

const Verdict = Schema.Struct({
  action: Schema.Literal(...actions),
  reason: Schema.optional(Schema.String),
  rule: Schema.optional(Schema.String),
  /** The request could not be judged, and `action` is the fallback for that. */
  opaque: Schema.optional(Schema.Boolean)
})

/** What a Guard wants done about one event. */
export const Decision = Schema.Struct({
  ...Verdict.fields,
  /** Text for the model. */
  context: Schema.optional(Schema.String),
  /** The tool's whole native input, rewritten. */
  input: Schema.optional(Schema.Record({ key: Schema.String, value: Schema.Unknown })),
  /** At the end of a turn: what the agent should go on with. */
  keepWorking: Schema.optional(Schema.String),
  /** The user has let the call through once, and this is what it was spared. */
  lifted: Schema.optional(Verdict),
  /** What would have been decided outside audit mode. It is recorded, never enforced. */
  audit: Schema.optional(Verdict),
  /** Where several rules are in audit mode, what each would have decided. */
  audits: Schema.optional(Schema.Array(Verdict)),
  /** What is left of the verdict once the user has let the call through with `hookline allow`. */
  binding: Schema.optional(Verdict),
  /** Text for the user. Where a hook cannot show any, the model is asked to pass it on. */
  notice: Schema.optional(Schema.String),
  policyHash: Schema.optional(Schema.String),
  teamPolicyHash: Schema.optional(Schema.String)
})
export interface Decision extends Schema.Schema.Type<typeof Decision> {}

/** No opinion. */
export const pass: Decision = { action: "pass" }

/** Orders actions: `deny` beats `ask` beats `allow` beats `pass`. */
export const strength = (action: string): number => actions.indexOf(action as Action)

/** Whether a decision gives the agent nothing to act on. */
export const isNeutral = (decision: Decision): boolean =>
  decision.action === "pass" && !decision.context && !decision.input && !decision.keepWorking

const strongest = <A extends { readonly action: Action; readonly reason?: string | undefined }>(
  verdicts: ReadonlyArray<A>
): A | undefined =>
  verdicts.toSorted((a, b) => strength(b.action) - strength(a.action) || Number(!a.reason) - Number(!b.reason))[0]

const joined = (texts: ReadonlyArray<string | undefined>): string | undefined =>
  [...new Set(texts.filter(Boolean))].join("\n\n") || undefined

const auditsOf = (decisions: ReadonlyArray<Decision>): Decision["audits"] => {
  const all = decisions.flatMap((decision) => decision.audits ?? decision.audit ?? [])
  return all.length > 1 ? all : undefined
}

/** The strongest action with its reason, all the context and requests to keep working, and the first rewrite. */
export const combineDecisions = (decisions: ReadonlyArray<Decision>): Decision => ({
  ...(strongest(decisions.filter((decision) => !isNeutral(decision) || decision.opaque)) ?? pass),
  context: joined(decisions.map((decision) => decision.context)),
  keepWorking: joined(decisions.map((decision) => decision.keepWorking)),
  input: decisions.find((decision) => decision.input)?.input,
  audit: strongest(decisions.flatMap((decision) => decision.audit ?? [])),
  audits: auditsOf(decisions),
  binding: strongest(decisions.flatMap((decision) => decision.binding ?? [])),
  notice: joined(decisions.map((decision) => decision.notice)),
  policyHash: decisions.find((decision) => decision.policyHash)?.policyHash,
  teamPolicyHash: decisions.find((decision) => decision.teamPolicyHash)?.teamPolicyHash
})
