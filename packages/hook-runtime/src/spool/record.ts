import type { Envelope, PayloadError } from "@hookline/core"
import { parsePayload } from "@hookline/core/adapter"
import { bufferOf, hashOf } from "@hookline/core/support"
import * as Either from "effect/Either"
import { firstField, lastField, type SpoolHeader } from "./encode.ts"

export interface SpoolRecord extends SpoolHeader {
  readonly payload: Uint8Array
  /** False while the hook is still writing, and for good if it was killed. */
  readonly complete: boolean
  readonly verdict?: string | undefined
}

/** Stands for the event in a record that holds finished events, as a JSON array, and names no agent. */
export const readyEvents = "events"

const end = Buffer.from(lastField)

export const startsAsRecord = (bytes: Uint8Array): boolean => Buffer.from(bytes).indexOf(`${firstField}\0`) === 0

/** Takes `name=value` apart. */
export const pairOf = (field: string): readonly [name: string, value: string] => [
  field.slice(0, field.indexOf("=")),
  field.slice(field.indexOf("=") + 1)
]

/** Undefined for bytes that do not start with a whole header. */
export const decodeSpoolRecord = (bytes: Uint8Array): SpoolRecord | undefined => {
  const buffer = bufferOf(bytes)
  const headerEnd = buffer.indexOf("\0\0")
  const [first, ...lines] = buffer.toString("utf8", 0, Math.max(headerEnd, 0)).split("\0")
  if (first !== firstField) return undefined
  const fields = new Map(lines.map(pairOf).filter(([, value]) => value !== ""))
  const rest = buffer.subarray(headerEnd + 2)
  const complete = rest.length >= end.length + 2 && rest.subarray(-end.length).equals(end)
  const verdictStart = complete ? rest.lastIndexOf(0, rest.length - end.length - 1) + 1 : rest.length
  return {
    agent: fields.get("agent") ?? "",
    event: fields.get("event"),
    scope: fields.get("scope"),
    cwd: fields.get("cwd"),
    nonce: fields.get("nonce"),
    ...(fields.has("completes") && { completes: fields.get("completes") }),
    ...(fields.has("parents") && { parents: fields.get("parents"), boot: fields.get("boot") }),
    env: Object.fromEntries([...fields].filter(([key]) => key[0] === "$").map(([key, value]) => [key.slice(1), value])),
    payload: complete ? rest.subarray(0, verdictStart - 2) : rest,
    complete,
    verdict: rest.toString("utf8", verdictStart, rest.length - end.length) || undefined
  }
}

/** The same for every reading of one file, and different for every delivery. Without a nonce, the time must do. */
export const receiptOf = ({ nonce, completes }: SpoolHeader, name: string, receivedAt: string): string =>
  hashOf(completes ?? name, nonce ?? receivedAt)

export const toEnvelope = (
  { agent, event, scope, cwd, env, payload }: SpoolHeader & { readonly payload: Uint8Array },
  receipt: string,
  receivedAt: string
): Either.Either<Envelope, PayloadError> =>
  Either.map(parsePayload(payload), (value) => ({ agent, event, scope, cwd, env, receipt, receivedAt, payload: value }))
