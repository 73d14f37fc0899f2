import type { Observation } from "@hookline/core/adapter"
import { compact, toInstant } from "@hookline/core/support"
import type { Entry, Line } from "./rollout.ts"

/** The end of one window is reported a little differently each time. */
const driftMs = 5 * 60_000

/** Reads a subscription's rate limits. Codex repeats them after every reply, so only changes are given. */
export const makeLimitReader = (): ((entry: Entry, line: Line) => ReadonlyArray<Observation>) => {
  const known = new Map<string, { readonly usedPercent: number; readonly end: number }>()
  return ({ rate_limits: limits }, { time }) => {
    if (!limits) return []
    const { limit_id: id = "codex", limit_name: label, plan_type: plan } = limits
    const name = id === "codex" ? "rate limit" : `rate limit of ${label ?? id}`
    return [limits.primary, limits.secondary].flatMap((window = {}, place): ReadonlyArray<Observation> => {
      const { used_percent: usedPercent, window_minutes: windowMinutes, resets_at, resets_in_seconds } = window
      const end = resets_at ? resets_at * 1000 : Date.parse(time ?? "") + (resets_in_seconds ?? Number.NaN) * 1000
      const [key, last] = [`${id} ${place}`, known.get(`${id} ${place}`)]
      // A window that has not been used has not begun, and its end moves with the clock.
      const isSame = last?.usedPercent === usedPercent && !(usedPercent && Math.abs(end - (last?.end ?? 0)) > driftMs)
      if (usedPercent === undefined || isSame) return []
      known.set(key, { usedPercent, end })
      const quota = compact({ name, plan, usedPercent, windowMinutes, resetsAt: toInstant(end) })
      return [{ type: "other", quota, raw: undefined }]
    })
  }
}
