// One real event may reach several installed hooks, at once or in turn. Each of those is a lane, in which no event comes
// twice. So the nth time that a lane sees an event is the nth time that it happened, and the first to get there runs.
import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { Event } from "@hookline/core"
import { hashOf, unlessThrown } from "@hookline/core/support"
import { runName } from "@hookline/home"
import * as Arr from "effect/Array"
import { hasProperty } from "effect/Predicate"

/** Other people's hooks may run between two of ours. A lane that comes later than this has missed the event. */
const lateMs = 5 * 60_000
const repeatMs = 5000
const dayMs = 24 * 3_600_000

const keyOf = ({ agent, session, subagent, type, tool, text, merge }: Event): string =>
  hashOf(
    agent,
    session,
    subagent,
    type,
    // A failure may have a hook of its own, and the next attempt the same input.
    tool?.outcome === "failed",
    tool ? (tool.id ?? tool.command ?? [tool.name, tool.input]) : (merge?.key ?? text)
  )

/** Some agents report these twice by the same hook. */
const mayRepeat = ({ type, merge }: Event): boolean =>
  type === "session.ended" || (type === "turn.ended" && !!merge?.key)

const ageOf = (path: string, now: number): number => now - (unlessThrown(() => statSync(path).mtimeMs) ?? now)

/** A disk that takes nothing must not switch a guard off, so only a file that is there already counts against it. */
const create = (path: string): boolean => {
  try {
    writeFileSync(path, "", { flag: "wx", mode: 0o600 })
    return true
  } catch (error) {
    return !hasProperty(error, "code") || error.code !== "EEXIST"
  }
}

/** Gives a claim to the one delivery that should run an event's commands. */
export const claim = (folder: string, event: Event, lane: string, now: number): string | undefined => {
  unlessThrown(() => mkdirSync(folder, { recursive: true, mode: 0o700 }))
  const [key, repeats] = [keyOf(event), mayRepeat(event)]
  for (let nth = 0; ; nth++) {
    const path = join(folder, `${key}.${nth}`)
    if (ageOf(path, now) > (repeats ? repeatMs : lateMs)) continue
    if (repeats || create(`${path}.${hashOf(lane)}`)) return create(path) ? path : undefined
  }
}

/** A lane that waited for these commands is not late. */
export const renew = (path: string, now: number): void => unlessThrown(() => utimesSync(path, now / 1000, now / 1000))

/** Deletes the files of events and sessions that are long over. An event's go together, or its lanes would count apart. */
export const sweepRuns = (folder: string, now: number): void => {
  const names = (unlessThrown(() => readdirSync(folder)) ?? []).filter((name) => runName.test(name))
  for (const group of Object.values(Arr.groupBy(names, (name) => name.slice(0, name.indexOf("."))))) {
    const paths = group.map((name) => join(folder, name))
    if (paths.every((path) => ageOf(path, now) > dayMs)) for (const path of paths) unlessThrown(() => rmSync(path))
  }
}
