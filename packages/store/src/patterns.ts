// What `stats` shows beyond counts, worked out once for each session.

import type { DerivedSession, Event } from "@hookline/core"
import { type CallGroup, describeEnding, groupBy } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import { eventsAt } from "./bodies/read.ts"
import { isPause, isPoll } from "./polling.ts"
import type { Query } from "./rows.ts"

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
    return durationMs === undefined ? [] : { event: prompt ?? turn.last, durationMs }
  })

/** One call, made over and over. */
export interface Loop {
  readonly first: CallGroup
  readonly last: CallGroup
  readonly count: number
  readonly failed: number
  /** The other calls between its first two. */
  readonly between: ReadonlyArray<CallGroup>
}

const loopLength = 3
/** Other calls may lie between two of a loop, as an edit does between two failing test runs. */
const loopGap = 3

const isBad = ({ outcome }: CallGroup): boolean => outcome === "failed" || outcome === "denied"

/** The same call three or more times: in a row, or failing each time with little in between. */
export const runsOf = ({ calls }: DerivedSession): ReadonlyArray<Loop> => {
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
    return runs
      .filter(({ length }) => length >= loopLength)
      .map((run) => ({
        first: run[0]?.call as CallGroup,
        last: run.at(-1)?.call as CallGroup,
        count: run.length,
        failed: run.filter(({ call }) => isBad(call)).length,
        between: calls.slice((run[0]?.place ?? 0) + 1, run[1]?.place)
      }))
  })
}

/** A later call can go on with no run but those of this many last calls. */
export const loopReach: number = (loopLength - 1) * (loopGap + 1)

/** The runs that are loops. Polling is none, and only content shows it, so that is read for these few calls. */
export const loopsOf = (
  runs: ReadonlyArray<Loop>,
  seqOf: (event: Event) => number | undefined
): Query<ReadonlyArray<Loop>> => {
  if (runs.length === 0) return Effect.succeed(runs)
  const placeOf = ({ events }: CallGroup) => seqOf(events[0] as Event) ?? 0
  return Effect.map(eventsAt(runs.flatMap(({ first, between }) => [first, ...between].map(placeOf))), (events) =>
    runs.filter(({ first, between, count, failed }) => {
      const [tool, ...others] = [first, ...between].map((call) => events.get(placeOf(call))?.tool)
      if (others.length > 0 && others.every((other) => other && isPause(other))) return false
      // A command may say "not yet" by failing. A tool that fails each time is not waiting for anything.
      return !tool || !isPoll(tool) || (failed === count && tool.command === undefined)
    })
  )
}
