// What a program has had of some history. A place in a file is not enough, since agents move, compress and rewrite
// their files and change rows in place. So it holds a hash of each event's id as well.
import * as Schema from "effect/Schema"
import type { Event } from "../event.ts"
import { shortHash, shortHashLength } from "../hash.ts"
import type { History, HistoryUnit } from "../history.ts"
import { type Handed, landmarksOf } from "../pipeline/counting.ts"
import type { Receipt } from "../pipeline/receipts.ts"

/** Made only when it is needed, since every hook loads this module. */
const checkpointShape = () => {
  const byName = <A>(value: Schema.Schema<A>) => Schema.mutable(Schema.Record({ key: Schema.String, value }))
  const [text, maybeText] = [Schema.String, Schema.optional(Schema.String)]
  const place = Schema.Struct({
    revision: text,
    position: maybeText,
    reader: Schema.Number,
    since: text,
    session: maybeText
  })
  const unit = Schema.mutable(Schema.Struct({ place: Schema.optional(place), given: text, landmarks: text }))
  return byName(Schema.Struct({ units: byName(unit), handed: byName(Schema.Literal(1)) }))
}
type OfAgent = ReturnType<typeof checkpointShape>["Type"][string]

/** How far a unit has been read, by which version of its reader and under which filters. */
type Place = NonNullable<OfAgent["units"][string]["place"]>

/** How far a program has read, as plain JSON. Start with `{}`. Reading changes it in place, and sources can share one. */
export type Checkpoint = Record<string, unknown>

/** Whether a value is `{}`, or what reading has made of that. */
export const isCheckpoint: (value: unknown) => boolean = (value) => Schema.is(checkpointShape())(value)

const hashesIn = (text = ""): ReadonlyArray<string> => text.match(new RegExp(`.{${shortHashLength}}`, "g")) ?? []

/** One reading of a unit, whose receipts may be called in any order. */
export interface UnitPass {
  /** What to do about an event: nothing if it has been sent, and else send it with this receipt. */
  readonly send: (event: Event) => Receipt | undefined
  /** Takes each batch's events, sent or not. */
  readonly note: (events: ReadonlyArray<Event>) => void
  readonly finish: (position: string | undefined) => void
}

/** One agent's part of a checkpoint, for one run. */
export interface Ledger {
  /** Where this run has got to in a unit, or an earlier one if that left out nothing that this one wants. */
  readonly placeOf: (unit: HistoryUnit) => Pick<Place, "revision" | "position"> | undefined
  readonly open: (unit: HistoryUnit) => UnitPass
  /** Whether an earlier run gave an event. */
  readonly wasGiven: (event: Event) => boolean
  /** The landmarks of each unit, as earlier runs left them. */
  readonly landmarks: ReadonlyMap<string, ReadonlyArray<string>>
  /** Forgets the units that are gone. Call it after reading the others, to which they may have moved. */
  readonly keepOnly: (isKept: (path: string) => boolean) => void
  readonly handed: Handed
}

export const openLedger = (
  checkpoint: Checkpoint,
  { agent, version: reader = 1 }: History,
  { since, session }: Pick<Place, "since" | "session">
): Ledger => {
  checkpoint[agent] ??= { units: {}, handed: {} }
  const { units, handed } = checkpoint[agent] as OfAgent
  const given = new Set(Object.values(units).flatMap((unit) => hashesIn(unit.given)))
  const sent = new Set<string>()
  const covers = (place: Place) =>
    place.reader === reader && place.since <= since && (place.session ?? session) === session
  const places = new Map(
    Object.entries(units).map(([path, { place }]) => [path, place && covers(place) ? place : undefined])
  )
  const unconfirmed = new Map<string, number>()

  const open = ({ path, revision }: HistoryUnit): UnitPass => {
    units[path] ??= { given: "", landmarks: "" }
    const unit = units[path]
    const [own, landmarks] = [new Set(hashesIn(unit.given)), new Set(hashesIn(unit.landmarks))]
    const confirm = (change: number) => {
      const left = (unconfirmed.get(path) ?? 0) + change
      const place = places.get(path)
      unconfirmed.set(path, left)
      if (left === 0 && place) unit.place = place
    }
    return {
      send: ({ id }) => {
        const hash = shortHash(id)
        if (given.has(hash) && !own.has(hash) && own.add(hash)) unit.given += hash
        if (given.has(hash) || sent.has(hash)) return undefined
        sent.add(hash)
        confirm(1)
        return () => {
          unit.given += hash
          confirm(-1)
        }
      },
      note: (events) => {
        for (const key of landmarksOf(events)) if (!landmarks.has(key) && landmarks.add(key)) unit.landmarks += key
      },
      finish: (position) => {
        places.set(path, { revision, reader, since, ...(position && { position }), ...(session && { session }) })
        confirm(0)
      }
    }
  }

  return {
    placeOf: ({ path }) => places.get(path),
    open,
    wasGiven: ({ id }) => given.has(shortHash(id)),
    landmarks: new Map(Object.entries(units).map(([path, unit]) => [path, hashesIn(unit.landmarks)])),
    keepOnly: (isKept) => {
      for (const path of Object.keys(units)) if (!isKept(path)) delete units[path]
    },
    handed: {
      has: (name) => shortHash(name) in handed,
      add: (name) => void Object.assign(handed, { [shortHash(name)]: 1 }),
      delete: (name) => void delete handed[shortHash(name)]
    }
  }
}
