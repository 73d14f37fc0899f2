// All that can be done to events before they meet the database, so that other threads can do it.
import type { Event, Origin } from "@hookline/core"
import { makeUnpacker, type Packed, pack, unpacked } from "./bodies/pack.ts"
import { joinEvent, splitEvent } from "./rows.ts"

/** Events as plain data that is ready to be stored, in order. */
export interface Parcel extends Packed {
  readonly ids: ReadonlyArray<string>
  readonly heads: ReadonlyArray<string>
  readonly origins: ReadonlyArray<Origin | undefined>
}

export const parcelOf = (events: ReadonlyArray<Event>, compress: boolean): Parcel => {
  const rows = events.map(splitEvent)
  return {
    ids: rows.map(({ id }) => id),
    heads: rows.map(({ head }) => head),
    origins: events.map(({ origin }) => origin),
    ...(compress ? pack : unpacked)(rows.map(({ body }) => body))
  }
}

/** One event of a parcel. */
export interface Item {
  readonly parcel: Parcel
  readonly id: string
  readonly head: string
  readonly body: Parcel["bodies"][number]
  /** With its origin, but without its content. */
  readonly event: Event
}

export const itemsIn = (parcel: Parcel): ReadonlyArray<Item> =>
  parcel.bodies.map((body, index) => {
    const [id, head] = [parcel.ids[index] as string, parcel.heads[index] as string]
    return { parcel, id, head, body, event: Object.assign(joinEvent({ id, head }), { origin: parcel.origins[index] }) }
  })

/** Gives the bodies in a parcel as JSON text. */
export const bodiesIn = ({ blocks }: Parcel): ((body: Item["body"]) => string) => {
  const unpack = makeUnpacker((block) => blocks[block])
  return (body) => (typeof body === "string" ? body : (unpack(body) as string))
}

/** About how many bytes it takes. */
export const sizeOf = ({ heads, bodies, blocks }: Parcel): number =>
  [heads, bodies, blocks].reduce<number>(
    (sum, parts) => parts.reduce<number>((more, { length }) => more + length, sum),
    0
  )
