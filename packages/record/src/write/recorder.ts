import { FileSystem } from "@effect/platform/FileSystem"
import { type Event, type FileError, type History, Host, Sink, SinkError } from "@hookline/core"
import { captureEvents } from "@hookline/core/redact"
import { blockingStat } from "@hookline/core/support"
import { type Home, loadSettings, mayNotify, type SettingValues } from "@hookline/home"
import {
  type Arrival,
  ensureHome,
  makePrepare,
  type Prepare,
  spoolEvents,
  startInBackground
} from "@hookline/hook-runtime"
import { type BackfillOptions, type BackfillSummary, backfill, type Salvaged, Store, StoreError } from "@hookline/store"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import { scrubberFor } from "../erase/scrub.ts"
import { makePrepareHistory, redated, withinRetention } from "./prepare-history.ts"
import { readInThreads, type Threads } from "./threads/pool.ts"

type Written<A> = Effect.Effect<A, FileError | StoreError>

/** Every way into the record. Each applies the settings as they are now, and replaces secrets. */
export interface RecorderService {
  /** Stores what has just happened, in one transaction, and gives the number of events that were new. */
  readonly write: (arrivals: ReadonlyArray<Arrival>) => Written<number>
  /**
   * The same while an agent waits, whatever the store does: what it cannot take at once is left in the spool, where the
   * next reader finds it. `isStoreAway` spares it the attempt.
   */
  readonly writeSoon: (arrival: Arrival, isStoreAway?: boolean) => Written<void>
  /** Stores what another store has sent, but nothing that was pruned here. Gives the numbers kept, and new. */
  readonly merge: (arrival: Arrival) => Written<{ readonly kept: number; readonly stored: number }>
  /** Imports what is new in some agents' history, and within the retention. */
  readonly backfill: (
    histories: ReadonlyArray<History>,
    options?: Omit<BackfillOptions, "prepare" | "readAhead"> & { readonly threads?: Threads | undefined }
  ) => Written<ReadonlyArray<BackfillSummary>>
  /** Adds what can be read of a store's file. What this home itself had stored there stays whole, but for its secrets. */
  readonly salvage: (path: string, wasOurs: boolean) => Written<Salvaged>
}

/** Broken settings are no reason to keep a secret. The drain applies them once they are mended, but not to `aside/`. */
const prepareAnyway = (prepare: Prepare, arrivals: ReadonlyArray<Arrival>) =>
  Effect.matchEffect(loadSettings, {
    onSuccess: (settings) => prepare(arrivals, settings),
    onFailure: () => prepare(arrivals, {}, { capture: "metadata" })
  })

const spool = (events: ReadonlyArray<Event>) => (events.length > 0 ? spoolEvents(events) : Effect.void)

/** Leaves events in the spool redacted, where they can wait for as long as the store or the settings stay broken. */
export const spoolRedacted = (arrivals: ReadonlyArray<Arrival>): Effect.Effect<void, FileError, FileSystem | Home> =>
  Effect.flatMap(makePrepare, (prepare) => Effect.flatMap(prepareAnyway(prepare, arrivals), spool))

const isBusy = new StoreError({
  message: "The spool cannot be written, and the store has not yet taken a hook's events."
})

const mayBeNews = ({ type, decision }: Event): boolean =>
  type === "permission.requested" || decision?.applied === "deny" || decision?.applied === "ask"

const make = Effect.gen(function* () {
  const [store, prepare] = [yield* Store, yield* makePrepare]
  const services = yield* Effect.context<FileSystem | Home | Host | Store>()
  const withSettings = <A, E>(
    use: (settings: SettingValues) => Effect.Effect<A, E, FileSystem | Home | Host | Store>
  ) => Effect.provide(Effect.flatMap(loadSettings, use), services)
  const append = (events: ReadonlyArray<Event>) => (events.length > 0 ? store.append(events) : Effect.succeed(0))
  const write: RecorderService["write"] = (arrivals) =>
    withSettings((settings) => Effect.flatMap(prepare(arrivals, settings), append))

  return Recorder.of({
    write,
    writeSoon: (arrival, isStoreAway) => {
      const later = Effect.provide(Effect.flatMap(prepareAnyway(prepare, [arrival]), spool), services)
      if (isStoreAway) return Effect.uninterruptible(later)
      // A write that is slow goes on, since cancelling means waiting for the same database. The ids are the same.
      const now = Effect.flatMap(Effect.forkDaemon(write([arrival])), (fiber) =>
        Effect.timeoutFail(Effect.interruptible(Fiber.join(fiber)), { duration: "1 second", onTimeout: () => isBusy })
      )
      // A SQLite file is often locked, and no other relay reads it, so there the spool comes first.
      const inTurn = store.engine === "sqlite" ? Effect.orElse(later, () => now) : Effect.orElse(now, () => later)
      return Effect.uninterruptible(Effect.asVoid(inTurn))
    },
    merge: (arrival) =>
      withSettings((settings) =>
        Effect.flatMap(prepare([arrival], settings), (events) =>
          Effect.map(store.merge(events), (stored) => ({ kept: events.length, stored }))
        )
      ),
    backfill: (histories, { threads, ...options } = {}) =>
      withSettings((settings) =>
        Effect.flatMap(makePrepareHistory(settings), (prepare) => {
          const readAhead = threads && readInThreads(threads, { settings, compress: store.engine === "sqlite" })
          return backfill(histories, { ...options, prepare, readAhead }).pipe(
            Effect.updateService(FileSystem, (fs) => ({ ...fs, stat: blockingStat }))
          )
        })
      ),
    salvage: (path, wasOurs) =>
      withSettings((settings) => {
        const [recent, capture, scrub] = [withinRetention(settings), captureEvents(settings), scrubberFor(settings)]
        return store.salvage(
          path,
          (events) => (wasOurs ? redated(events).map(scrub) : capture(recent(redated(events)))),
          wasOurs
        )
      })
  })
})

/** Adds the origin, applies `capture`, `track_tools` and the retention, redacts, and writes. Nothing else does. */
export class Recorder extends Context.Tag("@hookline/record/Recorder")<Recorder, RecorderService>() {
  static readonly layer: Layer.Layer<Recorder, never, FileSystem | Home | Host | Store> = Layer.effect(Recorder, make)

  /**
   * The Sink for ACP and chat. Like a hook it only fills the spool, so that no editor waits for the store or for
   * redaction, and the drain brings that to the Recorder. `script`, if given, is started to drain after each turn.
   */
  static readonly sink = (script?: string): Layer.Layer<Sink, never, FileSystem | Home | Host> =>
    Layer.effect(
      Sink,
      Effect.gen(function* () {
        const [services, { env }] = [yield* Effect.context<FileSystem | Home>(), yield* Host]
        yield* Effect.ignore(ensureHome)
        const write = (events: ReadonlyArray<Event>) =>
          Effect.gen(function* () {
            yield* spoolEvents(events, env)
            const isDue =
              events.some(({ type }) => type === "turn.ended") || (events.some(mayBeNews) && (yield* mayNotify))
            if (script && isDue) yield* startInBackground([script, "--drain"])
          }).pipe(
            Effect.mapError((cause) => new SinkError({ message: `Not recorded: ${cause.message}`, cause })),
            Effect.provide(services)
          )
        return { write }
      })
    )
}
