// A commit waits for the disk, so one takes many batches and many small files.
import type { Event } from "@hookline/core"
import * as Effect from "effect/Effect"
import type { Checkpoint } from "../checkpoints.ts"
import { itemsIn, type Parcel, sizeOf } from "../parcel.ts"
import type { Result } from "../rows.ts"
import type { StoreService } from "../store.ts"

/** Short transactions, so that another writer never waits long, and a kill costs little. */
const most = { bytes: 2 * 1024 * 1024, checkpoints: 2000, waitMs: 1000 }

/** Gathers what is read into transactions. */
export interface Writer {
  readonly add: (parcel: Parcel | undefined, after: Checkpoint) => Result<void>
  readonly commit: Result<void>
}

/** Without a store, it keeps nothing. `onStored` is told the events that were new, without their content. */
export const makeWriter = (
  store: StoreService | undefined,
  onStored: (events: ReadonlyArray<Event>) => Result<void>
): Writer => {
  const empty = () => ({
    parcels: [] as Array<Parcel>,
    checkpoints: [] as Array<Checkpoint>,
    bytes: 0,
    since: performance.now()
  })
  let held = empty()
  const commit = Effect.gen(function* () {
    const { parcels, checkpoints } = held
    if (checkpoints.length === 0) return
    const added = store
      ? yield* store.appendParcels(parcels, checkpoints)
      : parcels.flatMap(itemsIn).map(({ event }) => event)
    yield* onStored(added)
    held = empty()
  })
  return {
    commit,
    add: (parcel, after) =>
      Effect.suspend(() => {
        if (parcel) held.parcels.push(parcel)
        held.bytes += parcel ? sizeOf(parcel) : 0
        held.checkpoints.push(after)
        const isDue =
          held.bytes >= most.bytes ||
          held.checkpoints.length >= most.checkpoints ||
          performance.now() - held.since >= most.waitMs
        return isDue ? commit : Effect.void
      })
  }
}
