// The ways in which a turn ends.
import type { StopReason } from "@agentclientprotocol/sdk"
import { AcpError, type AgentIdentity, agentFailure, codes, shortfalls } from "@hookline/acp-bridge"
import { type Event, messageOf, type Usage } from "@hookline/core"
import type { Notice } from "@hookline/core/adapter"
import type { Tokens, TurnError } from "./wire.ts"

/** How a turn ended. */
export interface Ending {
  readonly error?: TurnError | undefined
  readonly tokens?: Tokens | undefined
  readonly cost?: number | undefined
}

const unknown = (message: string): TurnError => ({ name: "UnknownError", data: { message } })

export const aborted: TurnError = { name: "MessageAbortedError", data: { message: "The turn was stopped." } }

export const cutOff: TurnError = unknown("The relay stopped before this turn ended. Send a prompt to go on.")

const stops: Partial<Record<StopReason, TurnError>> = {
  cancelled: aborted,
  max_tokens: { name: "MessageOutputLengthError", data: { message: shortfalls.max_tokens } },
  max_turn_requests: unknown(`${shortfalls.max_turn_requests} Send a prompt to go on.`),
  refusal: unknown(shortfalls.refusal)
}

export const endingOf = (reason: StopReason, usage: Usage): Ending => {
  const { input = 0, output = 0, cacheRead: read = 0, cacheWrite: write = 0 } = usage
  return { error: stops[reason], tokens: { input, output, reasoning: 0, cache: { read, write } } }
}

export const failureOf = (providerID: string, error: unknown): TurnError =>
  error instanceof AcpError && error.code === codes.signIn
    ? { name: "ProviderAuthError", data: { providerID, message: error.message } }
    : unknown(messageOf(error))

/** What went wrong in a turn that its agent called finished: by the record's ending, or else by the agent's last word. */
export const hiddenError = (
  identity: AgentIdentity,
  recorded: Event | undefined,
  lastWord: Notice | undefined
): TurnError | undefined => {
  const status = recorded?.status ?? lastWord?.ends
  if (status !== "failed") return status === "cancelled" ? aborted : undefined
  return failureOf(identity.agent, agentFailure(identity, lastWord?.text ?? recorded?.error ?? "it gave no reason"))
}
