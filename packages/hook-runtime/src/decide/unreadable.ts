// A payload that no translator can read is still a call. What can be found in it is judged.

import type { Event } from "@hookline/core"
import { parsePayload, toEvent } from "@hookline/core/adapter"
import { decodeText, unlessThrown } from "@hookline/core/support"
import * as Either from "effect/Either"
import { isRecord, isString } from "effect/Predicate"
import type { Request } from "./request.ts"

const endBytes = 131_072

const textField = /"([\w-]{1,40})"\s*:\s*("(?:[^"\\]|\\.){0,8192}")/g

/** The texts at both ends of what is not JSON as a whole, each key's first one together with the others'. */
const scraped = (payload: Uint8Array): Readonly<Record<string, unknown>> => {
  const ends = payload.length > 2 * endBytes ? [payload.subarray(0, endBytes), payload.subarray(-endBytes)] : [payload]
  const pairs = ends
    .flatMap((bytes) => [...decodeText(bytes).matchAll(textField)])
    .flatMap(([, key = "", text = ""]) => unlessThrown(() => [[key, JSON.parse(text) as unknown] as const]) ?? [])
  const first = new Map(pairs.toReversed())
  const later = pairs.filter(([key, value]) => first.get(key) !== value).map((pair) => Object.fromEntries([pair]))
  return { ...Object.fromEntries(first), later }
}

/** A call's payload is an object. The end of a big one may be that of an inner object, or lie in a text. */
const isCutOff = (payload: Uint8Array): boolean =>
  payload.length >= endBytes / 2 || /^\s*\{.*[^\s}]\s*$/s.test(decodeText(payload))

/** What is left of an unreadable payload. */
export interface Remains {
  readonly event: Event
  /** The hook that it names. */
  readonly hook: string | undefined
  /** It is a whole JSON object, and only its fields are not known. */
  readonly isWhole: boolean
  /** Why it is too big to be read. */
  readonly opaque: string | undefined
}

export const remainsOf = ({ agent, payload, hasArrived }: Request): Remains => {
  const parsed = parsePayload(payload)
  const whole = Either.getOrUndefined(parsed)
  const input = isRecord(whole) ? whole : scraped(payload)
  const textUnder = (key: RegExp) =>
    Object.keys(input)
      .filter((each) => key.test(each))
      .map((each) => input[each])
      .find(isString)
  const tool = { name: textUnder(/^tool(.?(name|id))?$|^name$/i) ?? "", kind: "other", input } as const
  const reason = Either.isLeft(parsed) ? parsed.left.reason : ""
  const cut = reason && !hasArrived && isCutOff(payload) ? "it did not arrive whole in time" : undefined
  return {
    event: toEvent(
      { type: "tool.requested", cwd: textUnder(/^cwd$/), tool, merge: { fingerprint: "" } },
      { agent, via: "hook", receivedAt: new Date().toISOString(), identity: "" }
    ),
    hook: textUnder(/^hook.?event.?name$/i),
    isWhole: isRecord(whole),
    opaque: reason.includes("the limit of") ? `it ${reason}` : cut
  }
}
