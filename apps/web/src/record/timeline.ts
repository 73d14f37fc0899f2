import type { Event } from "@hookline/core"

const silent = new Set(["usage.reported", "other"])

/** Whether a person would want to see an event. A message whose text was not recorded still counts. */
export const isShown = ({ type, text }: Event): boolean =>
  !silent.has(type) && (type === "thought" ? Boolean(text?.trim()) : type !== "message" || text?.trim() !== "")

/** A question or a decision may name a tool too, and is no call. */
export const isCall = ({ type }: Event): boolean => type.startsWith("tool.")
