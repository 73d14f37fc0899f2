import { compact } from "@hookline/core/support"
import type { Filter } from "@hookline/store"

const latestMs = Date.UTC(9999, 11, 31)

/** An instant means the same on a relay whose clock differs, and for every page. */
const instantOf = (ms: number | undefined): string | undefined =>
  ms === undefined ? undefined : new Date(Math.min(Math.max(ms, 0), latestMs)).toISOString()

/** A filter and other parameters as the end of a URL. */
export const searchOf = (
  { agent, machine, since, until, path, ...rest }: Filter,
  others: Readonly<Record<string, unknown>>
): string => {
  const named = { source: agent, machine: machine === "" ? "." : machine, path: path?.pattern }
  const all = compact({ ...rest, ...named, since: instantOf(since), until: instantOf(until), ...others })
  return `?${new URLSearchParams(Object.entries(all).map(([name, value]) => [name, String(value)] as [string, string]))}`
}
