import type { ConversationEvent } from "@hookline/core"
import { withProgress } from "@hookline/core/support"
import { eventMatches, type Filter, isOnCalls, Store, type StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import { type Activity, timeParts } from "./activity.ts"
import { divideTime } from "./divide.ts"
import { rereadsIn } from "./rereads.ts"
import { spansOf } from "./spans.ts"

const Named = Schema.Struct({ name: Schema.String, calls: Schema.Int, ms: Schema.Number })

/** Where the time of some sessions went. Sessions that ran side by side each count in full. */
export const TimeSpent = Schema.Struct({
  sessions: Schema.Int,
  /** Those of them whose records have no times. */
  undated: Schema.Int,
  totalMs: Schema.Number,
  /** Milliseconds, which add up to `totalMs`. */
  parts: Schema.Record({ key: Schema.Literal(...timeParts), value: Schema.Number }),
  /** Longest first. They add up to their parts. */
  commands: Schema.Array(Named),
  tools: Schema.Array(Named),
  /** The calls that only waited, or looked whether something was done. */
  polls: Schema.Int,
  /** The files that were read again unchanged, the most text first. */
  rereads: Schema.Array(Schema.Struct({ path: Schema.String, times: Schema.Int, characters: Schema.Number }))
})
export type TimeSpent = typeof TimeSpent.Type

const entryIn = <A>(map: Map<string, A>, key: string, empty: A): A =>
  map.get(key) ?? (map.set(key, empty).get(key) as A)

const byName = (a: string, b: string): number => (a < b ? -1 : 1)

/** Sums one session after another, so that only one is in memory. */
const makeTally = ({ since = -Infinity, until = Infinity, tool, kind, outcome, path, rule }: Filter) => {
  const counts = { sessions: 0, undated: 0, polls: 0 }
  const parts = Record.fromIterableWith(timeParts, (part) => [part, 0]) as Record<Activity["part"], number>
  const named = {
    commands: new Map<string, { calls: number; ms: number }>(),
    tools: new Map<string, { calls: number; ms: number }>()
  }
  const rereads = new Map<string, { times: number; characters: number }>()
  const totalsOf = ({ part, name = "" }: Activity) =>
    part === "commands" || part === "tools" ? entryIn(named[part], name, { calls: 0, ms: 0 }) : { calls: 0, ms: 0 }
  const ofCalls = { tool, kind, outcome, path, rule }

  const add = (events: ReadonlyArray<ConversationEvent>): void => {
    // A call's decision is an event of its own.
    const ruled = new Map(
      events.flatMap(({ entryId, decision }) => (decision?.rule === rule ? [[entryId, decision]] : []))
    )
    const fits = (filter: Filter, call?: ConversationEvent) =>
      eventMatches(filter, call ? { ...call, decision: ruled.get(call.entryId) } : {})
    const isKept = (call: ConversationEvent) => fits({ since, until, ...ofCalls }, call)
    const spans = spansOf(events)
    const stretches = divideTime(events, spans)
    counts.sessions++
    if (events.every(({ timeInferred, synthetic }) => timeInferred || synthetic)) counts.undated++
    for (const stretch of stretches) {
      const ms = Math.min(stretch.end, until) - Math.max(stretch.start, since)
      if (ms <= 0 || (isOnCalls(ofCalls) && !fits(ofCalls, stretch.call))) continue
      parts[stretch.part] += ms
      totalsOf(stretch).ms += ms
    }
    for (const span of spans.filter(({ isWait, call }) => !isWait && isKept(call))) {
      totalsOf(span).calls++
      if (span.part === "polling") counts.polls++
    }
    for (const { path, characters } of rereadsIn(events).filter(({ call }) => isKept(call))) {
      const file = entryIn(rereads, path, { times: 0, characters: 0 })
      file.times++
      file.characters += characters
    }
  }

  const longestFirst = (part: keyof typeof named) =>
    Array.from(named[part], ([name, totals]) => ({ name, ...totals })).sort(
      (a, b) => b.ms - a.ms || byName(a.name, b.name)
    )
  const result = (): TimeSpent => ({
    ...counts,
    totalMs: Object.values(parts).reduce((sum, ms) => sum + ms, 0),
    ...{ parts, commands: longestFirst("commands"), tools: longestFirst("tools") },
    rereads: Array.from(rereads, ([path, totals]) => ({ path, ...totals })).sort(
      (a, b) => b.characters - a.characters || byName(a.path, b.path)
    )
  })
  return { add, result }
}

/** Where one session's time went. */
export const timeOfSession = (events: ReadonlyArray<ConversationEvent>): TimeSpent => {
  const tally = makeTally({})
  tally.add(events)
  return tally.result()
}

/** Where the time went. Under a filter on calls, it is the time of those calls alone. It reads each session whole. */
export const findTimeSpent = (filter: Filter): Effect.Effect<TimeSpent, StoreError, Store> =>
  Effect.gen(function* () {
    const [store, tally] = [yield* Store, makeTally(filter)]
    const sessions = yield* store.mainSessions(filter)
    yield* withProgress("Reading sessions", (onProgress) =>
      Effect.forEach(
        sessions,
        (key, index) =>
          Effect.zipRight(Effect.map(store.ownConversation(key), tally.add), onProgress(index + 1, sessions.length)),
        { discard: true }
      )
    )
    return tally.result()
  })
