import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { type FileError, messageOf, type Sink, type SinkError } from "@hookline/core"
import { drain, ensureHome, Home, loadSettings, logError, type Settings } from "@hookline/hook-runtime"
import { findCauses } from "@hookline/insights"
import { Store, type StoreError } from "@hookline/store"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { progressBar } from "./output/progress.ts"
import type { Services } from "./services.ts"
import { parseTime } from "./time.ts"

const storeLayer = Layer.unwrapEffect(
  Effect.gen(function* () {
    const { database } = yield* ensureHome
    // SQLite would make the file readable by all, and gives its side files the same mode.
    yield* Effect.ignore(Effect.scoped((yield* FileSystem).open(database, { flag: "wx", mode: 0o600 })))
    return Layer.provideMerge(Store.sink, Store.layerSqlite(database))
  })
)

/** The time before which nothing is kept, if the settings have a retention. */
export const keptSince = ({ retention }: Settings): number | undefined => parseTime(retention ?? "", "start")

/** Moves what hooks have left in the spool into the store, and drops what is past the retention. */
export const drainSpool: Effect.Effect<void, FileError | SinkError | StoreError, Services | Sink | Store> = Effect.gen(
  function* () {
    const settings = yield* loadSettings
    const until = keptSince(settings)
    yield* drain(settings)
    if (until !== undefined) yield* (yield* Store).prune({ until, quick: true })
  }
)

/** Runs with the store open and the spool drained, so that it sees every hook that has returned. */
export const withRecord = <A, E, R>(
  use: Effect.Effect<A, E, R>
): Effect.Effect<A, E | FileError | SinkError | StoreError, Services | Exclude<R, Store | Sink>> =>
  Effect.provide(Effect.zipRight(drainSpool, use), storeLayer)

/** Finds the causes of new failures with a progress bar, since a large import leaves many. */
export const catchUpOnFailures: Effect.Effect<void, StoreError, Store> = Effect.scoped(
  Effect.flatMap(progressBar("Grouping failures"), findCauses)
)

/**
 * Hooks start no drain while the process in this file exists. One that has ended may still seem to: its id is reused,
 * or nothing reaps it, as in many containers.
 */
const releaseDrain = Effect.gen(function* () {
  const fs = yield* FileSystem
  const path = join((yield* Home).root, "drain.pid")
  if (Number(yield* fs.readFileString(path)) === process.pid) yield* fs.truncate(path)
}).pipe(Effect.ignore)

/** What a hook starts at the end of a turn. No one is watching, so a failure goes to the log. */
export const drainInBackground: Effect.Effect<void, never, Services> = Effect.gen(function* () {
  // A home that was deleted meanwhile stays deleted.
  if (!(yield* (yield* FileSystem).exists((yield* Home).spool))) return
  // Once more, for the hooks that saw this drain running and so started none.
  yield* withRecord(Effect.all([drainSpool, findCauses(), Effect.flatMap(Store, (store) => store.index())]))
}).pipe(
  Effect.catchAllCause((cause) => logError(`The drain failed: ${messageOf(Cause.squash(cause))}`)),
  Effect.ensuring(releaseDrain)
)
