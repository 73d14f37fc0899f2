import { redactText } from "@hookline/core/redact"
import type { SettingValues } from "./settings.ts"

const mark = "[REDACTED]"

/** Hiding a harmless option costs little here, so a name alone is enough. */
const tellingName = /token|secret|pass|pwd|key|auth|credential|cookie|signature|webhook/i

const mask = (value: unknown, key: string, isOption: boolean): unknown => {
  if (key === "headers") return Object.fromEntries(Object.keys(Object(value)).map((name) => [name, mark]))
  if (isOption ? tellingName.test(key) && typeof value !== "boolean" : key === "token") return mark
  // A webhook's path is its key.
  if (key === "webhook") return URL.canParse(String(value)) ? `${new URL(String(value)).origin}/${mark}` : mark
  if (typeof value === "string") return redactText(value.replace(/(?<=\/\/).*(?=@)|(?<=\?).+/g, mark))
  if (Array.isArray(value)) return value.map((item) => mask(item, "", isOption))
  if (typeof value !== "object" || value === null) return value
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [name, mask(inner, name, isOption || key === "options")])
  )
}

/** The settings as they may be shown: without tokens, headers, options that look secret, or a URL's password or query. */
export const maskSettings = (settings: SettingValues): SettingValues => mask(settings, "", false) as SettingValues
