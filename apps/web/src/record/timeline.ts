import type { Event, RecordedDecision, Tool } from "@hookline/core"

/** One row of a timeline: a call with its decision and its end, or any other event. */
export interface Entry {
  /** The first that was seen of it. */
  readonly event: Event
  /** It has no outcome while the call is open. */
  readonly tool?: Tool | undefined
  readonly decision?: RecordedDecision | undefined
}

const silent = new Set(["usage.reported", "other"])

/** Whether a person would want to see an event. */
export const isShown = ({ type, text }: Event): boolean =>
  !silent.has(type) && (Boolean(text?.trim()) || (type !== "message" && type !== "thought"))

/** Adds to a call what a further event says about it. A later "unknown" or "ok" does not undo a known bad end. */
export const absorb = (entry: Entry, { tool, decision, merge, type }: Event): Entry => {
  const ruling = decision ?? entry.decision
  const reported = tool?.outcome === "unknown" ? undefined : tool?.outcome
  const ended = type === "tool.finished" ? (merge?.presumed ?? "unknown") : undefined
  const earlier = entry.tool?.outcome
  const outcome =
    ruling?.applied === "deny" && reported !== "ok"
      ? "denied"
      : earlier && earlier !== "ok" && earlier !== "unknown"
        ? earlier
        : (reported ?? earlier ?? ended)
  return { event: entry.event, decision: ruling, tool: tool ? { ...entry.tool, ...tool, outcome } : entry.tool }
}

/** The rows of a conversation, in which the relay has already merged what several routes saw. */
export const timelineOf = (events: ReadonlyArray<Event>): ReadonlyArray<Entry> => {
  const entries: Array<Entry> = []
  const open = new Map<string, Array<number>>()
  for (const event of events.filter(isShown)) {
    const { tool, type } = event
    const key = tool && (tool.id ?? JSON.stringify([tool.name, tool.input]))
    const waiting = (key && open.get(key)) || []
    const at = type === "tool.requested" ? undefined : type === "tool.finished" ? waiting.shift() : waiting.at(-1)
    const place = at ?? entries.length
    entries[place] = absorb(entries[place] ?? { event }, event)
    if (key && at === undefined && type !== "tool.finished") open.set(key, [...waiting, place])
  }
  return entries
}
