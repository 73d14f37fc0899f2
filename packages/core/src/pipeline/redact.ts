import type { Event } from "../event.ts"
import { isSecretArgument, isSecretProperty, redacted, redactText } from "./secrets.ts"

/** Any JSON value with its secrets replaced, in keys too. What holds no secret is shared, not copied. */
export const redactValue = <A>(root: A): A => {
  // An event holds its long texts twice, once in `raw`.
  const done = new Map<unknown, unknown>()
  const redactFields = (fields: Readonly<Record<string, unknown>>): unknown => {
    let changed: Map<string, readonly [string, unknown]> | undefined
    for (const key of Object.keys(fields)) {
      const inner = fields[key]
      const safeKey = key.length < 20 ? key : redactText(key)
      // Lists of variables and of headers are often pairs of `name` and `value`.
      const name = key === "value" && typeof fields.name === "string" ? fields.name : key
      const safe = isSecretProperty(name, inner) ? redacted : visit(inner)
      if (safeKey !== key || safe !== inner) changed = (changed ?? new Map()).set(key, [safeKey, safe])
    }
    return changed ? Object.fromEntries(Object.entries(fields).map((entry) => changed.get(entry[0]) ?? entry)) : fields
  }
  const visit = (value: unknown): unknown => {
    if (typeof value === "string") {
      if (value.length < 200) return redactText(value)
      if (!done.has(value)) done.set(value, redactText(value))
      return done.get(value)
    }
    if (typeof value !== "object" || value === null) return value
    if (!Array.isArray(value)) return redactFields(value as Readonly<Record<string, unknown>>)
    const items = value.map((item, place) => (isSecretArgument(value[place - 1], item) ? redacted : visit(item)))
    return items.every((item, place) => item === value[place]) ? value : items
  }
  return visit(root) as A
}

/** The event with its secrets replaced, `raw` included. What it is matched by stays as it is. */
export const redactEvent = (event: Event): Event => {
  const { id, merge } = event
  const safe = redactValue(event)
  if (safe === event) return event
  return merge ? { ...safe, id, merge } : { ...safe, id }
}
