// What `stats` shows beyond counts, worked out once for each session.

import type { DerivedSession, Event } from "@hookline/core"
import { type CallGroup, describeEnding, groupBy, longestMs } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import { eventsAt } from "./bodies/read.ts"
import { isPause, isPoll } from "./polling.ts"
import type { Query, SeqOf } from "./rows.ts"

/** A turn, by the prompt that began it or else by its end. */
export interface Turn {
  readonly event: Event
  readonly durationMs: number
}

/** The agent's own timing where it has one, else from the prompt to the turn's end. */
export const turnsOf = ({ turns }: DerivedSession): ReadonlyArray<Turn> =>
  turns.flatMap((turn) => {
    const { time, timeInferred, timing } = describeEnding(turn)
    const prompt = turn.prompt?.find((event) => !event.timeInferred) ?? turn.prompt?.[0]
    const isDated = prompt && !prompt.timeInferred && !timeInferred
    const durationMs = timing?.totalMs ?? (isDated ? Date.parse(time) - Date.parse(prompt.time) : undefined)
    return durationMs === undefined || durationMs > longestMs ? [] : { event: prompt ?? turn.last, durationMs }
  })

/** One call, made over and over. Calls are given by the places of their first events in the log. */
export interface Loop {
  readonly seq: number
  readonly count: number
  readonly failed: number
  /** The other calls between its first two. */
  readonly between: ReadonlyArray<number>
}

/** What may be a loop, with those of its calls that are at hand. */
export interface Run extends Loop {
  readonly calls: ReadonlyArray<CallGroup>
}

/** A run as far as one of its calls. */
export interface OpenRun extends Loop {
  readonly upTo: number
}

export const loopLength = 3
/** Other calls may lie between two of a loop, as an edit does between two failing test runs. */
const loopGap = 3

const isBad = ({ outcome }: CallGroup): boolean => outcome === "failed" || outcome === "denied"

const placeOf = ({ events }: CallGroup, seqOf: SeqOf): number => seqOf(events[0] as Event) ?? 0

/** The part of a run before a time, if it goes on after that. */
export const openRunAt = ({ calls, ...loop }: Run, cut: string, seqOf: SeqOf): OpenRun | undefined => {
  const later = calls.filter(({ events }) => (events[0] as Event).time >= cut)
  const last = calls.at(-1 - later.length)
  if (!last || later.length === 0) return undefined
  return {
    ...loop,
    count: loop.count - later.length,
    failed: loop.failed - later.filter(isBad).length,
    upTo: placeOf(last, seqOf)
  }
}

/**
 * The same call three or more times: in a row, or failing each time with little in between. `open` has the runs of which
 * the session lacks the start.
 */
export const runsOf = ({ calls }: DerivedSession, seqOf: SeqOf, open: ReadonlyArray<OpenRun>): ReadonlyArray<Run> => {
  // A file tool's fingerprint is only its path, and working through one file is no loop.
  const candidates = calls
    .map((call, place) => ({ call, place, first: call.events[0] as Event }))
    .filter(({ call, first }) => isBad(call) || !/^(read|edit)$/.test(first.tool?.kind ?? ""))
  return [...groupBy(candidates, ({ first }) => first.merge?.fingerprint ?? first).values()].flatMap((same) => {
    const runs: Array<typeof same> = []
    for (const next of same) {
      const last = runs.at(-1)?.at(-1)
      const gap = last && isBad(last.call) && isBad(next.call) ? loopGap : 0
      if (last && next.place - last.place <= gap + 1) runs.at(-1)?.push(next)
      else runs.push([next])
    }
    return runs.flatMap((run): Run | ReadonlyArray<Run> => {
      const start = open.find(({ upTo }) => run.some(({ call }) => placeOf(call, seqOf) === upTo))
      if (!start && run.length < loopLength) return []
      const own = run.map(({ call }) => call)
      const added = own.slice(own.findIndex((call) => placeOf(call, seqOf) === start?.upTo) + 1)
      return {
        seq: start?.seq ?? placeOf(own[0] as CallGroup, seqOf),
        count: (start?.count ?? 0) + added.length,
        failed: (start?.failed ?? 0) + added.filter(isBad).length,
        between:
          start?.between ?? calls.slice((run[0]?.place ?? 0) + 1, run[1]?.place).map((call) => placeOf(call, seqOf)),
        calls: own
      }
    })
  })
}

/** A later call can go on with no run but those of this many last calls. */
export const loopReach: number = (loopLength - 1) * (loopGap + 1)

/** The runs that are loops. Polling is none, and only content shows it, so that is read for these few calls. */
export const loopsOf = (runs: ReadonlyArray<Loop>): Query<ReadonlyArray<Loop>> =>
  Effect.map(eventsAt(runs.flatMap(({ seq, between }) => [seq, ...between])), (events) =>
    runs.filter(({ seq, between, count, failed }) => {
      const [tool, ...others] = [seq, ...between].map((place) => events.get(place)?.tool)
      if (others.length > 0 && others.every((other) => other && isPause(other))) return false
      // A command may say "not yet" by failing. A tool that fails each time is not waiting for anything.
      return !tool || !isPoll(tool) || (failed === count && tool.command === undefined)
    })
  )
