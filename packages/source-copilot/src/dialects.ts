import type { Envelope } from "@hookline/core"
import { hooks } from "./hooks.ts"
import type { Payload } from "./payload.ts"

const renamed = new Map([
  ["UserPromptSubmit", "userPromptSubmitted"],
  ["Stop", "agentStop"]
])

export const camelCaseKey = (event: string): string =>
  renamed.get(event) ?? event.charAt(0).toLowerCase() + event.slice(1)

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
