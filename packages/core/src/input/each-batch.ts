// Most history files are small, and running a Stream takes longer than parsing one.
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { FileError } from "../errors.ts"
import type { History, HistoryBatch, HistoryUnit } from "../history.ts"
import type { PluginContext } from "../host.ts"

/** Gives a unit's batches all at once, where it can. */
type Shortcut = (
  unit: HistoryUnit,
  checkpoint?: string
) => Effect.Effect<ReadonlyArray<HistoryBatch>, FileError, PluginContext> | undefined

/** By the function and not the History, so that one which wraps `read` is never bypassed. */
const shortcuts = new WeakMap<object, Shortcut | undefined>()

export const shortcutOf = (read: object): Shortcut | undefined => shortcuts.get(read)

export const withShortcut = (read: History["read"], shortcut: Shortcut | undefined): History["read"] => {
  shortcuts.set(read, shortcut)
  return read
}

/** Hands over each batch that a history reads from a unit. */
export const forEachBatch = <E>(
  history: History,
  unit: HistoryUnit,
  checkpoint: string | undefined,
  take: (batch: HistoryBatch) => Effect.Effect<void, E>
): Effect.Effect<void, E | FileError, PluginContext> =>
  Effect.suspend(() => {
    const all = shortcutOf(history.read)?.(unit, checkpoint)
    return all
      ? Effect.flatMap(all, (batches) => Effect.forEach(batches, take, { discard: true }))
      : Stream.runForEach(history.read(unit, checkpoint), take)
  })
