// A session may go on, or be forked, at any time. What is needed to count it then is kept on disk and not in memory.
import { randomUUID } from "node:crypto"
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Past } from "../derive/fresh.ts"
import { groupBy } from "../derive/lanes.ts"
import type { Event } from "../event.ts"
import { shortHash } from "../hash.ts"
import { cluesOf, landmarksOf, sessionKeyOf } from "./counting.ts"
import { withoutContent } from "./operators.ts"

/** The events that have been counted, without their content. */
export interface Archive {
  readonly add: (events: ReadonlyArray<Event>) => void
  /** What it has of the session of some events, and of the sessions that share records with it. */
  readonly pastOf: (events: ReadonlyArray<Event>) => Past
}

/** A file without a name, which is gone however the process ends. */
const scratchFile = Effect.acquireRelease(
  Effect.sync(() => {
    const path = join(tmpdir(), `hookline-${randomUUID()}`)
    const file = openSync(path, "wx+", 0o600)
    unlinkSync(path)
    return file
  }),
  (file) => Effect.sync(() => closeSync(file))
)

export const makeArchive: Effect.Effect<Archive, never, Scope.Scope> = Effect.map(scratchFile, (file) => {
  // Each piece of the file holds some events of one session. A landmark leads to the pieces that have it.
  const ends = [0]
  const pieces = new Map<string, number | Array<number>>()
  const read = (piece: number): ReadonlyArray<Event> => {
    const [start = 0, end = 0] = [ends[piece], ends[piece + 1]]
    const bytes = Buffer.allocUnsafe(end - start)
    readSync(file, bytes, 0, bytes.length, start)
    return JSON.parse(bytes.toString())
  }
  const piecesWith = (landmark: string): Array<number> => [pieces.get(landmark) ?? []].flat()
  const ownPieces = (event: Event) => piecesWith(shortHash(sessionKeyOf(event)))
  return {
    add: (events) => {
      for (const own of groupBy(events, sessionKeyOf).values()) {
        const [piece, bytes] = [ends.length - 1, Buffer.from(JSON.stringify(own.map(withoutContent)))]
        writeFileSync(file, bytes)
        ends.push((ends[piece] ?? 0) + bytes.length)
        for (const key of landmarksOf(own)) pieces.set(key, pieces.has(key) ? [...piecesWith(key), piece] : piece)
      }
    },
    pastOf: (events) => {
      const own = new Set(ownPieces(events[0] as Event))
      const earlier = [...own].flatMap(read)
      const others = new Set(cluesOf([...earlier, ...events]).flatMap(piecesWith))
      const sharers: Array<ReadonlyArray<Event>> = []
      for (const piece of others) {
        if (own.has(piece)) continue
        const theirs = ownPieces(read(piece)[0] as Event)
        for (const each of theirs) others.delete(each)
        sharers.push(theirs.flatMap(read))
      }
      return { earlier, sharers }
    }
  }
})
