import { Event, type FileError } from "@hookline/core"
import { decodeRecord } from "@hookline/core/adapter"
import { decodeText, encodingFault, parseJson } from "@hookline/core/support"
import type { StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { hasProperty } from "effect/Predicate"
import { linesIterator } from "effect/String"
import { WriteError } from "./errors.ts"
import { Recorder } from "./recorder.ts"

/** The most events that one batch may have. */
const batchLimit = 100_000

const readEvent = (line: string): Either.Either<Event, string> =>
  Either.flatMap(
    Either.mapLeft(parseJson(line), ({ reason }) => reason),
    (record) =>
      hasProperty(record, "v") && typeof record.v === "number" && record.v > 1
        ? Either.left(`has format ${record.v}, and this relay knows only format 1. Upgrade the relay`)
        : Either.mapBoth(decodeRecord(Event, record), {
            onLeft: ({ reason }) => reason,
            onRight: (event) => ({ ...event, time: new Date(event.time).toISOString() })
          })
  )

/** A body of nonsense must not cost more than a real batch, so reading stops here. */
const mostRefusals = 1000

/** How much of a batch is worked on before other senders get their turn. */
const sliceLimits = { events: 1000, characters: 2 * 1024 * 1024 }

type Slices = ReadonlyArray<ReadonlyArray<Event>>

/** All of a batch's events in slices, or the lines that are wrong. `pause` runs between two slices. */
export const parseBatch = (
  body: Uint8Array,
  pause: Effect.Effect<void> = Effect.void
): Effect.Effect<Slices, WriteError> =>
  Effect.gen(function* () {
    const isMisread = encodingFault(body) !== undefined
    const slices: Array<Array<Event>> = [[]]
    const refused: Array<{ line: number; reason: string }> = []
    let [line, count, characters] = [0, 0, 0]
    for (const content of linesIterator(decodeText(body))) {
      line++
      if (refused.length === mostRefusals) break
      if (slices.at(-1)?.length === sliceLimits.events || characters > sliceLimits.characters) {
        slices.push([])
        characters = 0
        yield* pause
      }
      characters += content.length + 1
      if (content.trim() === "") continue
      if (count++ === batchLimit) {
        const message = `A batch may have ${batchLimit} events. Send fewer at a time.`
        return yield* new WriteError({ reason: "too large", message })
      }
      const event = isMisread && content.includes("\uFFFD") ? Either.left("is not UTF-8") : readEvent(content)
      if (Either.isRight(event)) slices.at(-1)?.push(event.right)
      else refused.push({ line, reason: event.left })
    }
    const [first] = refused
    if (!first) return slices.filter(({ length }) => length > 0)
    const message = `Line ${first.line} ${first.reason}. Nothing was stored: send the batch again without the refused lines.`
    return yield* new WriteError({ reason: "unreadable", message, refused })
  })

/** How many events a batch had, how many of them the settings keep, and how many of those were new. */
export type TakenBatch = Readonly<Record<"accepted" | "kept" | "stored", number>>

/** Lets the process hear of other jobs. */
const giveWay = Effect.async<void>((resume) => void setImmediate(() => resume(Effect.void)))

/** Stores a sender's NDJSON, a slice at a time. One that fails midway is sent again, which adds only what is missing. */
export const takeBatch = (
  body: Uint8Array,
  sender: string
): Effect.Effect<TakenBatch, FileError | StoreError | WriteError, Recorder> =>
  Effect.gen(function* () {
    const [{ merge }, taken] = [yield* Recorder, { accepted: 0, kept: 0, stored: 0 }]
    for (const events of yield* parseBatch(body, giveWay)) {
      if (taken.accepted > 0) yield* giveWay
      const { kept, stored } = yield* merge({ events, sender })
      taken.accepted += events.length
      taken.kept += kept
      taken.stored += stored
    }
    return taken
  })
