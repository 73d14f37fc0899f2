import type { Decision } from "../decision.ts"
import { jsonReply } from "../hooks/reply.ts"
import type { Reply } from "../translator.ts"
import { demandMark } from "./hooks.ts"

/** Turns a decision into the reply to a hook. */
export type Render = (decision: Decision, delivery: { readonly event: string }) => Reply

const block = (reason: string | undefined): Reply => jsonReply({ decision: "block", reason })

const specific = (event: string, fields: object) => ({ hookEventName: event, ...fields })

/** The agent is about to ask anyway, so `ask` needs no words. */
const permissionReply = ({ action, reason }: Decision, event: string): Reply => {
  const decision = { behavior: action, message: action === "deny" ? reason : undefined }
  return jsonReply(action === "ask" ? {} : { hookSpecificOutput: specific(event, { decision }) })
}

/** Replies that give the verdict on a call as `hookSpecificOutput.permissionDecision`. */
export const nestedReplies: Render = (decision, { event }) => {
  const { action, reason, context, input, keepWorking } = decision
  if (keepWorking) return block(keepWorking)
  if (event === "PermissionRequest") return permissionReply(decision, event)
  if (event === "UserPromptSubmit" && action === "deny") return block(reason)
  return jsonReply({
    hookSpecificOutput: specific(event, {
      permissionDecision: action === "pass" ? undefined : action,
      permissionDecisionReason: reason,
      updatedInput: input,
      additionalContext: context
    })
  })
}

/** The same for an agent in which a demand to keep working comes back as a prompt. */
export const markedReplies: Render = (decision, delivery) =>
  decision.keepWorking ? block(demandMark + decision.keepWorking) : nestedReplies(decision, delivery)

/** The words that an agent wants in {@link topLevelReplies}, where they are not the dialect's. */
export interface ReplyWords {
  /** The `decision` that denies. */
  readonly deny?: string
  /** The key of a rewritten input. */
  readonly input?: string
  /** Goes in front of a demand to keep working. */
  readonly demandMark?: string
}

/** Replies that deny with a top-level `decision`, and have `hookSpecificOutput` only if there is more to say. */
export const topLevelReplies =
  ({ deny = "block", input: inputKey = "updatedInput", demandMark = "" }: ReplyWords = {}): Render =>
  (decision, { event }) => {
    const { action, reason, context, input, keepWorking } = decision
    if (keepWorking) return block(demandMark + keepWorking)
    if (event === "PermissionRequest") return permissionReply(decision, event)
    return jsonReply({
      decision: action === "deny" ? deny : undefined,
      reason,
      hookSpecificOutput: (context ?? input) && specific(event, { additionalContext: context, [inputKey]: input })
    })
  }
