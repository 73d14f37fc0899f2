import { closeSync, openSync } from "node:fs"
import { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import { type Event, messageOf } from "@hookline/core"
import { openDatabase, type Row } from "@hookline/sqlite"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { merge } from "./append.ts"
import { Dialect } from "./dialect/dialect.ts"
import { StoreError } from "./errors.ts"
import { formatVersion } from "./migrations.ts"
import { isFromNewerRelease } from "./newer-file.ts"
import { eventsAfter, eventsOf } from "./queries/events.ts"
import { inChunks, type Query } from "./rows.ts"
import { type SalvagedTokens, salvageTokens } from "./salvage-access.ts"
import { carryCursors } from "./salvage-cursors.ts"
import { isLocked, type Placed, readLog, rowsUntilDamage } from "./salvage-log.ts"

/** What could be read of another store's file. */
export interface Salvaged extends SalvagedTokens {
  /** The number that were read. */
  readonly events: number
  /** Those of them that were stored: not known already, pruned here, or dropped by `prepare`. */
  readonly added: number
  /** No event was lost. */
  readonly complete: boolean
  /** The file still says what was pruned from it. */
  readonly knowsPruned: boolean
}

const tooNew = (path: string) => new StoreError({ message: `${path} is from a newer release. Upgrade hookline` })

type Prepare = (events: ReadonlyArray<Event>) => ReadonlyArray<Event>

/** Copies a log in batches, each of which ends at a cursor if there is one in reach. */
const copyEvents = (log: Iterator<Placed>, cursors: ReadonlyArray<Row>, prepare: Prepare) =>
  Effect.gen(function* () {
    let [events, added, next] = [0, 0, log.next()]
    const places = cursors.map(({ place }) => Number(place)).sort((a, b) => a - b)
    for (const stop of new Set([...places, Number.POSITIVE_INFINITY])) {
      while (!next.done && next.value[0] <= stop) {
        const batch: Array<Event> = []
        for (; !next.done && next.value[0] <= stop && batch.length < 1000; next = log.next()) batch.push(next.value[1])
        added += yield* merge(prepare(batch))
        events += batch.length
      }
      yield* carryCursors(
        cursors.filter(({ place }) => place === stop),
        added
      )
    }
    return { events, added }
  })

/** Without these a backfill would bring pruned history back. */
const copyPruneMarks = (marks: ReadonlyArray<Row>): Query<unknown> =>
  Effect.gen(function* () {
    const [sql, dialect] = [yield* SqlClient, yield* Dialect]
    const lock = dialect.lockMachines(marks.map(({ machine }) => String(machine)))
    const copy = inChunks(
      marks,
      (chunk) => sql`
        INSERT INTO sessions AS s ${sql.insert(chunk)} ON CONFLICT (session, agent, machine)
        DO UPDATE SET pruned_to = excluded.pruned_to WHERE s.pruned_to < excluded.pruned_to`
    )
    yield* sql.withTransaction(Effect.zipRight(lock, copy))
  })

/** Adds the events, tokens, cursors and marks of pruning that can be read from a store's file, which is left as it is. */
export const salvage = (
  path: string,
  prepare: Prepare,
  wasOurs: boolean
): Effect.Effect<Salvaged, SqlError | StoreError, SqlClient> =>
  Effect.gen(function* () {
    // Closing any handle on a file ends this process's locks on it, so this one outlasts SQLite's.
    const cannotOpen = (cause: unknown) => new StoreError({ message: `${path} cannot be opened: ${messageOf(cause)}` })
    const file = yield* Effect.acquireRelease(
      Effect.try({ try: () => openSync(path, "r"), catch: cannotOpen }),
      (open) => Effect.sync(() => closeSync(open))
    )
    const old = yield* Effect.acquireRelease(
      Effect.tryPromise({
        try: () => openDatabase(path, { readOnly: true, defensive: false }),
        catch: cannotOpen
      }),
      (database) => Effect.sync(() => database.close())
    )
    const rows = (query: string) => [...rowsUntilDamage(old, query)]
    // Makes SQLite read a file that was cut short, or that has a damaged entry in its schema.
    rows("PRAGMA writable_schema = ON")
    if (rows(`SELECT 1 FROM migrations WHERE version > ${formatVersion}`).length > 0) return yield* tooNew(path)
    const [all] = rows("SELECT count(*) AS count FROM events NOT INDEXED")
    let hasLostContent = false
    const readable = readLog(old, file, all !== undefined, () => (hasLostContent = true))
    const { events, added } = yield* copyEvents(readable, rows("SELECT * FROM cursors"), prepare)
    yield* copyPruneMarks(
      rows("SELECT agent, session, machine, 1 AS stale, pruned_to FROM sessions WHERE pruned_to >= 0")
    )
    const knowsPruned = rows("SELECT max(pruned_to) FROM sessions NOT INDEXED").length > 0
    const complete = all?.count === events && !hasLostContent
    return { events, added, ...(yield* salvageTokens(rows, wasOurs)), complete, knowsPruned }
  }).pipe(Effect.scoped)

/** Fails if the store is damaged anywhere, even where no query has yet looked. */
export const verify: Effect.Effect<void, SqlError | StoreError, SqlClient> = Effect.gen(function* () {
  if (!(yield* (yield* Dialect).isSound)) return yield* new StoreError({ message: "part of it is damaged" })
  // SQLite cannot look into the blocks.
  const sql = yield* SqlClient
  const after = (place: number) => Effect.provideService(eventsAfter(place, {}, Effect.void), SqlClient, sql)
  yield* Stream.runDrain(eventsOf(after, {}))
})

/** Fails if another process has a store's file open, and so would go on writing to it, or if it is from a newer release. */
export const checkMovable = (path: string): Effect.Effect<void, StoreError> =>
  Effect.gen(function* () {
    if (yield* isFromNewerRelease(path)) return yield* tooNew(path)
    const lock = Effect.tryPromise(async () => (await openDatabase(path, { busyTimeoutMs: 2000, alone: true })).close())
    const inUse = new StoreError({ message: `Another program has ${path} open, such as a relay. Stop it first.` })
    // Any other failure is the damage itself.
    yield* Effect.catchAll(lock, ({ error }) => (isLocked(error) ? inUse : Effect.void))
  })
