import { FileSystem } from "@effect/platform/FileSystem"
import { type FileError, Host } from "@hookline/core"
import { withProgress } from "@hookline/core/support"
import type { Services } from "@hookline/home"
import { borrowReserve, fillReserve, freeBytes, Home, hasReserve, isDiskNearlyFull, logError } from "@hookline/home"
import { ensureHome, listSpool, takeSpool } from "@hookline/hook-runtime"
import { isDiskFull, Store, type StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"
import * as Scope from "effect/Scope"
import { type Variables, variablesFor } from "./deliver/variables.ts"
import { applyRetention } from "./erase/retention.ts"
import { scrubIfDue } from "./erase/scrub.ts"
import { catchUpOnHistories } from "./live/catch-up.ts"
import { notePresence } from "./live/presence.ts"
import { counted, tell } from "./notices.ts"
import { Recorder } from "./write/recorder.ts"

/** The PostgreSQL database that holds the record in place of the home's file, if one is named. */
export const databaseUrl: Effect.Effect<Redacted.Redacted<string> | undefined, FileError, FileSystem | Home | Host> =
  Effect.map(variablesFor("database"), ({ HOOKLINE_DATABASE_URL: url }) => (url ? Redacted.make(url) : undefined))

/** The variables that fill the gaps in its URL. Without the URL, a process's own `PG*` are for other work. */
export const databaseVariables: Effect.Effect<Variables, FileError, FileSystem | Home | Host> = Effect.zipWith(
  variablesFor("database"),
  Host,
  (variables, { env }) => ({ APPDATA: env.APPDATA, ...variables })
)

/** A reserve is made only beside a whole store, so an empty file next to one has lost its contents. */
const sayIfEmptied = Effect.gen(function* () {
  const [fs, { database }] = [yield* FileSystem, yield* Home]
  if (!(yield* hasReserve) || (yield* fs.stat(database)).size > 0) return
  const message = `${database} has been emptied, so a new record starts. \`hookline recover FILE\` adds a backup to it, and \`hookline backfill\` what the agents still have.`
  yield* Effect.zipRight(tell(message), logError(message))
})

const openStore = Effect.gen(function* () {
  const { database } = yield* ensureHome
  const url = yield* databaseUrl
  if (url) return Store.layerPostgres(url, yield* databaseVariables)
  // SQLite would make the file readable by all, and gives its side files the same mode.
  const create = Effect.scoped((yield* FileSystem).open(database, { flag: "wx", mode: 0o600 }))
  yield* Effect.ignore(Effect.orElse(create, () => sayIfEmptied))
  return Layer.tap(Store.layerSqlite(database), () => fillReserve)
})

/** The store that this process uses, and the Recorder that writes to it. */
export const storeLayer: Layer.Layer<Store | Recorder, FileError | StoreError, FileSystem | Home | Host> =
  Layer.provideMerge(Layer.merge(Recorder.layer, Layer.effectDiscard(scrubIfDue)), Layer.unwrapEffect(openStore))

/** Moves the spool into the store, and gives the number of records. One that is unfinished is left for `patienceMs`. */
export const storeSpool = (patienceMs?: number): Effect.Effect<number, FileError | StoreError, Services | Recorder> =>
  Effect.flatMap(Recorder, ({ write }) =>
    takeSpool((batch) => Effect.zipRight(write(batch), notePresence(batch)), patienceMs)
  )

type Upkeep = Effect.Effect<void, FileError | StoreError, Services | Recorder | Store>

const drainAndPrune = (isKeeper: boolean): Upkeep => Effect.zipRight(storeSpool(), applyRetention(isKeeper))

/** Moves what hooks have left in the spool into the store, and drops this machine's events that are past the retention. */
export const drainSpool: Upkeep = drainAndPrune(false)

/** The same for a reader, which also wants the tokens of the turns that have ended. */
export const catchUp: Upkeep = Effect.zipRight(drainSpool, catchUpOnHistories)

/** The same for a relay, whose retention holds for every machine's events. */
export const drainSpoolAsRelay: Upkeep = drainAndPrune(true)

/** A full disk only puts it off. */
const compressIfDue = Effect.gen(function* () {
  const [{ compress }, home] = [yield* Store, yield* Effect.context<Home>()]
  yield* withProgress("Compressing the record, once", (onProgress) =>
    compress({ onProgress, freeBytes: Effect.provide(freeBytes, home) })
  )
}).pipe(Effect.catchIf(isDiskFull, () => Effect.void))

const sayWhatWaits = Effect.flatMap(listSpool, ({ length }) =>
  length === 0
    ? Effect.void
    : tell(
        `The disk is full, so this leaves out ${counted(length, "hook")} in the spool. \`hookline prune\` frees space.`
      )
)

/**
 * Runs with the store open and the spool drained, so that it sees every hook that has returned. On a full disk it says
 * what could not be drained, and runs in room that the home has held back.
 */
export const withRecord = <A, E, R>(
  use: Effect.Effect<A, E, R>,
  purpose: "read" | "delete" = "read"
): Effect.Effect<A, E | FileError | StoreError, Services | Exclude<R, Store | Recorder>> => {
  const unlessFull = <R2>(upkeep: Effect.Effect<void, FileError | StoreError, R2>) =>
    Effect.catchIf(upkeep, isDiskFull, () => sayWhatWaits)
  const inReserve = Effect.scopedWith((scope) =>
    Effect.zipRight(Scope.extend(borrowReserve(purpose), scope), Effect.provide(use, storeLayer))
  )
  return Effect.if(isDiskNearlyFull, {
    onFalse: () =>
      Effect.provide(Effect.zipRight(Effect.zipRight(unlessFull(catchUp), compressIfDue), use), storeLayer),
    // Before borrowing, or the spool would use the reserve up.
    onTrue: () => Effect.zipRight(unlessFull(Effect.provide(drainSpool, storeLayer)), inReserve)
  })
}
