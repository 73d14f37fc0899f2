import type { FileError, History, HistoryUnit, PluginContext } from "@hookline/core"
import * as Effect from "effect/Effect"
import type { Checkpoint } from "../checkpoints.ts"
import type { UnitJob } from "./read-unit.ts"

/** What there is to read of one history. */
export interface Plan {
  readonly history: History
  readonly units: ReadonlyArray<HistoryUnit>
  /** The units that have changed, or that an older reader imported. */
  readonly jobs: ReadonlyArray<UnitJob>
  /** The paths that an older reader imported, and that are no longer there. */
  readonly gone: ReadonlyArray<string>
  readonly errors: ReadonlyArray<FileError>
  /** How far this reader has come. */
  readonly checkpointOf: (unit: HistoryUnit) => Checkpoint | undefined
}

/** The name of a unit's checkpoint. */
export const keyOf = ({ agent }: History, { path }: Pick<HistoryUnit, "path">): string => `${agent} ${path}`

const isOutdated = ({ version = 1 }: History, { reader = 1 }: Checkpoint): boolean => reader < version

/** What an older reader imported is read again, also where that came from a path that the user once gave. */
export const planFor = (
  history: History,
  path: string | undefined,
  saved: ReadonlyMap<string, Checkpoint>
): Effect.Effect<Plan, never, PluginContext> =>
  Effect.gen(function* () {
    const [lost, roots] = yield* Effect.partition([path], (given) => (given ? Effect.succeed([given]) : history.roots))
    const [unreadable, found] = yield* Effect.partition(roots.flat(), history.find)
    const errors = [...lost, ...unreadable]
    const byPath = new Map(found.flat().map((unit) => [unit.path, unit]))
    const prefix = keyOf(history, { path: "" })
    const elsewhere = [...saved.values()]
      .filter((one) => path === undefined && one.unit.startsWith(prefix) && isOutdated(history, one))
      .map(({ unit }) => unit.slice(prefix.length))
      .filter((file) => !byPath.has(file))
    const [, refound] = yield* Effect.partition(elsewhere, history.find)
    for (const unit of refound.flat()) byPath.set(unit.path, unit)
    const checkpointOf = (unit: HistoryUnit): Checkpoint | undefined => {
      const checkpoint = saved.get(keyOf(history, unit))
      return checkpoint && !isOutdated(history, checkpoint) ? checkpoint : undefined
    }
    const units = [...byPath.values()]
    return {
      ...{ history, units, checkpointOf, errors },
      jobs: units
        .filter((unit) => checkpointOf(unit)?.revision !== unit.revision)
        .map((unit) => ({ history, unit, position: checkpointOf(unit)?.position ?? undefined })),
      gone: elsewhere.filter((file) => !byPath.has(file))
    }
  })
