import {
  type Event,
  FileError,
  type History,
  type HistoryUnit,
  messageOf,
  type PluginContext,
  type UnknownKind
} from "@hookline/core"
import { sumUnknown } from "@hookline/core/adapter"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Checkpoint } from "./checkpoints.ts"
import type { StoreError } from "./errors.ts"
import { Store } from "./store.ts"

/** Where a backfill looks, and what it does with what it finds. */
export interface BackfillOptions {
  /** Look here, and not where the agents keep their history. */
  readonly path?: string | undefined
  /** Read, but store nothing. */
  readonly dryRun?: boolean | undefined
  /** What happens to events before they are stored. It must at least redact them. */
  readonly prepare: (events: ReadonlyArray<Event>) => Effect.Effect<ReadonlyArray<Event>>
  /** Told the bytes done and the bytes to do, after each batch. */
  readonly onProgress?: ((done: number, total: number) => Effect.Effect<void>) | undefined
}

/** What a backfill did for one agent. */
export interface BackfillSummary {
  readonly agent: string
  /** The files and databases that were found. */
  readonly units: number
  /** Those that had not changed since they were last read. */
  readonly unchanged: number
  /** The sessions that gained events. */
  readonly sessions: number
  /** The events that were new or, in a dry run, that were read. */
  readonly imported: number
  /** The events that an older reader had imported, and this one has corrected. */
  readonly corrected: number
  /** The files that an older reader had imported, and that are no longer there to correct it by. */
  readonly gone: number
  /** The records in these units of which the reader knows nothing, whenever they were read. */
  readonly unknown: ReadonlyArray<UnknownKind>
  /** How many records were damaged. */
  readonly skipped: number
  /** The first of those, each with its place and cause. */
  readonly reasons: ReadonlyArray<string>
  /** What could not be read at all. */
  readonly errors: ReadonlyArray<{ readonly path: string; readonly message: string }>
}

const reasonLimit = 20

const keyOf = ({ agent }: History, { path }: Pick<HistoryUnit, "path">): string => `${agent} ${path}`

const emptyTally = () => ({
  sessions: new Set<string | undefined>(),
  imported: 0,
  corrected: 0,
  skipped: 0,
  reasons: [] as Array<string>,
  errors: [] as Array<FileError>
})

const isOutdated = ({ version = 1 }: History, { reader = 1 }: Checkpoint): boolean => reader < version

/** What an older reader imported is read again, also where that came from a path that the user once gave. */
const findAll = (history: History, path: string | undefined, saved: ReadonlyMap<string, Checkpoint>) =>
  Effect.gen(function* () {
    const [lost, roots] = yield* Effect.partition([path], (given) => (given ? Effect.succeed([given]) : history.roots))
    const [unreadable, found] = yield* Effect.partition(roots.flat(), history.find)
    const errors = [...lost, ...unreadable]
    const byPath = new Map(found.flat().map((unit) => [unit.path, unit]))
    const prefix = keyOf(history, { path: "" })
    const elsewhere = [...saved.values()]
      .filter((one) => path === undefined && one.unit.startsWith(prefix) && isOutdated(history, one))
      .map(({ unit }) => unit.slice(prefix.length))
      .filter((file) => !byPath.has(file))
    const [, refound] = yield* Effect.partition(elsewhere, history.find)
    for (const unit of refound.flat()) byPath.set(unit.path, unit)
    const checkpointOf = (unit: HistoryUnit): Checkpoint | undefined => {
      const checkpoint = saved.get(keyOf(history, unit))
      return checkpoint && !isOutdated(history, checkpoint) ? checkpoint : undefined
    }
    const units = [...byPath.values()]
    return {
      ...{ history, units, checkpointOf, tally: { ...emptyTally(), errors } },
      pending: units.filter((unit) => checkpointOf(unit)?.revision !== unit.revision),
      gone: elsewhere.filter((file) => !byPath.has(file)),
      unknown: new Map(units.map((unit) => [unit, checkpointOf(unit)?.unknown ?? []]))
    }
  })

type Plan = Effect.Effect.Success<ReturnType<typeof findAll>>

const fromReader = (reader: number | undefined, events: ReadonlyArray<Event>): ReadonlyArray<Event> =>
  reader === undefined ? events : events.map((event) => ({ ...event, merge: { ...event.merge, reader } }))

/**
 * Imports what is new in some agents' history. Each batch is stored with the checkpoint after it, so a run that is
 * killed goes on where it stopped. A unit that cannot be read is reported, and the others are still imported.
 */
export const backfill = (
  histories: ReadonlyArray<History>,
  { path, dryRun, prepare, onProgress }: BackfillOptions
): Effect.Effect<ReadonlyArray<BackfillSummary>, StoreError, Store | PluginContext> =>
  Effect.gen(function* () {
    const store = yield* Store
    const saved = yield* store.checkpoints
    const plans = yield* Effect.forEach(histories, (history) => findAll(history, path, saved))
    const total = plans.flatMap(({ pending }) => pending).reduce((sum, { bytes }) => sum + bytes, 0)
    let done = 0

    const importUnit = ({ history, checkpointOf, tally, unknown }: Plan, unit: HistoryUnit) =>
      Effect.gen(function* () {
        const [key, reader] = [keyOf(history, unit), history.version]
        let position = checkpointOf(unit)?.position ?? null
        if (position === null) unknown.set(unit, [])
        const save = (events: ReadonlyArray<Event>, revision: string | null) =>
          dryRun
            ? Effect.succeed(events.length)
            : store.append(events, { unit: key, revision, position, reader, unknown: unknown.get(unit) })
        yield* Stream.runForEach(history.read(unit, position ?? undefined), (batch) =>
          Effect.gen(function* () {
            const events = yield* prepare(fromReader(reader, batch.events))
            unknown.set(unit, sumUnknown([...(unknown.get(unit) ?? []), ...(batch.unknown ?? [])]))
            position = batch.checkpoint ?? position
            const added = events.length > 0 ? yield* save(events, null) : 0
            if (added > 0) for (const { session } of events) tally.sessions.add(session)
            tally.imported += added
            tally.skipped += batch.skipped.length
            for (const why of batch.skipped.slice(0, reasonLimit - tally.reasons.length))
              tally.reasons.push(`${unit.path}: ${why}`)
            if (onProgress) yield* onProgress(done + unit.bytes * batch.progress, total)
          })
        )
        yield* save([], unit.revision)
      }).pipe(
        Effect.catchAllDefect(
          (cause) => new FileError({ path: unit.path, reason: `could not be read: ${messageOf(cause)}`, cause })
        ),
        Effect.catchTag("FileError", (error) => Effect.sync(() => tally.errors.push(error)))
      )

    for (const plan of plans) {
      const { history, pending, gone, tally } = plan
      const before = yield* store.cursors.lastCorrection
      for (const unit of pending) {
        yield* importUnit(plan, unit)
        done += unit.bytes
      }
      tally.corrected = (yield* store.cursors.lastCorrection) - before
      // Each is named once. If it comes back, it is read from its start.
      for (const path of dryRun ? [] : gone)
        yield* store.append([], {
          unit: keyOf(history, { path }),
          revision: null,
          position: null,
          reader: history.version
        })
    }
    yield* store.refresh

    // Every agent looks at a path that the user gave, and one's history is an unknown layout to another.
    const isRead = (file: string) =>
      plans.some(
        ({ units, tally }) =>
          units.some((unit) => unit.path === file) && !tally.errors.some((error) => error.path === file)
      )
    return plans.map(({ history, units, pending, gone, unknown, tally }) => ({
      agent: history.agent,
      ...tally,
      units: units.length,
      unchanged: units.length - pending.length,
      sessions: tally.sessions.size,
      gone: gone.length,
      unknown: sumUnknown([...unknown.values()].flat()),
      errors: tally.errors
        .filter((error) => !isRead(error.path))
        .map((error) => ({ path: error.path, message: error.message }))
    }))
  })
