import { isRecord, isString } from "effect/Predicate"
import type { Event, EventFields, EventType, Origin, Route, Tool } from "./event.ts"
import { hashOf, hashText } from "./hash.ts"
import { hasOneSpelling, pathKey } from "./paths/spelling.ts"
import { repositoryOf } from "./repository.ts"
import { fingerprintedPaths } from "./tool.ts"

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

/** `{ ...value, ...fields }` for hot loops. Where that adds a field, V8 takes eight times as long over it. */
export const withFields = <A extends object | undefined, B extends object>(
  value: A,
  fields: B
): Omit<NonNullable<A>, keyof B> & B => Object.assign({}, value, fields)

const put = (fields: Record<string, unknown>, key: string, value: unknown): void => {
  if (value !== undefined) fields[key] = value
}

const unlessEmpty = <A extends object>(value: A): A | undefined => (Object.keys(value).length > 0 ? value : undefined)

const endOfYear9999 = 253_402_300_800_000

const instantOf = (time: string | number | undefined): string | undefined => {
  const millis = typeof time === "string" ? Date.parse(time) : time
  return millis !== undefined && millis > 0 && millis < endOfYear9999 ? new Date(millis).toISOString() : undefined
}

/** All that one record gives has the same time, and writing one out is slow. */
let last: readonly [time: unknown, instant: string | undefined] = [undefined, undefined]

/** ISO 8601 in UTC, or undefined for what is no real time. Zero, which vendors use for "unset", is none. */
export const toInstant = (time: string | number | undefined): string | undefined => {
  if (time !== last[0]) last = [time, instantOf(time)]
  return last[1]
}

/** The argument that says what a search, a fetch or a subagent is about, under its various names. */
const subjectKeys = ["pattern", "globPattern", "glob_pattern", "query", "searchTerm", "search_term", "url", "prompt"]

const subjectOf = (input: unknown): string | undefined =>
  subjectKeys.map((key) => (isRecord(input) ? input[key] : undefined)).find(isString)

/** Goes by what a call is about where it can, since names and further arguments differ between an agent's routes. */
const toolFingerprint = (tool: Tool): string => {
  const { name, kind, command, input } = tool
  if (command !== undefined) return hashText(`shell\n${command}`)
  if (kind === "mcp" || kind === "other") return hashOf(name, input ?? {})
  const subject = subjectOf(input) ?? fingerprintedPaths(tool)
  return subject ? hashOf(kind, subject) : hashOf(name, input ?? {})
}

/** It stands beside the fingerprint, so that a call still pairs with what an earlier release stored of it. */
const pathPrintOf = ({ kind, command, paths, input }: Tool): string | undefined => {
  if (!paths || paths.every((path) => hasOneSpelling(path))) return undefined
  const isAboutPaths = command === undefined && kind !== "mcp" && kind !== "other" && subjectOf(input) === undefined
  return isAboutPaths
    ? hashOf(
        "paths",
        kind,
        paths.map((path) => pathKey(path))
      )
    : undefined
}

/** Uses the first line only, which is all that is known of a text that arrives in pieces. */
const textFingerprint = (text: string): string => hashText(/\S[^\r\n]{0,199}/.exec(text)?.[0].trimEnd() ?? "")

const fingerprintOf = ({ type, tool, text, raw }: Observation): string | undefined => {
  if (tool) return toolFingerprint(tool)
  if (type === "other") return hashText(JSON.stringify(raw) ?? "")
  return text && !type.startsWith("subagent.") ? textFingerprint(text) : undefined
}

const originOf = (given: Origin): Origin | undefined => {
  const { repo, branch } = given
  const known: Record<string, unknown> = {}
  for (const key in given) if (key !== "repo" && key !== "branch") put(known, key, given[key as keyof Origin])
  put(known, "repo", repo ? repositoryOf(repo) : undefined)
  // Git says HEAD where there is no branch.
  put(known, "branch", (branch !== "HEAD" && branch) || undefined)
  return unlessEmpty(known)
}

/** The fields of an observation that its event does not take as they are. */
const completed = new Set(["identity", "type", "time", "origin", "tool", "usage", "timing", "merge", "raw"])

/** Completes an observation. Its id and fingerprint are made here, before any redaction. An import calls this for every event, so it spreads nothing. */
export const toEvent = (observation: Observation, provenance: Provenance): Event => {
  const { identity = provenance.identity, type, time, origin, tool, usage, timing, merge, raw } = observation
  const { agent, via, receivedAt, channel } = provenance
  const id = hashText(`${agent}\n${via}\n${identity}`)
  const event: Record<string, unknown> = { v: 1, id, type, agent, via, time: toInstant(time) ?? receivedAt, receivedAt }
  for (const key in observation) if (!completed.has(key)) put(event, key, observation[key as keyof Observation])
  const fingerprint = merge?.fingerprint ?? fingerprintOf(observation)
  const pathPrint = tool && merge?.fingerprint === undefined ? pathPrintOf(tool) : merge?.pathPrint
  put(event, "origin", origin && originOf(origin))
  put(event, "tool", tool && compact(tool))
  put(event, "usage", usage && compact(usage))
  put(event, "timing", timing && compact(timing))
  put(event, "merge", unlessEmpty(compact(withFields(merge, { fingerprint, pathPrint, channel }))))
  put(event, "raw", raw)
  return event as unknown as Event
}
