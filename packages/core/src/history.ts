import type * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import type { FileError } from "./errors.ts"
import type { Event } from "./event.ts"
import type { Host, PluginContext } from "./host.ts"

/** A file or database of history, which is read and resumed on its own. */
export interface HistoryUnit {
  readonly path: string
  /** Changes whenever the unit may have. One that was read to its end at this revision is not opened again. */
  readonly revision: string
  /** For showing progress. */
  readonly bytes: number
  /** When it last changed, in epoch milliseconds. A read of later events alone need not open it. */
  readonly changedAt?: number | undefined
}

/** Records that a reader neither reads nor leaves out on purpose. Whatever they tell of is missing from the events. */
export interface UnknownKind {
  readonly kind: string
  /** The version of the agent that wrote them, where its history says. */
  readonly version?: string | undefined
  readonly count: number
}

/** What was read in one step. Keep it to about a thousand events, since it is held in memory. */
export interface HistoryBatch {
  readonly events: ReadonlyArray<Event>
  /** The records that were damaged, each as "where: why". The rest is still imported. */
  readonly skipped: ReadonlyArray<string>
  /** Those of `skipped` on which the reader itself threw. */
  readonly thrown?: ReadonlyArray<string> | undefined
  /** What is skipped is only a last line without its end, which the agent may still be writing. */
  readonly isUnfinished?: boolean | undefined
  readonly unknown?: ReadonlyArray<UnknownKind> | undefined
  /** Where to go on once these events are stored, also after the unit has changed. Absent keeps the last one. */
  readonly checkpoint?: string | undefined
  /** The share of the unit that has now been read, from 0 to 1. */
  readonly progress: number
}

/** An agent's own record on disk. It is only ever read. */
export interface History {
  /** Whose work it holds. */
  readonly agent: string
  /**
   * Raise it when the reader changes: what an older one imported is then read again, and corrected. The new one must give
   * every id that the old one gave, as `other` where that should not count. Absent means 1.
   */
  readonly version?: number | undefined
  /** Where the agent keeps it on this machine. These need not exist. */
  readonly roots: Effect.Effect<ReadonlyArray<string>, FileError, Host>
  /** The units in a root, or at a path that the user gave. None where there is no such history. */
  readonly find: (root: string) => Effect.Effect<ReadonlyArray<HistoryUnit>, FileError, PluginContext>
  /** Fails for a unit that is locked, unreadable or in an unknown layout. A record always gives the same ids. */
  readonly read: (unit: HistoryUnit, checkpoint?: string) => Stream.Stream<HistoryBatch, FileError, PluginContext>
}
