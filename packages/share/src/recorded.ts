import type { Entry, Tool } from "@hookline/core"
import type { Session } from "@hookline/store"
import { isRecord, isString } from "effect/Predicate"

/** A session with its entries, as the query `session` gives it. */
export interface RecordedSession
  extends Pick<Session, "agent" | "session" | "title" | "cwd" | "repo" | "branch" | "startedAt" | "endedAt"> {
  readonly events: ReadonlyArray<Entry>
}

export type CallEntry = Entry & { readonly tool: Tool }

export const isCall = (entry: Entry): entry is CallEntry => entry.type.startsWith("tool.") && entry.tool !== undefined

export const isPrompt = ({ type, subagent }: Entry): boolean => type === "prompt.submitted" && !subagent

export const isReply = ({ type, subagent }: Entry): boolean => type === "message" && !subagent

const mapped = (value: unknown, change: (text: string) => string): unknown => {
  if (isString(value)) return change(value)
  if (Array.isArray(value)) return value.map((item) => mapped(item, change))
  if (!isRecord(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [change(key), mapped(item, change)]))
}

/** A session with every text in it changed, and without thoughts and the vendors' records. Cut text only after this. */
export const mapTexts = (session: RecordedSession, change: (text: string) => string): RecordedSession => {
  const events = session.events.flatMap(({ raw, eventIds, ...entry }) => (entry.type === "thought" ? [] : entry))
  return mapped({ ...session, events }, change) as RecordedSession
}

/** A path as it is seen from the session's folder. */
export const nearPath = (path: string, { cwd }: RecordedSession): string =>
  cwd && path.startsWith(cwd) && /^[\\/]./.test(path.slice(cwd.length)) ? path.slice(cwd.length + 1) : path

/** What a call was about: its command, its files, or else its input. */
export const subjectOf = ({ kind, command, paths = [], input }: Tool, session: RecordedSession): string => {
  if (command !== undefined) return command
  if (paths.length > 0 && kind !== "search") return paths.map((path) => nearPath(path, session)).join(", ")
  if (!isRecord(input)) return isString(input) ? input : (JSON.stringify(input) ?? "")
  return Object.entries(input)
    .map(([key, value]) => `${key}: ${isString(value) ? nearPath(value, session) : JSON.stringify(value)}`)
    .join(", ")
}

/** Why a call did not go well. */
export const troubleOf = ({ tool, decision }: CallEntry): string =>
  (tool.outcome === "denied" && decision?.reason) || tool.error || tool.output || ""
