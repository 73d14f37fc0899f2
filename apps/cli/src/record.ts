import { FileSystem } from "@effect/platform/FileSystem"
import { type FileError, messageOf, type Sink, type SinkError } from "@hookline/core"
import { drain, ensureHome, Home, loadSettings, logError } from "@hookline/hook-runtime"
import { Store, type StoreError } from "@hookline/store"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Services } from "./services.ts"

const storeLayer = Layer.unwrapEffect(
  Effect.gen(function* () {
    const { database } = yield* ensureHome
    // SQLite would make the file readable by all, and gives its side files the same mode.
    yield* Effect.ignore(Effect.scoped((yield* FileSystem).open(database, { flag: "wx", mode: 0o600 })))
    return Layer.provideMerge(Store.sink, Store.layerSqlite(database))
  })
)

/** Moves what hooks have left in the spool into the store. */
export const drainSpool: Effect.Effect<number, FileError | SinkError, Services | Sink> = Effect.flatMap(
  loadSettings,
  drain
)

/** Runs with the store open and the spool drained, so that it sees every hook that has returned. */
export const withRecord = <A, E, R>(
  use: Effect.Effect<A, E, R>
): Effect.Effect<A, E | FileError | SinkError | StoreError, Services | Exclude<R, Store | Sink>> =>
  Effect.provide(Effect.zipRight(drainSpool, use), storeLayer)

/** What a hook starts at the end of a turn. No one is watching, so a failure goes to the log. */
export const drainInBackground: Effect.Effect<void, never, Services> = Effect.gen(function* () {
  // A home that was deleted meanwhile stays deleted.
  if (!(yield* (yield* FileSystem).exists((yield* Home).spool))) return
  // Once more, for the hooks that saw this drain running and so started none.
  yield* withRecord(
    Effect.zipRight(
      drainSpool,
      Effect.flatMap(Store, (store) => store.refresh)
    )
  )
}).pipe(Effect.catchAllCause((cause) => logError(`The drain failed: ${messageOf(Cause.squash(cause))}`)))
