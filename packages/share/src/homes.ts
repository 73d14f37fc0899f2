// Only the home of the session's own user becomes `~`. Another's, such as a container's, is part of what happened.
import * as Arr from "effect/Array"
import { escape as escapePattern } from "effect/RegExp"
import type { RecordedSession } from "./recorded.ts"

const homeAtStart =
  /^(?:(?:[a-z]:|(?:\/mnt)?\/[a-z])?[\\/]Users|(?:\/var|\/usr)?\/home)[\\/](?!(?:Shared|Public)(?:[\\/]|$))[^\\/]+|^\/root(?=\/|$)/i

const homesAmong = (paths: ReadonlyArray<string | undefined>): ReadonlyArray<string> =>
  paths.flatMap((path) => homeAtStart.exec(path ?? "")?.[0] ?? [])

/** The record does not name the home. It is the one that the session worked in, or else the one that most of its files are in. */
const homeOf = ({ cwd, events }: RecordedSession): string | undefined => {
  const named = homesAmong(events.flatMap((event) => [event.cwd, ...(event.tool?.paths ?? [])]))
  const commonest = Object.values(Arr.groupBy(named, (home) => home)).sort((a, b) => b.length - a.length)
  return homesAmong([cwd])[0] ?? commonest[0]?.[0]
}

/** Also as JSON and URLs escape it. */
const slash = String.raw`(?:\\{1,8}/?|/|%2F|%5C)`
/** Not within a longer path, though it may follow an escaped line end, a flag such as `-I`, a diff's `a`, or another name for the root. */
const start = String.raw`(?:(?<![\w.~\\])|(?<=\\[nrt]|%[\da-f]{2}|\.{3}|://file|/Volumes/Data|(?:^|\s)(?:-[a-z]|[ab])))`
/** A relative path may climb to the root first. */
const climb = String.raw`(?:(?:\.\./){0,30}\.\.)?`
const end = String.raw`(?![\w-]|\.\w)`

const patternsOf = (home: string): ReadonlyArray<string> => {
  const [, drive, rest = home] = /^([a-z]):(.*)/is.exec(home) ?? []
  const names = rest.split(/[\\/]/).filter(Boolean)
  if (names.length === 0) return []
  // Git Bash, WSL and Cygwin each have their own name for a drive.
  const root = drive ? `(?:${drive}(?::|%3A)|(?:/mnt|/cygdrive)?/${drive})?` : ""
  const path = names.map((name) => slash + escapePattern(name).replaceAll(" ", String.raw`(?:\\? |%20)`)).join("")
  // Agents name a project's folder after its path, with dashes for all but letters and digits.
  const dashed = names.map((name) => name.replace(/[^a-z\d]/gi, "-")).join("-")
  const asName = String.raw`(?<=[\\/])${drive ? `${drive}--?` : "-?"}${dashed}(?![a-z\d])|(?<![\w-])${drive ? `${drive}-` : ""}-${dashed}(?=-)`
  return [`${start}${climb}${root}${path}${end}`, ...(names.length > 1 ? [asName] : [])]
}

/** Writes the session's home, and any other that is given, as `~`. */
export const homeShortener = (session: RecordedSession, otherHome?: string): ((text: string) => string) => {
  const homes = Arr.dedupe([homeOf(session), otherHome].flatMap((home) => home ?? []))
  const patterns = homes.sort((a, b) => b.length - a.length).flatMap(patternsOf)
  const pattern = new RegExp(patterns.join("|"), "gi")
  return (text) => (patterns.length > 0 ? text.replace(pattern, "~") : text)
}
