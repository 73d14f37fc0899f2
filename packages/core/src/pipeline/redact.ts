import type { Event } from "../event.ts"
import { isSecretProperty, redacted, redactText } from "./secrets.ts"

/** Any JSON value with its secrets replaced, in keys too. */
export const redactValue = <A>(root: A): A => {
  // An event holds its long texts twice, once in `raw`.
  const done = new Map<unknown, unknown>()
  const redactOnce = (value: unknown): unknown => {
    if (typeof value === "string") return redactText(value)
    if (Array.isArray(value)) return value.map(visit)
    return Object.fromEntries(
      Object.entries(value as object).map(([key, inner]) => [
        key.length < 20 ? key : redactText(key),
        isSecretProperty(key, inner) ? redacted : visit(inner)
      ])
    )
  }
  const visit = (value: unknown): unknown => {
    if (typeof value !== "string" && (typeof value !== "object" || value === null)) return value
    if (!done.has(value)) done.set(value, redactOnce(value))
    return done.get(value)
  }
  return visit(root) as A
}

/** The event with its secrets replaced, `raw` included. What it is matched by stays as it is. */
export const redactEvent = (event: Event): Event => {
  const { id, merge } = event
  return merge ? { ...redactValue(event), id, merge } : { ...redactValue(event), id }
}
