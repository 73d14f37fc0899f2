import { ambiguity, readAge } from "@hookline/core/support"
import * as Either from "effect/Either"

/** Why some text cannot be the `retention` setting, if it cannot. A misread one would delete the record. */
export const retentionFault = (input: string): string | undefined => {
  const text = input.trim()
  if (/^(off|never|none|forever|false)$/i.test(text)) return undefined
  if (/^[1-9]\d*$/.test(text)) return ambiguity(text, ["days", `${text}d`], ["months", `${text}mo`])
  if (/^\d+ ?m$/i.test(text)) return `"${text}" could mean minutes or months. Write ${parseInt(text, 10)}mo for months`
  const age = Either.getOrUndefined(readAge(text) ?? Either.left(text))
  const isLongEnough = age && !("minutes" in age || "seconds" in age) && Object.values(age).some((count) => count >= 1)
  return isLongEnough ? undefined : "use off, or an age of an hour or more, such as 90d, 12w, 6mo or 1y"
}
