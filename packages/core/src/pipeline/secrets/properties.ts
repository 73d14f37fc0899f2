// Secrets in JSON that has been parsed, where a value's name is not in its text.

import { commandRules } from "./commands.ts"
import { isSecretValue } from "./judge.ts"
import { atMost, strengthOf } from "./names.ts"
import { findByRules } from "./rules.ts"
import { hide, type Span } from "./spans.ts"

/** Whether a JSON property holds a secret, going by its name. */
export const isSecretProperty = (name: string, value: unknown): boolean => {
  if (typeof value === "number") return /password$/i.test(name) && strengthOf(name) === "sure"
  // A `key` alone is what vendors' records and our events are matched by.
  const strength = typeof value === "string" && name !== "key" && strengthOf(name)
  if (!strength) return false
  // Unlike source code, a tool's input has no other kind of token.
  const isCredential = /^(?:token|authorization|cookie)$/i.test(name)
  return isSecretValue(value, { name, strength: isCredential ? "sure" : strength, form: "literal" })
}

const nameFields = ["name", "Name", "key", "Key", "ParameterKey"]

/** Lists of variables and of headers are often pairs of `name` and `value`, or a `value` under the name. */
export const nameOfField = (fields: Readonly<Record<string, unknown>>, key: string, owner: string): string =>
  key === "value" || key === "Value" || key === "ParameterValue"
    ? (nameFields.map((field) => fields[field]).find((name) => typeof name === "string") ?? owner)
    : key

const isSecretPair = ([name, value]: ReadonlyArray<string>): boolean => {
  const strength = name && strengthOf(name)
  return !!strength && isSecretValue(value ?? "", { name, strength: atMost("likely", strength), form: "literal" })
}

const findInCommands = findByRules(commandRules)

/** A list of strings is read as the command line that it may be, or as a header's name and value. */
export const redactArguments = (items: ReadonlyArray<string>): ReadonlyArray<string> => {
  const [name = "", value = ""] = items
  if (items.length === 2 && isSecretPair(items)) return [name, hide(value, [[0, value.length]])]
  if (!items.some((item) => item.startsWith("-"))) return items
  const words = items.map((item) => (/[\s;&|<>,"'`\\]/.test(item) ? `'${item.replace(/['\s]/g, "_")}'` : item))
  const spans = findInCommands(words.join(" ")).toSorted(([a], [b]) => b - a)
  let end = -1
  return items.map((item, place) => {
    const length = words[place]?.length ?? 0
    const start = end + 1 + (length - item.length) / 2
    end += 1 + length
    const own: Array<Span> = []
    for (let span = spans.at(-1); span && span[0] < end; span = spans.at(-1)) {
      own.push([span[0] - start, span[1] - start])
      spans.pop()
    }
    // A script for `sh -c` is left to be read as text.
    return own.length === 0 || /\s[-/]|[;&|] /.test(item) ? item : hide(item, own)
  })
}
