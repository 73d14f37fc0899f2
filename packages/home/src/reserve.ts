// Even reading SQLite takes a little room, and deleting takes more before it frees any. A file holds that room back.
import { randomBytes } from "node:crypto"
import { statfsSync, statSync } from "node:fs"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Scope from "effect/Scope"
import { Home } from "./home.ts"

const reserveBytes = 2 * 1024 * 1024

/** What a reader may borrow. The rest is for deleting, which is the way out. */
const readersShare = reserveBytes / 4

const sizeOf = (path: string): number =>
  Either.getOrElse(
    Either.try(() => statSync(path).size),
    () => 0
  )

/** The room on the home's disk. */
export const freeBytes: Effect.Effect<number, never, Home> = Effect.map(Home, ({ root }) =>
  Either.try(() => statfsSync(root)).pipe(
    // Some network file systems report no size at all.
    Either.map(({ blocks, bavail, bsize }) => (blocks > 0 ? bavail * bsize : Number.POSITIVE_INFINITY)),
    Either.getOrElse(() => Number.POSITIVE_INFINITY)
  )
)

/** Whether the home's disk has next to no room left. */
export const isDiskNearlyFull: Effect.Effect<boolean, never, Home> = Effect.map(
  freeBytes,
  (free) => free < reserveBytes
)

/** Whether the reserve has been made. */
export const hasReserve: Effect.Effect<boolean, never, Home> = Effect.map(Home, ({ reserve }) => sizeOf(reserve) > 0)

/** Random bytes, since a file system may store zeros in no room at all. It takes what there is. */
const growTo = (bytes: number): Effect.Effect<void, never, FileSystem | Home> =>
  Effect.gen(function* () {
    const { reserve: path } = yield* Home
    const missing = bytes - sizeOf(path)
    if (missing > 0) yield* (yield* FileSystem).writeFile(path, randomBytes(missing), { flag: "a", mode: 0o600 })
  }).pipe(Effect.ignore)

/** Makes the reserve, if there is room to spare. */
export const fillReserve: Effect.Effect<void, never, FileSystem | Home> = Effect.flatMap(freeBytes, (free) =>
  free > 2 * reserveBytes ? growTo(reserveBytes) : Effect.void
)

/** Frees the reserve, or a reader's share of it, until the scope ends. Compiled code goes too, and is made again. */
export const borrowReserve = (
  purpose: "read" | "delete"
): Effect.Effect<void, never, FileSystem | Home | Scope.Scope> =>
  Effect.gen(function* () {
    const [fs, { reserve: path, compiledCode }] = [yield* FileSystem, yield* Home]
    const [before, kept] = [sizeOf(path), purpose === "read" ? reserveBytes - readersShare : 0]
    yield* Effect.addFinalizer(() => growTo(before))
    if (before > kept) yield* Effect.ignore(fs.truncate(path, kept))
    if (purpose === "delete" || before <= kept)
      for (const bundle of ["cli.cjs", "readers.cjs"]) yield* Effect.ignore(fs.remove(compiledCode(bundle)))
  })
