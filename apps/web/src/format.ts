import type { ToolFields } from "@hookline/core"
import type { UsageTotals } from "@hookline/core/derive"
import type { Cost } from "@hookline/insights"

// A format is slow to make, so each is made when it is first needed.
const numbers = (options?: Intl.NumberFormatOptions) => {
  let made: Intl.NumberFormat | undefined
  return (value: number): string => {
    made ??= new Intl.NumberFormat("en", options)
    return made.format(value)
  }
}

/** The relay counts days and reads filters in its own zone, so the page shows every time there. */
let zone: string | undefined

const zoneNamed = (timeZone: string | undefined): string | undefined => {
  try {
    return timeZone && new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone
  } catch {
    return undefined
  }
}

/** Shows times in a zone from now on. Its offset stands in for a name that the browser does not know. */
export const showTimesIn = (name: string | undefined, offset: string): void => {
  zone = zoneNamed(name) ?? zoneNamed(offset)
}

/** The zone of the times that are shown, unless it is the browser's own. */
export const foreignZone = (): string | undefined =>
  zone === new Intl.DateTimeFormat().resolvedOptions().timeZone ? undefined : zone

const dates = (options: Intl.DateTimeFormatOptions, locale?: string) => {
  const made = new Map<string | undefined, Intl.DateTimeFormat>()
  return (time: string | number, timeZone = zone): string => {
    const format = made.get(timeZone) ?? new Intl.DateTimeFormat(locale, { hourCycle: "h23", timeZone, ...options })
    made.set(timeZone, format)
    return format.format(new Date(time))
  }
}

export const count: (value: number) => string = numbers()
export const brief: (value: number) => string = numbers({ notation: "compact", maximumFractionDigits: 1 })
export const plural = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? "" : "s"}`

/** A share that is not nothing never shows as 0%. */
export const percent = (part: number, whole: number): string => {
  const share = whole === 0 ? 0 : (100 * part) / whole
  return share > 0 && share < 0.1 ? "<0.1%" : `${Number(share.toFixed(1))}%`
}

const cents = numbers({ style: "currency", currency: "USD" })
const isTiny = (amount: number): boolean => amount > 0 && amount < 0.005
export const dollars = (amount: number): string => (isTiny(amount) ? "<$0.01" : cents(amount))

/** `~` marks an estimate, unless `<` already says that the amount is not exact. */
export const amountText = ({ costUsd, estimated }: Cost): string | undefined =>
  costUsd === undefined ? undefined : `${estimated && !isTiny(costUsd) ? "~" : ""}${dollars(costUsd)}`

/** The amount and what it leaves out, which is never shown as free. */
export const costParts = (cost: Cost): ReadonlyArray<string> =>
  [
    amountText(cost),
    cost.unpriced.length > 0 && "unpriced",
    cost.incomplete && "missing tokens",
    cost.setAside && "set aside"
  ].flatMap((part) => part || [])

/** What a cost leaves out, by name. */
export const gapsText = ({ unpriced, incomplete, setAside }: Cost): string =>
  [
    unpriced.length > 0 && `Unpriced: ${unpriced.join(", ")}`,
    incomplete && `Tokens missing: ${incomplete.join(", ")}`,
    setAside && `Set aside: ${plural(setAside, "event")} with a value that cannot be real`
  ]
    .filter(Boolean)
    .join(". ")

export const tokens = ({ input, output, cacheRead, cacheWrite }: UsageTotals): string => {
  const total = input + output + cacheRead + cacheWrite
  return total === 0 ? "–" : brief(total)
}

export const duration = (ms: number | undefined): string => {
  if (ms === undefined) return ""
  if (ms < 1000) return `${Math.round(ms)}ms`
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)}s`
  const minutes = Math.floor(ms / 60_000)
  return minutes < 60 ? `${minutes}m ${Math.floor(ms / 1000) % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`
}

export const clock = dates({ hour: "2-digit", minute: "2-digit", second: "2-digit" })
export const hourText = dates({ hour: "2-digit", minute: "2-digit" })
export const dayText = dates({ month: "short", day: "numeric" })
export const dateText = dates({ dateStyle: "medium" })
export const timeText = dates({ dateStyle: "medium", timeStyle: "short" })

const inNumbers = dates({ year: "numeric", month: "2-digit", day: "2-digit" }, "en-US")
const hourOfDay = dates({ hour: "numeric" }, "en-US")

/** The day on which a time falls, such as `2026-01-31`. */
export const dayOf = (time: string | number): string => inNumbers(time).replace(/(\d+)\/(\d+)\/(\d+)/, "$3-$1-$2")

export const startsDay = (time: number): boolean => Number(hourOfDay(time)) === 0

export const ago = (time: string | number): string => {
  const minutes = Math.floor((Date.now() - new Date(time).getTime()) / 60_000)
  if (minutes < -1 || minutes >= 30 * 1440) return dateText(time)
  if (minutes < 1) return "just now"
  if (minutes < 60) return `${minutes}m ago`
  return minutes < 1440 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / 1440)}d ago`
}

export const baseName = (path: string): string => oneLine(path.split(/[\\/]/).findLast(Boolean) ?? path)

export const nearPath = (path: string, cwd: string | undefined): string =>
  cwd && path.startsWith(cwd) && /^[\\/]./.test(path.slice(cwd.length)) ? path.slice(cwd.length + 1) : path

/** What a call was about: its command, its files, or else its input. */
export const subjectOf = ({ command, paths, input, kind }: ToolFields, cwd?: string): string => {
  const files = paths?.map((path) => nearPath(path, cwd)).join(" ")
  if (command !== undefined || (files && kind !== "search")) return command ?? files ?? ""
  const texts = Object.values(input instanceof Object ? input : [input]).filter((value) => typeof value === "string")
  return texts.map((text) => nearPath(text, cwd)).join(" ") || (JSON.stringify(input) ?? "").replace(/^\{\}$/, "")
}

const indented = (text: string): string => text.replaceAll("\n", "\n  ")

/** A call's input, one field a line. Unlike JSON, it shows a text as it was written. */
export const inputText = (input: unknown, depth = 0): string => {
  if (typeof input !== "object" || input === null) return input === undefined ? "" : String(input)
  if (depth > 16) return "…"
  return Object.entries(input)
    .map(([key, value]) => {
      const text = inputText(value, depth + 1)
      if (Array.isArray(input)) return `- ${indented(text)}`
      return `${key}:${indented(text && (value instanceof Object || text.includes("\n")) ? `\n${text}` : ` ${text}`)}`
    })
    .join("\n")
}

const colourCodes = /\x1b\[[0-9;]*m/g
const invisible = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g

/** Text without terminal colours, and with the characters spelt out that could hide or reorder it. */
export const plain = (text: string): string =>
  text
    .replace(colourCodes, "")
    .replace(invisible, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)

/** The start of some text, for a single line. */
export const oneLine = (text: string): string => plain(text.slice(0, 400)).replace(/\s+/g, " ").trim()
