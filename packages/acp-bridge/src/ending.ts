// How a turn ended. Agents answer `end_turn` to a cancel and even after an error, so that word alone is not enough.
import { type Fields, fieldsOf, type Notice, type Observation } from "@hookline/core/adapter"
import { errorText } from "./wire.ts"

/** Why a turn was cut short, by its stop reason. */
export const shortfalls = {
  max_tokens: "The model reached its limit of tokens.",
  max_turn_requests: "The agent reached its limit of steps in one turn.",
  refusal: "The model refused to go on."
} as const

const reasons = new Map<unknown, string>(Object.entries(shortfalls))

/** Takes the response to a prompt, or nothing when the connection ends, and the notice that came last before it. */
export const endingOf = (response: Fields | undefined, wasCancelled: boolean, lastWord?: Notice): Observation => {
  const { stopReason } = fieldsOf(response?.result)
  const ended = { type: "turn.ended", raw: response } as const
  if (wasCancelled || stopReason === "cancelled" || lastWord?.ends === "cancelled")
    return { ...ended, status: "cancelled", merge: { presumed: "cancelled" } }
  const error = response?.error ? errorText(response.error) : reasons.get(stopReason)
  if (!stopReason || stopReason === "error" || error)
    return { ...ended, status: "failed", error: error ?? lastWord?.text }
  // A model may write the same words, so any other report of this ending comes first.
  const guess = { synthetic: true, merge: { revision: 0 } }
  return lastWord ? { ...ended, ...guess, status: "failed", error: lastWord.text } : { ...ended, status: "ok" }
}
