import * as Either from "effect/Either"
import { Event, eventTypes } from "../event.ts"
import { decodeRecord } from "../input/decode-record.ts"
import { suggest } from "../suggest.ts"

/** What is wrong with an event that no compiler has checked. It completes "the event ...". */
export const faultInEvent = (event: Event): string | undefined => {
  const decoded = decodeRecord(Event, event)
  if (Either.isLeft(decoded)) return decoded.left.reason
  return eventTypes.some((known) => known === event.type)
    ? undefined
    : `has the unknown type "${event.type}". ${suggest(event.type, eventTypes).replace(/\.$/, "")}`
}
