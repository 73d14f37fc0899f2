import type { Envelope } from "@hookline/core"
import { isRecord, isString } from "effect/Predicate"
import { hooks } from "./hooks.ts"
import type { Payload } from "./payload.ts"

const renamed = new Map([
  ["UserPromptSubmit", "userPromptSubmitted"],
  ["Stop", "agentStop"]
])

const camelCaseKey = (event: string): string => renamed.get(event) ?? event.charAt(0).toLowerCase() + event.slice(1)

/** For a camelCase payload that was piped in without its event: the first of these fields that it has tells. */
const telltales: ReadonlyArray<readonly [field: keyof Payload, event: string]> = [
  ["errorContext", "errorOccurred"],
  ["serverName", "preMcpToolCall"],
  ["toolResult", "postToolUse"],
  ["error", "postToolUseFailure"],
  ["toolName", "preToolUse"],
  ["transformedPrompt", "userPromptTransformed"],
  ["prompt", "userPromptSubmitted"],
  ["response", "subagentStop"],
  ["stopReason", "agentStop"],
  ["agentName", "subagentStart"],
  ["trigger", "preCompact"],
  ["source", "sessionStart"],
  ["reason", "sessionEnd"]
]

/** The event's camelCase key, whichever dialect named it. */
export const eventOf = (hook: Payload, envelope: Envelope): string | undefined => {
  const named = hook.hookEventName ?? hook.hookName ?? envelope.event
  return named ? camelCaseKey(named) : telltales.find(([field]) => hook[field] !== undefined)?.[1]
}

/** Only VS Code's Local harness answers a camelCase key with a PascalCase payload. */
export const isLocalHarness = (hook: Payload, { event = "" }: Envelope): boolean =>
  Object.hasOwn(hooks, event) && hook.hookEventName !== undefined

/**
 * Copilot runs a repository's Claude Code hooks, and adds a `timestamp` that Claude Code never sends. Its variables
 * prove nothing, since another agent started from its shell inherits them.
 */
export const claims = ({ agent, payload }: Envelope): boolean => {
  if ((agent !== "claude" && agent !== "") || !isRecord(payload) || payload.timestamp === undefined) return false
  if (isString(payload.sessionId)) return typeof payload.timestamp === "number"
  const event = isString(payload.hook_event_name) ? camelCaseKey(payload.hook_event_name) : ""
  // Another agent sends these names with a timestamp too, but always with a transcript.
  const isAmbiguous = agent === "" && /^(session|notification)/.test(event) && "transcript_path" in payload
  return Object.hasOwn(hooks, event) && !isAmbiguous
}
