// What OpenCode 2's events and rows say of a model's reply, and of a turn.
import { Field, type Fields, fieldsOf, type Observation, stringOf } from "@hookline/core/adapter"
import { Part } from "../payload.ts"
import { usageOf } from "../usage.ts"

const decodePart = Field.decoder(Part)

/** Texts and thoughts are each numbered within their message. */
export const textAt = (
  type: "message" | "thought",
  message: unknown,
  ordinal: unknown,
  text: unknown
): ReadonlyArray<Observation> =>
  stringOf(text) ? [{ type, text: stringOf(text), merge: { key: `${message} ${type} ${ordinal}` } }] : []

export const tokensOf = (
  id: unknown,
  { tokens, cost }: Fields,
  provider: string | undefined
): ReadonlyArray<Observation> => [usageOf(decodePart({ id, tokens, cost }), provider) ?? []].flat()

const statuses: Readonly<Record<string, Observation["status"]>> = {
  succeeded: "ok",
  failed: "failed",
  interrupted: "cancelled"
}

export const endOfTurn = (turn: string | undefined, outcome: unknown, error?: unknown): Observation => ({
  type: "turn.ended",
  status: Object.hasOwn(statuses, String(outcome)) ? statuses[String(outcome)] : undefined,
  error: stringOf(fieldsOf(error).message),
  merge: { key: turn }
})
