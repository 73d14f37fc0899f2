// Finds again, for `countOnce`, the events that a reader has left out. It opens only the files that bear on a session.
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Event } from "../event.ts"
import type { History, HistoryUnit } from "../history.ts"
import type { PluginContext } from "../host.ts"
import { cluesOf, landmarksOf, sessionKeyOf } from "../pipeline/counting.ts"
import { withoutContent } from "../pipeline/operators.ts"

/** What one reader has left out. */
export interface Recall {
  /** Notes that a unit has events which are left out. */
  readonly note: (unit: HistoryUnit, landmarks: Iterable<string>) => void
  /** Notes a unit that was too old to be opened. */
  readonly skip: (unit: HistoryUnit) => void
  readonly recall: (events: ReadonlyArray<Event>) => Effect.Effect<ReadonlyArray<Event>, never, PluginContext>
  /** Takes the paths of all units, in the order of reading. */
  readonly order: (paths: ReadonlyArray<string>) => void
  /** Notes that a unit holds the sessions of these events. */
  readonly locate: (unit: HistoryUnit, events: ReadonlyArray<Event>) => void
  /** Where a session's first unit comes in that order. */
  readonly placeOf: (session: string | undefined) => number
}

export const makeRecall = (history: History, isLeftOut: (event: Event) => boolean): Recall => {
  const byLandmark = new Map<string, Array<HistoryUnit>>()
  const skipped = new Map<string, HistoryUnit>()
  const loaded = new Set<string>()
  const note: Recall["note"] = (unit, landmarks) => {
    for (const key of landmarks) {
      const units = byLandmark.get(key) ?? []
      if (!units.some(({ path }) => path === unit.path)) byLandmark.set(key, [...units, unit])
    }
  }
  let order = new Map<string, number>()
  const places = new Map<string | undefined, number>()
  const placeOf: Recall["placeOf"] = (session) => places.get(session) ?? Number.MAX_SAFE_INTEGER
  const locate: Recall["locate"] = ({ path }, events) => {
    for (const { session } of events) places.set(session, Math.min(placeOf(session), order.get(path) ?? 0))
  }
  /** What cannot be read was reported when it was first met. */
  const leftOutOf = (unit: HistoryUnit, keep: (events: ReadonlyArray<Event>) => void) =>
    Effect.ignore(
      Stream.runForEach(history.read(unit), ({ events }) =>
        Effect.sync(() => {
          locate(unit, events)
          keep(events.filter(isLeftOut))
        })
      )
    )

  const load = (events: ReadonlyArray<Event>) =>
    Effect.gen(function* () {
      const found: Array<Event> = []
      for (const unit of byLandmark.size > 0 ? cluesOf(events).flatMap((key) => byLandmark.get(key) ?? []) : [])
        if (!loaded.has(unit.path) && loaded.add(unit.path))
          yield* leftOutOf(unit, (some) => some.forEach((event) => void found.push(withoutContent(event))))
      return found
    })

  /** A session that began earlier may have files that were skipped, and a fork's original may be in any. */
  const survey = (known: ReadonlyArray<Event>) =>
    Effect.gen(function* () {
      const isFork = known.some(({ parentSession }) => parentSession)
      const began = known.reduce((first, { time }) => Math.min(first, Date.parse(time)), Number.POSITIVE_INFINITY)
      for (const unit of skipped.values()) {
        if (!isFork && (unit.changedAt ?? 0) < began) continue
        skipped.delete(unit.path)
        yield* leftOutOf(unit, (some) => note(unit, landmarksOf(some)))
      }
    })

  return {
    note,
    locate,
    placeOf,
    order: (paths) => {
      order = new Map(paths.map((path, place) => [path, place]))
    },
    skip: (unit) => void skipped.set(unit.path, unit),
    recall: (events) =>
      Effect.gen(function* () {
        const [found, key] = [yield* load(events), sessionKeyOf(events[0] as Event)]
        const known = [...events, ...found.filter((event) => sessionKeyOf(event) === key)]
        yield* survey(known)
        // The session's earlier part leads to its forks, and each of those to its other files.
        const related = yield* load(known)
        return [...found, ...related, ...(yield* load([...found, ...related]))]
      })
  }
}
