import { readAge } from "@hookline/core/support"
import * as Either from "effect/Either"
import type { Rule } from "../format/schema.ts"

const longestMs = 12 * 3_600_000

/** A rule's `timeout` in milliseconds, where a bare number is seconds. Undefined for one that cannot be used. */
export const timeoutOf = ({ timeout = 60 }: Pick<Rule, "timeout">): number | undefined => {
  const age =
    typeof timeout === "number" ? { seconds: timeout } : Either.getOrUndefined(readAge(timeout) ?? Either.left(""))
  const { hours = 0, minutes = 0, seconds = 0, ...longer } = age ?? {}
  const millis = Math.ceil(((hours * 60 + minutes) * 60 + seconds) * 1000)
  return Object.keys(longer).length === 0 && millis > 0 && millis <= longestMs ? millis : undefined
}
