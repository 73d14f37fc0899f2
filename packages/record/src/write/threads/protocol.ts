// What an import and its threads tell each other.
import type { HistoryUnit } from "@hookline/core"
import type { SettingValues } from "@hookline/home"
import type { PackedBatch, Unreadable } from "@hookline/store"

/** Units that follow each other, and that one thread reads in one go. */
export interface Lot {
  /** The id of the plugin whose history they are. */
  readonly plugin: string
  readonly units: ReadonlyArray<{ readonly unit: HistoryUnit; readonly position: string | undefined }>
}

/** All that a thread is told. */
export interface Brief {
  /** Its own number, which is also that of its first lot. */
  readonly thread: number
  readonly lots: ReadonlyArray<Lot>
  readonly settings: SettingValues
  readonly compress: boolean
  /** Counts the lots that have been taken. It is shared, so a thread goes on while the importing one is busy in SQL. */
  readonly taken: Int32Array
  /** For each thread, the bytes that it has sent and that are not yet stored. */
  readonly backlogs: Int32Array
}

/** A unit's next batch, or its end. */
export type Step = { readonly batch: PackedBatch } | { readonly error: Unreadable | undefined }

/** Some of a lot's steps. */
export interface Delivery {
  readonly thread: number
  readonly lot: number
  readonly steps: ReadonlyArray<Step>
  readonly bytes: number
}
