import * as Effect from "effect/Effect"
import { isRecord, isString } from "effect/Predicate"
import * as Stream from "effect/Stream"
import { FileError, messageOf } from "../errors.ts"
import type { History, HistoryBatch, HistoryUnit } from "../history.ts"
import { shortcutOf, withShortcut } from "../input/each-batch.ts"
import { findUnits } from "../input/find-units.ts"
import { defineJsonlHistory, type JsonlHistoryDefinition } from "../input/jsonl-history.ts"
import { batchesOf, type ReadFile } from "./history-file.ts"
import { type Awaitable, type Roots, toRoots } from "./roots.ts"

/** An agent's history as plain code. */
export interface PlainHistory extends Partial<Pick<History, "agent" | "version">> {
  readonly roots: Roots
  /** Which files below a root hold history. */
  readonly isHistoryFile: (path: string) => boolean
  /** Its absence lets the compiler tell this form from a {@link UnitHistory}. */
  readonly find?: undefined
  readonly read: ReadFile
}

/** The {@link History} contract as plain code, for a reader that keeps checkpoints of its own. */
export interface UnitHistory extends Omit<PlainHistory, "isHistoryFile" | "find" | "read"> {
  readonly find: (root: string) => Awaitable<ReadonlyArray<HistoryUnit>>
  readonly read: (unit: HistoryUnit, checkpoint?: string) => AsyncIterable<HistoryBatch>
}

/** A history in any form that `definePlugin` and `defineSource` take. */
export type HistoryDefinition =
  History | PlainHistory | UnitHistory | (Omit<JsonlHistoryDefinition, "agent"> & Pick<PlainHistory, "agent" | "find">)

/** A database in WAL mode changes in the file beside it. */
const withJournal = (unit: HistoryUnit) =>
  Effect.map(
    findUnits(`${unit.path}-wal`, () => true),
    ([journal]) =>
      journal ? { ...unit, revision: `${unit.revision} ${journal.revision}`, changedAt: undefined } : unit
  )

const stopped = (agent: string, path: string) => (cause: unknown) =>
  cause instanceof FileError
    ? cause
    : new FileError({ path, reason: `stopped ${agent}'s reader: ${messageOf(cause)}`, cause })

const fromPlain = (agent: string, history: PlainHistory): History => ({
  agent,
  version: history.version,
  roots: toRoots(agent, history.roots),
  find: (root) => Effect.flatMap(findUnits(root, history.isHistoryFile), Effect.forEach(withJournal)),
  read: ({ path }, checkpoint) =>
    Stream.suspend(() =>
      Stream.fromAsyncIterable(
        batchesOf(agent, (file) => history.read(file), path, checkpoint),
        stopped(agent, path)
      )
    )
})

const areUnits = (found: unknown): found is ReadonlyArray<HistoryUnit> =>
  Array.isArray(found) && found.every((unit) => isString(unit?.path) && isString(unit.revision))

/** Each function may give an Effect's value or a plain one. */
const fromUnits = (agent: string, history: History | UnitHistory): History => ({
  ...history,
  agent,
  roots: toRoots(agent, history.roots),
  find: (root) => {
    const found = history.find(root)
    if (Effect.isEffect(found)) return found as ReturnType<History["find"]>
    const units = async () => {
      const given = await found
      if (areUnits(given)) return given
      throw new Error("`find` must give a list of { path, revision, bytes }, with the revision as text")
    }
    return Effect.tryPromise({ try: units, catch: stopped(agent, root) })
  },
  read: withShortcut((unit, checkpoint) => {
    const batches = history.read(unit, checkpoint)
    return Symbol.asyncIterator in batches ? Stream.fromAsyncIterable(batches, stopped(agent, unit.path)) : batches
  }, shortcutOf(history.read))
})

const demand = (history: object, ...names: ReadonlyArray<string>): void => {
  const missing = names.find((name) => typeof Reflect.get(history, name) !== "function")
  if (missing) throw new TypeError(`A history needs the function \`${missing}\``)
}

/** Builds a History from plain code. `owner` is its agent, unless it names one itself. */
export const defineHistory = (history: HistoryDefinition, owner?: string): History => {
  if (!isRecord(history as unknown)) throw new TypeError("A history is an object with roots, isHistoryFile and read")
  const agent = history.agent ?? owner
  if (!agent) throw new TypeError("A history needs `agent`, the id of the agent whose work it holds")
  if (history.roots === undefined) throw new TypeError("A history needs `roots`, the folders in which it is kept")
  if (history.find) {
    demand(history, "find", "read")
    return fromUnits(agent, history)
  }
  if ("open" in history) {
    demand(history, "isHistoryFile", "recognises", "open")
    return defineJsonlHistory({ ...history, agent })
  }
  demand(history, "isHistoryFile", "read")
  return fromPlain(agent, history)
}
