import { type Decision, type Event, pass } from "@hookline/core"
import { type CommandHooks, type Fields, fieldsOf, type HookOutput, stringOf } from "@hookline/core/adapter"
import { canonicalJson, compact, unlessThrown } from "@hookline/core/support"
import { isRecord } from "effect/Predicate"
import { claudeCalls } from "./calls.ts"

/** Claude Code reads stdout as JSON only if it starts so, and then at any exit code. */
const jsonIn = ({ stdout }: HookOutput): Fields | undefined =>
  stdout.trimStart().startsWith("{") ? unlessThrown(() => fieldsOf(JSON.parse(stdout))) : undefined

/** Each changed value goes where the agent's own input had the old one. A change that has no such place denies. */
const rewriteOf = (updated: unknown, event: Event): Partial<Decision> => {
  if (!isRecord(updated)) return {}
  const [[call, another], native] = [claudeCalls(event), fieldsOf(event.tool?.input)]
  const changes = Object.entries(updated)
    .filter(([key, value]) => key !== "description" && canonicalJson(value) !== canonicalJson(call?.input[key]))
    .map(([key, value]) => {
      const own = Object.keys(native).find((each) => native[each] === call?.input[key])
      return [Object.hasOwn(native, key) || event.tool?.kind === "mcp" ? key : own, value] as const
    })
  if (changes.length === 0) return {}
  return another || changes.some(([key]) => key === undefined)
    ? { action: "deny", reason: `Use this instead: ${JSON.stringify(updated)}` }
    : { input: { ...native, ...Object.fromEntries(changes) } }
}

const verdictOn = (json: Fields, specific: Fields, event: Event): Partial<Decision> => {
  const answer = fieldsOf(specific.decision)
  const given = specific.permissionDecision ?? answer.behavior ?? (json.decision === "approve" && "allow")
  const action = (["deny", "ask", "allow"] as const).find((each) => each === given)
  const reason = stringOf(specific.permissionDecisionReason ?? answer.message ?? json.reason)
  return { ...(action && { action, reason }), ...(action !== "deny" && rewriteOf(specific.updatedInput, event)) }
}

/** What a hook's exit code and output mean in Claude Code. */
export const decisionOf: CommandHooks["decisionOf"] = ({ event: name }, output, event) => {
  const parsed = jsonIn(output)
  const json = parsed ?? {}
  const specific = fieldsOf(json.hookSpecificOutput)
  const isBlocked = output.exitCode === 2 || json.decision === "block"
  const stated = json.decision === "block" ? json.reason : specific.permissionDecisionReason
  const objection = isBlocked ? stringOf(stated) || output.stderr.trim() || "A hook objected." : undefined
  const takesText = output.exitCode === 0 && !parsed && (name === "SessionStart" || name === "UserPromptSubmit")
  const context = (takesText ? output.stdout.trim() : stringOf(specific.additionalContext)) || undefined
  const told = { ...pass, context, notice: stringOf(json.systemMessage) }
  const halt = json.continue === false ? (stringOf(json.stopReason) ?? "A hook ended the turn.") : undefined
  const denial = objection ?? halt
  switch (name) {
    case "PreToolUse":
      return compact({ ...told, ...(denial ? { action: "deny", reason: denial } : verdictOn(json, specific, event)) })
    case "PermissionRequest":
      return compact({ ...told, ...verdictOn({}, specific, event) })
    case "UserPromptSubmit":
      return compact({ ...told, ...(denial && { action: "deny", reason: denial }) })
    case "PostToolUse":
    case "PostToolUseFailure":
      return compact({ ...told, context: [denial, context].filter(Boolean).join("\n\n") || undefined })
    case "Stop":
      return compact({ ...told, context: undefined, keepWorking: halt ? undefined : (objection ?? context) })
    default:
      return compact(told)
  }
}
