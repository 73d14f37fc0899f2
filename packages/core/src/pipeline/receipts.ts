// A checkpoint must not run ahead of the program that keeps it. So a reader sends a receipt along with each event, which
// a stage that reads ahead holds back until it has passed the event on.
import * as Chunk from "effect/Chunk"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"

/** Notes that something has reached the end of its pipeline. */
export type Receipt = () => void

/** Items, and what is due once they have been passed on. */
export interface Parcel<A> {
  readonly items: ReadonlyArray<A>
  readonly receipts: ReadonlyArray<Receipt>
}

/** The next stage that reads ahead. */
class Holder extends Context.Tag("@hookline/core/Holder")<Holder, (receipt: Receipt) => void>() {}

/** For a stage that reads ahead. Receipts for what was filtered out come with the next items, or at the end with none. */
export const inParcels = <A, E, R>(items: Stream.Stream<A, E, R>): Stream.Stream<Parcel<A>, E, R> =>
  Stream.suspend(() => {
    const held: Array<Receipt> = []
    const parcelOf = (some: ReadonlyArray<A>): Parcel<A> => ({ items: some, receipts: held.splice(0) })
    return items.pipe(
      Stream.provideService(Holder, (receipt) => void held.push(receipt)),
      Stream.mapChunks((some) => (some.length > 0 ? Chunk.of(parcelOf(Chunk.toReadonlyArray(some))) : Chunk.empty())),
      Stream.concat(Stream.sync(() => parcelOf([])))
    )
  })

/** Opens each parcel only when its items are asked for. */
export const unpack = <A, E, R>(parcels: Stream.Stream<Parcel<A>, E, R>): Stream.Stream<A, E, R> =>
  Stream.unwrap(
    Effect.map(Effect.serviceOption(Holder), (holder) => {
      const handOn = Option.getOrElse(holder, () => (receipt: Receipt) => receipt())
      return Stream.mapConcat(Stream.rechunk(parcels, 1), ({ items, receipts }) => {
        for (const receipt of receipts) handOn(receipt)
        return items
      })
    })
  )

/** A parcel as one for each item. The receipts go with the last. */
export const oneByOne = <A>(parcel: Parcel<A>): ReadonlyArray<Parcel<A>> =>
  parcel.items.length <= 1
    ? [parcel]
    : parcel.items.map((item, place, all) => ({
        items: [item],
        receipts: place === all.length - 1 ? parcel.receipts : []
      }))
