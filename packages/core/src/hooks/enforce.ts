import type { Decision } from "../decision.ts"
import { compact } from "../observation.ts"
import type { Enforcement } from "../translator.ts"

/** Cursor drops longer context whole, and Claude Code cuts it. */
const contextLimit = 10_000

const cannotAsk = "This needs the user's approval, which a hook cannot ask for here. Ask the user to do it themselves."

const denial = (decision: Decision, explanation: string): Decision => ({
  ...decision,
  action: "deny",
  reason: decision.reason ? `${decision.reason} ${explanation}` : explanation
})

/** What a hook cannot do gently it does by denying, so that the rule still holds. */
const escalate = (decision: Decision, can: ReadonlyArray<Enforcement>): Decision => {
  const { action, input } = decision
  if (action === "ask" && !can.includes("ask") && !can.includes("ask-later")) return denial(decision, cannotAsk)
  if (action === "deny" || !input || can.includes("rewrite")) return decision
  const command = input.command ?? input.command_line
  return denial(decision, `Use this instead: ${typeof command === "string" ? command : JSON.stringify(input)}`)
}

const defaultReasons = {
  deny: "Denied by hookline.",
  ask: "hookline asks for approval.",
  allow: undefined,
  pass: undefined
}

/** The part of a decision that a hook with these abilities can carry out. A denial or question always has a reason. */
export const enforceable = (wanted: Decision, can: ReadonlyArray<Enforcement>): Decision => {
  const decision = escalate(wanted, can)
  const action = decision.action !== "pass" && can.includes(decision.action) ? decision.action : "pass"
  return compact({
    action,
    reason: action === "pass" ? undefined : decision.reason || defaultReasons[action],
    context: can.includes("context") ? decision.context?.slice(0, contextLimit) || undefined : undefined,
    input: can.includes("rewrite") && action !== "deny" ? decision.input : undefined,
    keepWorking: can.includes("keep-working") ? decision.keepWorking || undefined : undefined
  })
}
