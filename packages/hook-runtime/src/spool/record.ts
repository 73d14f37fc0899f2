// A spool record is one file: NUL-ended header fields up to an empty one, the payload's bytes, then a trailer with the
// verdict that the agent was given. A shell can write it with `printf` and `cat`, quoting nothing.
import type { Envelope, PayloadError } from "@hookline/core"
import { parsePayload } from "@hookline/core/adapter"
import { bufferOf, hashOf } from "@hookline/core/support"
import * as Either from "effect/Either"

/** What a hook knows besides its payload. */
export interface SpoolHeader extends Pick<Envelope, "agent" | "event" | "scope" | "cwd" | "env"> {
  readonly nonce?: string | undefined
  /** The name of a record that was closed before commands ran. This one repeats it, to add the verdict. */
  readonly completes?: string | undefined
  /** The ids of the processes above the hook, nearest first, with spaces between them. */
  readonly parents?: string | undefined
  /** Names the table of processes that those ids are from. Only some hooks look it up. */
  readonly boot?: string | undefined
}

export interface SpoolRecord extends SpoolHeader {
  readonly payload: Uint8Array
  /** False while the hook is still writing, and for good if it was killed. */
  readonly complete: boolean
  readonly verdict?: string | undefined
}

/** Stands for the event in a record that holds finished events, as a JSON array, and names no agent. */
export const readyEvents = "events"

const magic = "hookline-spool-1"
const end = Buffer.from("\0hookline-end\0")

export const startsAsRecord = (bytes: Uint8Array): boolean => Buffer.from(bytes).indexOf(`${magic}\0`) === 0

export const encodeHeader = ({ env, ...fields }: SpoolHeader): Uint8Array => {
  const pairs = [...Object.entries(fields), ...Object.entries(env).map(([name, value]) => [`$${name}`, value])]
  return Buffer.from([magic, ...pairs.map(([key, value = ""]) => `${key}=${value}`), "", ""].join("\0"))
}

export const encodeTrailer = (verdict = ""): Uint8Array => Buffer.concat([Buffer.from(`\0\0${verdict}`), end])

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
  if (first !== magic) return undefined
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
