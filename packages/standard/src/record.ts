import { FileSystem } from "@effect/platform/FileSystem"
import { type FileError, Host, type Sink, type SinkError } from "@hookline/core"
import { drain, ensureHome, type Home, loadSettings, type Settings } from "@hookline/hook-runtime"
import { Store, type StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"
import { deliveredUpTo } from "./outlets.ts"
import type { Services } from "./services.ts"
import { parseTime } from "./time.ts"

/** The PostgreSQL database that holds the record in place of the home's file, if one is named. */
export const databaseUrl: Effect.Effect<Redacted.Redacted<string> | undefined, never, Host> = Effect.map(
  Host,
  ({ env }) => (env.HOOKLINE_DATABASE_URL ? Redacted.make(env.HOOKLINE_DATABASE_URL) : undefined)
)

/** The store that this process uses, also as a Sink. */
export const storeLayer: Layer.Layer<Store | Sink, FileError | StoreError, FileSystem | Home | Host> =
  Layer.unwrapEffect(
    Effect.gen(function* () {
      const { database } = yield* ensureHome
      const url = yield* databaseUrl
      if (url) return Layer.provideMerge(Store.sink, Store.layerPostgres(url))
      // SQLite would make the file readable by all, and gives its side files the same mode.
      yield* Effect.ignore(Effect.scoped((yield* FileSystem).open(database, { flag: "wx", mode: 0o600 })))
      return Layer.provideMerge(Store.sink, Store.layerSqlite(database))
    })
  )

/** The time before which nothing is kept, if the settings have a retention. */
export const keptSince = ({ retention }: Settings): number | undefined => parseTime(retention ?? "", "start")

type Upkeep = Effect.Effect<void, FileError | SinkError | StoreError, Services | Sink | Store>

const drainAndPrune = (isKeeper: boolean): Upkeep =>
  Effect.gen(function* () {
    const [settings, store] = [yield* loadSettings, yield* Store]
    const until = keptSince(settings)
    const machine = isKeeper || store.engine === "sqlite" ? undefined : ""
    yield* drain(settings)
    if (until !== undefined) yield* store.prune({ until, machine, upTo: yield* deliveredUpTo(settings), quick: true })
  })

/**
 * Moves what hooks have left in the spool into the store, and drops what is past the retention. In PostgreSQL it spares
 * what came with a token, since the settings may be those of someone who is only looking.
 */
export const drainSpool: Upkeep = drainAndPrune(false)

/** The same for a relay, whose retention holds for every machine's events. */
export const drainSpoolAsRelay: Upkeep = drainAndPrune(true)

/** Runs with the store open and the spool drained, so that it sees every hook that has returned. */
export const withRecord = <A, E, R>(
  use: Effect.Effect<A, E, R>
): Effect.Effect<A, E | FileError | SinkError | StoreError, Services | Exclude<R, Store | Sink>> =>
  Effect.provide(Effect.zipRight(drainSpool, use), storeLayer)
