import { isRecord, isString } from "effect/Predicate"
import type { Event, EventFields, EventType, Origin, Route, Tool } from "./event.ts"
import { hashOf, hashText } from "./hash.ts"
import { repositoryOf } from "./repository.ts"

/** What an adapter says about one thing that it saw. {@link toEvent} adds the rest. */
export interface Observation extends Omit<EventFields, "v" | "id" | "type" | "agent" | "via" | "time" | "receivedAt"> {
  readonly type: EventType
  /** The agent's own time, as ISO 8601 text or epoch milliseconds. */
  readonly time?: string | number | undefined
  /** Names the observation within its agent and route, so that seeing it again adds nothing. */
  readonly identity?: string | undefined
}

/** Where an observation came from. */
export interface Provenance {
  readonly agent: string
  readonly via: Route
  readonly receivedAt: string
  /** Used when the observation brings no identity of its own. */
  readonly identity: string
  readonly channel?: string | undefined
}

/** The same object without its undefined fields. */
export const compact = <A extends object>(value: A): A => {
  const result: Partial<A> = {}
  for (const key in value) if (value[key] !== undefined) result[key] = value[key]
  return result as A
}

const endOfYear9999 = 253_402_300_800_000

/** ISO 8601 in UTC, or undefined for what is no real time. Zero, which vendors use for "unset", is none. */
export const toInstant = (time: string | number | undefined): string | undefined => {
  const millis = typeof time === "string" ? Date.parse(time) : time
  return millis !== undefined && millis > 0 && millis < endOfYear9999 ? new Date(millis).toISOString() : undefined
}

/** The argument that says what a search, a fetch or a subagent is about, under its various names. */
const subjectKeys = ["pattern", "globPattern", "glob_pattern", "query", "searchTerm", "search_term", "url", "prompt"]

/** Goes by what a call is about where it can, since names and further arguments differ between an agent's routes. */
const toolFingerprint = ({ name, kind, command, paths, input }: Tool): string => {
  if (command !== undefined) return hashText(`shell\n${command}`)
  if (kind === "mcp" || kind === "other") return hashOf(name, input ?? {})
  const subject = subjectKeys.map((key) => (isRecord(input) ? input[key] : undefined)).find(isString) ?? paths
  return subject ? hashOf(kind, subject) : hashOf(name, input ?? {})
}

/** Uses the first line only, which is all that is known of a text that arrives in pieces. */
const textFingerprint = (text: string): string => hashText(/\S[^\r\n]{0,199}/.exec(text)?.[0].trimEnd() ?? "")

const fingerprintOf = ({ type, tool, text, raw }: Observation): string | undefined => {
  if (tool) return toolFingerprint(tool)
  if (type === "other") return hashText(JSON.stringify(raw) ?? "")
  return text && !type.startsWith("subagent.") ? textFingerprint(text) : undefined
}

const originOf = ({ repo, branch, ...rest }: Origin): Origin | undefined => {
  // Git says HEAD where there is no branch.
  const known = compact({
    ...rest,
    repo: repo ? repositoryOf(repo) : undefined,
    branch: (branch !== "HEAD" && branch) || undefined
  })
  return Object.keys(known).length > 0 ? known : undefined
}

/** Completes an observation. Its id and fingerprint are made here, before any redaction. */
export const toEvent = (observation: Observation, provenance: Provenance): Event => {
  const { identity = provenance.identity, type, time, origin, tool, usage, timing, merge, raw, ...fields } = observation
  const { agent, via, receivedAt, channel } = provenance
  const fingerprint = merge?.fingerprint ?? fingerprintOf(observation)
  const hints = compact({ ...merge, fingerprint, channel })
  return compact({
    v: 1,
    id: hashText(`${agent}\n${via}\n${identity}`),
    type,
    agent,
    via,
    time: toInstant(time) ?? receivedAt,
    receivedAt,
    ...fields,
    origin: origin && originOf(origin),
    tool: tool && compact(tool),
    usage: usage && compact(usage),
    timing: timing && compact(timing),
    merge: Object.keys(hints).length > 0 ? hints : undefined,
    raw
  }) as Event
}
