// At which of an agent's hooks commands run, and at which the agent waits for them.
import type { Event, EventType, HookCapability, TranslatorService } from "@hookline/core"
import { commandEvents } from "@hookline/core/adapter"

/** The types of event for which commands run from a hook. One that enforces is preferred, since it can give the result. */
export const occasionsOf = (
  { hooks }: Pick<TranslatorService, "hooks">,
  hook: HookCapability
): ReadonlyArray<EventType> => {
  const isCovered = (type: EventType) =>
    Object.values(hooks).some(({ records, enforces }) => enforces.length > 0 && records.includes(type))
  return hook.records.filter(
    (type) => commandEvents.includes(type) && (hook.enforces.length > 0 || hook.standsAlone || !isCovered(type))
  )
}

const awaited: ReadonlyArray<EventType> = [
  "session.started",
  "prompt.submitted",
  "tool.requested",
  "tool.finished",
  "other"
]

/** Even where a result cannot reach the model, a formatter must end before the next edit. */
export const isAwaited = (type: EventType, canKeepWorking: boolean): boolean =>
  type === "turn.ended" ? canKeepWorking : awaited.includes(type)

/** Whether an event is the one real report of its kind, and not a restatement, a guess or a subagent's. */
export const isOccasion = ({ type, merge, synthetic, tool, status, subagent, parentSession }: Event): boolean => {
  if (merge?.echo || synthetic || tool?.outcome === "denied") return false
  if (type.startsWith("tool.")) return !merge?.presumed
  const isMain = !subagent && !parentSession
  if (type === "turn.ended") return isMain && (status ?? "ok") === "ok"
  return isMain || (type !== "prompt.submitted" && type !== "session.started")
}

/** Of an agent's timeout, this much is kept for ending a command and replying. */
export const marginSeconds = 3
