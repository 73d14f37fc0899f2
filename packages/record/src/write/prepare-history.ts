import type { FileSystem } from "@effect/platform/FileSystem"
import type { Event } from "@hookline/core"
import { withPlausibleTimes } from "@hookline/core/derive"
import { captureEvents } from "@hookline/core/redact"
import type { SettingValues } from "@hookline/home"
import { makeAddOrigin } from "@hookline/hook-runtime"
import type { PrepareEvents } from "@hookline/store"
import * as Effect from "effect/Effect"
import { keptSince } from "../erase/retention.ts"

/** Only for a copy. An old event that exists nowhere else is left to pruning, which waits until it has been delivered. */
export const withinRetention = (settings: SettingValues): ((events: ReadonlyArray<Event>) => ReadonlyArray<Event>) => {
  const since = keptSince(settings)
  return (events) => (since === undefined ? events : events.filter(({ time }) => Date.parse(time) >= since))
}

/** Sets aside the times that cannot be real. */
export const redated = (events: ReadonlyArray<Event>): ReadonlyArray<Event> => {
  const now = Date.now()
  return events.map((event) => withPlausibleTimes(event, now))
}

/** What the Recorder does to imported history, in whichever thread reads it. */
export const makePrepareHistory = (settings: SettingValues): Effect.Effect<PrepareEvents, never, FileSystem> =>
  Effect.map(makeAddOrigin, (addOrigin) => {
    const [recent, capture] = [withinRetention(settings), captureEvents(settings)]
    return (events) => Effect.map(addOrigin(recent(redated(events)), {}), capture)
  })
