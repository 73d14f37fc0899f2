import { FileSystem } from "@effect/platform/FileSystem"
import { type Event, type History, type HistoryUnit, Registry } from "@hookline/core"
import { isWithin } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { HealthCheck } from "./check.ts"

/** A hook is stamped a little before or after the history's record of the same thing, and may still be on its way. */
const slackMs = 60_000
/** `doctor` must stay quick on years of history, and the newest work is in the files that changed last. */
const unitsRead = 10
const readingLimit = "5 seconds"

/** When a file last changed; 0 if it is missing. */
export const changedAt = (path: string): Effect.Effect<number, never, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) => fs.stat(path)).pipe(
    Effect.map(({ mtime }) => Option.getOrUndefined(mtime)?.getTime() ?? 0),
    Effect.orElseSucceed(() => 0)
  )

/** A database in WAL mode changes in the file beside it. */
const unitChangedAt = ({ path }: HistoryUnit) => Effect.zipWith(changedAt(path), changedAt(`${path}-wal`), Math.max)

/** The first event after a time that passes a test, in the units that changed last. */
const findSince = (history: History, since: number, test: (event: Event) => boolean) =>
  Effect.gen(function* () {
    const roots = yield* Effect.orElseSucceed(history.roots, () => [])
    const found = yield* Effect.allSuccesses(roots.map(history.find))
    const dated = yield* Effect.forEach(found.flat(), (unit) => Effect.map(unitChangedAt(unit), (at) => ({ unit, at })))
    const latest = dated.filter(({ at }) => at > since).sort((a, b) => b.at - a.at)
    return yield* Stream.fromIterable(latest.slice(0, unitsRead)).pipe(
      Stream.flatMap(({ unit }) =>
        history.read(unit).pipe(
          Stream.mapConcat(({ events }) => events.filter((event) => Date.parse(event.time) > since && test(event))),
          Stream.map(({ time }) => ({ time, path: unit.path })),
          Stream.catchAll(() => Stream.empty)
        )
      ),
      Stream.runHead
    )
  }).pipe(Effect.timeoutOption(readingLimit), Effect.map(Option.flatten), Effect.map(Option.getOrUndefined))

/** A file that holds hooks. */
export interface HookedFile {
  readonly path: string
  readonly installedAt: number
  /** The one project in which they run, if the file is a project's. */
  readonly project?: string | undefined
}

/** Where an agent's hooks are, and when it last ran one. */
export interface HookedAgent {
  readonly id: string
  readonly files: ReadonlyArray<HookedFile>
  readonly lastHookTime: string | undefined
  /** The oldest time of which the record would still hold a hook's event. */
  readonly keptSince?: number | undefined
}

/** Finds work in an agent's own history that came after its hooks were installed, and after the last one ran. */
export const checkSilence = ({ id, files, lastHookTime, keptSince = 0 }: HookedAgent): HealthCheck =>
  Effect.gen(function* () {
    if (files.length === 0) return []
    const heardUntil = Math.max(keptSince, lastHookTime === undefined ? 0 : Date.parse(lastHookTime) + slackMs)
    const since = Math.max(heardUntil, Math.min(...files.map(({ installedAt }) => installedAt)))
    const shouldBeHeard = ({ type, time, cwd }: Event) =>
      (type === "prompt.submitted" || type === "tool.requested") &&
      files.some(
        ({ installedAt, project }) =>
          Date.parse(time) > installedAt && (project === undefined || (cwd !== undefined && isWithin(cwd, project)))
      )
    for (const { source } of (yield* Registry).plugins) {
      const work = source?.history?.agent === id ? yield* findSince(source.history, since, shouldBeHeard) : undefined
      if (!work) continue
      const heard = lastHookTime === undefined ? "it has sent no hook" : `it has sent no hook since ${lastHookTime}`
      return [
        {
          level: "problem",
          message: `Its history has work from ${work.time} (${work.path}), after the hooks were installed, but ${heard}.`,
          fix:
            "Restart it if it was already running. Check that it trusts the folder, and is not started with hooks off " +
            "or with other settings. This ends with the next hook that arrives."
        }
      ]
    }
    return []
  })
