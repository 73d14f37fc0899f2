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

/** Whether a person would want to see an event. A message whose text was not recorded still counts. */
export const isShown = ({ type, text }: Event): boolean =>
  !silent.has(type) && (type === "thought" ? Boolean(text?.trim()) : type !== "message" || text?.trim() !== "")

/** A question or a decision may name a tool too, and is no call. */
export const isCall = ({ type }: Event): boolean => type.startsWith("tool.")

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
  return {
    event: entry.event,
    decision: ruling,
    tool: tool ? ({ ...entry.tool, ...tool, outcome } as Tool) : entry.tool
  }
}
