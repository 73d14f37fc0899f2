// The status line, from what an agent says of its session and what the last drain has counted. It imports no package,
// since loading one would take longer than all the rest.
import type { Amount } from "@hookline/home/spend"

const at = (value: unknown, ...keys: ReadonlyArray<string>): unknown =>
  keys.reduce((inner, key) => (typeof inner === "object" && inner !== null ? Object(inner)[key] : undefined), value)

const numberAt = (value: unknown, ...keys: ReadonlyArray<string>): number | undefined => {
  const found = at(value, ...keys)
  return typeof found === "number" && Number.isFinite(found) && found >= 0 ? found : undefined
}

/** Text that cannot move a terminal's cursor, change its colours or turn its writing round. */
const plainAt = (value: unknown, ...keys: ReadonlyArray<string>): string | undefined => {
  const found = at(value, ...keys)
  if (typeof found !== "string") return undefined
  return (
    found
      .slice(0, 60)
      .replace(/[^ -~\u00a0-\u061b\u061d-\u200d\u2010-\u2027\u2030-\u2065\u2070-\uffff]+/g, " ")
      .trim() || undefined
  )
}

/** The session that an agent's input is about. */
export const sessionIn = (input: unknown): string => String(at(input, "session_id") ?? "")

/** `~` marks an estimate, and `+` an amount that leaves something out. */
const dollars = ({ usd, estimated, partial }: Amount): string =>
  `${estimated ? "~" : ""}$${usd > 0 && usd < 0.005 ? usd.toFixed(4) : usd.toFixed(2)}${partial ? "+" : ""}`

const spanText = (ms: number): string => {
  const minutes = Math.ceil(ms / 60_000)
  if (minutes >= 2880) return `${Math.floor(minutes / 1440)}d`
  return minutes >= 60 ? `${Math.floor(minutes / 60)}h${String(minutes % 60).padStart(2, "0")}m` : `${minutes}m`
}

const windowNames: Readonly<Record<string, string>> = { five_hour: "5h", seven_day: "7d" }

/** A window that has been reset since the agent last heard of it is left out. */
const limitsIn = (input: unknown, now: number): ReadonlyArray<string> =>
  Object.entries(Object(at(input, "rate_limits")))
    .slice(0, 4)
    .flatMap(([key, window]) => {
      const [used, resetsAt] = [numberAt(window, "used_percentage"), numberAt(window, "resets_at")]
      const left = resetsAt === undefined ? undefined : resetsAt * 1000 - now
      if (used === undefined || (left !== undefined && left <= 0)) return []
      const name = (Object.hasOwn(windowNames, key) ? windowNames[key] : plainAt(key)?.replaceAll("_", " ")) ?? ""
      return `${name} ${Math.round(used)}%${left === undefined ? "" : ` (resets in ${spanText(left)})`}`
    })

/** What the record has counted so far. */
export interface Counted {
  readonly today: Amount | undefined
  readonly session: Amount | undefined
}

/** How far the agent's own figure for its session is beyond the record's, if it gives one. */
export const leadIn = (input: unknown, { session }: Counted): number | undefined => {
  const own = numberAt(input, "cost", "total_cost_usd")
  return own === undefined ? undefined : Math.max(0, own - (session?.usd ?? 0))
}

/** The agent's own figure is the more recent. Of its lead, all but `standing` is today's work that is not yet counted. */
const costsOf = (input: unknown, counted: Counted, standing: number): Counted => {
  const [own, lead = 0] = [numberAt(input, "cost", "total_cost_usd"), leadIn(input, counted)]
  if (own === undefined || own < (counted.session?.usd ?? 0)) return counted
  const usd = (counted.today?.usd ?? 0) + Math.max(0, lead - standing)
  return { session: { usd: own }, today: { ...counted.today, usd } }
}

/** The line for an agent's input, which may lack anything. */
export const statusLine = (input: unknown, counted: Counted, now: number, standing = 0): string => {
  const { session, today } = costsOf(input, counted, standing)
  // An agent whose totals add up over the session gives the present size apart.
  const context =
    numberAt(input, "context_window", "current_context_used_percentage") ??
    numberAt(input, "context_window", "used_percentage")
  const requests = numberAt(input, "cost", "total_premium_requests")
  return [
    plainAt(input, "model", "display_name") ?? plainAt(input, "model", "id"),
    context !== undefined && `context ${Math.round(context)}%`,
    session && `session ${dollars(session)}`,
    `today ${dollars(today ?? { usd: 0 })}`,
    ...limitsIn(input, now),
    requests && `${Number(requests.toFixed(2))} premium request${requests === 1 ? "" : "s"}`
  ]
    .filter(Boolean)
    .join(" · ")
}
