import type { RecordedRun, ToolFields } from "@hookline/core"
import { totalTokens, type UsageTotals } from "@hookline/core/derive"
import { oneLine, shortPath } from "./text.ts"

/** With thousands separators. */
export const count = (value: number): string => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",")

export const plural = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? "" : "s"}`

export const percent = (part: number, whole: number): string => {
  const share = whole === 0 ? 0 : (100 * part) / whole
  return share > 0 && share < 1 ? "<1%" : `${Math.round(share)}%`
}

export const duration = (ms: number | undefined): string => {
  if (ms === undefined) return ""
  if (ms < 1000) return `${Math.round(ms)}ms`
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)}s`
  const minutes = Math.floor(ms / 60_000)
  return minutes < 60 ? `${minutes}m ${Math.floor(ms / 1000) % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`
}

/** `2026-01-31 14:05:09`, in the user's time zone. */
export const localTime = (instant: string): string => {
  const time = new Date(instant)
  return new Date(+time - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ")
}

/** The same without seconds. */
export const localMinute = (instant: string): string => localTime(instant).slice(0, 16)

/** The same for a time that may be missing. */
export const minuteOr = (instant: string | undefined, otherwise: string): string =>
  instant ? localMinute(instant) : otherwise

export const tokens = (usage: UsageTotals): string => (totalTokens(usage) === 0 ? "" : count(totalTokens(usage)))

export const nearPath = (path: string, cwd: string | undefined): string =>
  cwd && path.startsWith(cwd) && /^[\\/]./.test(path.slice(cwd.length)) ? path.slice(cwd.length + 1) : shortPath(path)

/** What a call was about: its command, its files, or else its input. */
export const subjectOf = ({ command, paths, input }: ToolFields, cwd?: string): string =>
  command ?? paths?.map((path) => nearPath(path, cwd)).join(" ") ?? (input === undefined ? "" : JSON.stringify(input))

/** How a rule's command ended, in a word or two. */
export const runOutcome = ({ exitCode }: RecordedRun, status = "unknown"): string =>
  exitCode ? `exit ${exitCode}` : oneLine(status)
