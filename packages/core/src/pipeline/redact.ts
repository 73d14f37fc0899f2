import type { Event } from "../event.ts"
import { endOfString } from "../input/json.ts"
import { holdsSecrets, isSecretMember } from "./secrets/members.ts"
import { isSecretProperty, nameOfField, redactArguments } from "./secrets/properties.ts"
import { redacted, untilSettled } from "./secrets/spans.ts"
import { redactLines, redactText } from "./secrets.ts"

/** Redacts texts, and reads each only once: an event has its long ones twice, and events repeat each other's short ones. */
const makeRedactText = (): ((text: string) => string) => {
  const done = new Map<string, string>()
  return (text) => {
    if (text.length < 8) return text
    const known = done.get(text)
    if (known !== undefined) return known
    const safe = redactText(text)
    done.set(text, safe)
    return safe
  }
}

const makeRedactValue = (): (<A>(root: A) => A) => {
  const redactOnce = makeRedactText()
  const redactFields = (fields: Readonly<Record<string, unknown>>, owner: string): unknown => {
    const isMap = holdsSecrets(owner)
    let changed: Map<string, readonly [string, unknown]> | undefined
    for (const key of Object.keys(fields)) {
      const inner = fields[key]
      const safeKey = key.length < 20 ? key : redactOnce(key)
      const name = nameOfField(fields, key, owner)
      const isSecret = isSecretProperty(name, inner) || (isMap && isSecretMember(owner, key, inner))
      const safe = isSecret ? redacted : visit(inner, name)
      if (safeKey !== key || safe !== inner) changed = (changed ?? new Map()).set(key, [safeKey, safe])
    }
    return changed ? Object.fromEntries(Object.entries(fields).map((entry) => changed.get(entry[0]) ?? entry)) : fields
  }
  const redactItems = (value: ReadonlyArray<unknown>, name: string): unknown => {
    const isWords = value.length > 1 && value.every((item) => typeof item === "string")
    const items = (isWords ? redactArguments(redactLines(value)) : value).map((item) =>
      isSecretProperty(name, item) ? redacted : visit(item, "")
    )
    return items.every((item, place) => item === value[place]) ? value : items
  }
  const visit = (value: unknown, name: string): unknown => {
    if (typeof value === "string") return redactOnce(value)
    if (typeof value !== "object" || value === null) return value
    return Array.isArray(value)
      ? redactItems(value, name)
      : redactFields(value as Readonly<Record<string, unknown>>, name)
  }
  return <A>(root: A) => untilSettled<unknown>(root, (value) => visit(value, "")) as A
}

/** Any JSON value with its secrets replaced, in keys too. What holds no secret is shared, not copied. */
export const redactValue = <A>(root: A): A => makeRedactValue()(root)

/** `redactEvent` for one batch of events. It remembers their texts. */
export const makeRedactEvent = (): ((event: Event) => Event) => {
  const redact = makeRedactValue()
  return (event) => {
    const { id, merge } = event
    const safe = redact(event)
    if (safe === event) return event
    return merge ? { ...safe, id, merge } : { ...safe, id }
  }
}

/** The event with its secrets replaced, `raw` included. What it is matched by stays as it is. */
export const redactEvent = (event: Event): Event => makeRedactEvent()(event)

/** For JSON that cannot be parsed. Escapes would hide a secret's form, so each string in it is first read on its own. */
export const redactBrokenJson = (text: string): string => {
  const pieces: Array<string> = []
  let done = 0
  for (let start = text.indexOf('"'); start >= 0; start = text.indexOf('"', done + 1)) {
    const end = endOfString(text, start)
    const escaped = text.slice(start + 1, end)
    const plain = escaped.includes("\\")
      ? escaped.replace(/\\(u[\da-f]{4}|["\\/bfnrt])/g, (sequence) => JSON.parse(`"${sequence}"`))
      : ""
    const safe = redactText(plain)
    pieces.push(text.slice(done, start + 1), safe === plain ? escaped : JSON.stringify(safe).slice(1, -1))
    done = end
  }
  return redactText(pieces.join("") + text.slice(done))
}
