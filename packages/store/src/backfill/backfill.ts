import type { Event, History, PluginContext, UnknownKind } from "@hookline/core"
import { sumUnknown } from "@hookline/core/adapter"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { StoreError } from "../errors.ts"
import type { OnProgress } from "../rows.ts"
import { Store } from "../store.ts"
import { keyOf, type Plan, planFor } from "./plan.ts"
import {
  type PrepareEvents,
  type ReadUnit,
  type UnitJob,
  type UnitStep,
  type Unreadable,
  unitReader
} from "./read-unit.ts"
import { makeWriter } from "./writer.ts"

/** Where a backfill looks, and what it does with what it finds. */
export interface BackfillOptions {
  /** Look here, and not where the agents keep their history. */
  readonly path?: string | undefined
  /** Read, but store nothing. */
  readonly dryRun?: boolean | undefined
  readonly prepare: PrepareEvents
  /** Reads all units, perhaps in other threads, and gives their steps in order. `readHere` does one in this thread. */
  readonly readAll?:
    | ((jobs: ReadonlyArray<UnitJob>, readHere: ReadUnit) => Stream.Stream<UnitStep, never, PluginContext>)
    | undefined
  /** Told the bytes done and the bytes to do, after each batch. */
  readonly onProgress?: OnProgress | undefined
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
  readonly errors: ReadonlyArray<Unreadable>
}

const reasonLimit = 20

const startTally = ({ units, errors, checkpointOf }: Plan) => ({
  sessions: new Set<string | undefined>(),
  imported: 0,
  corrected: 0,
  skipped: 0,
  reasons: [] as Array<string>,
  errors: [...errors] as Array<Unreadable>,
  unknown: new Map(units.map((unit) => [unit, checkpointOf(unit)?.unknown ?? []]))
})

interface Import extends Plan {
  readonly tally: ReturnType<typeof startTally>
}

const summariesOf = (imports: ReadonlyArray<Import>): ReadonlyArray<BackfillSummary> => {
  // Every agent looks at a path that the user gave, and one's history is an unknown layout to another.
  const isRead = (file: string) =>
    imports.some(
      ({ units, tally }) =>
        units.some((unit) => unit.path === file) && !tally.errors.some((error) => error.path === file)
    )
  return imports.map(({ history, units, pending, gone, tally }) => ({
    agent: history.agent,
    ...tally,
    units: units.length,
    unchanged: units.length - pending.length,
    sessions: tally.sessions.size,
    gone: gone.length,
    unknown: sumUnknown([...tally.unknown.values()].flat()),
    errors: tally.errors.filter(({ path }) => !isRead(path)).map(({ path, message }) => ({ path, message }))
  }))
}

/** Says when to derive while the reading goes on. The session that is being read is then derived twice, so it must be a small part. */
const makePacer = (): ((added: ReadonlyArray<Event>) => boolean) => {
  let [underived, last, inLast] = [0, undefined as string | undefined, 0]
  return (added) => {
    for (const { session } of added) [last, inLast] = [session, session === last ? inLast + 1 : 1]
    underived += added.length
    const isDue = underived >= 4000 + 8 * inLast
    if (isDue) underived = 0
    return isDue
  }
}

/** Gives a stream's next item each time that it is run. Asking for more than there are is a defect. */
const pullOneByOne = <A, R>(stream: Stream.Stream<A, never, R>) =>
  Effect.map(Stream.toPull(stream), (pull) => {
    let waiting: Array<A> = []
    return Effect.gen(function* () {
      while (waiting.length === 0) waiting = Array.from(yield* Effect.orDie(pull)).reverse()
      return waiting.pop() as A
    })
  })

const readInTurn: NonNullable<BackfillOptions["readAll"]> = (jobs, read) =>
  Stream.flatMap(Stream.fromIterable(jobs), read)

/**
 * Imports what is new in some agents' history. Events are stored with the checkpoint after them, so a run that is
 * killed goes on where it stopped. A unit that cannot be read is reported, and the others are still imported.
 */
export const backfill = (
  histories: ReadonlyArray<History>,
  { path, dryRun, prepare, readAll = readInTurn, onProgress }: BackfillOptions
): Effect.Effect<ReadonlyArray<BackfillSummary>, StoreError, Store | PluginContext> =>
  Effect.gen(function* () {
    const store = yield* Store
    const saved = yield* store.checkpoints
    const plans = yield* Effect.forEach(histories, (history) => planFor(history, path, saved))
    const imports = plans.map((plan): Import => ({ ...plan, tally: startTally(plan) }))
    const jobs = imports.flatMap(({ history, pending, checkpointOf }) =>
      pending.map((unit) => ({ history, unit, position: checkpointOf(unit)?.position ?? undefined }))
    )
    const total = jobs.reduce((sum, { unit }) => sum + unit.bytes, 0)
    const nextStep = yield* pullOneByOne(readAll(jobs, unitReader(prepare, store.engine === "sqlite")))
    const isTimeToDerive = makePacer()
    let done = 0

    for (const { history, pending, gone, checkpointOf, tally } of imports) {
      const [reader, before] = [history.version, yield* store.cursors.lastCorrection]
      const writer = makeWriter(dryRun ? undefined : store, (added) => {
        tally.imported += added.length
        for (const { session } of added) tally.sessions.add(session)
        return isTimeToDerive(added) ? store.refresh : Effect.void
      })
      for (const unit of pending) {
        let position = checkpointOf(unit)?.position ?? null
        if (position === null) tally.unknown.set(unit, [])
        const reached = (revision: string | null) => ({
          unit: keyOf(history, unit),
          revision,
          position,
          reader,
          unknown: tally.unknown.get(unit)
        })
        let step = yield* nextStep
        for (; "parcel" in step; step = yield* nextStep) {
          if (step.unknown?.length)
            tally.unknown.set(unit, sumUnknown([...(tally.unknown.get(unit) ?? []), ...step.unknown]))
          position = step.checkpoint ?? position
          if (step.parcel.ids.length > 0) yield* writer.add(step.parcel, reached(null))
          tally.skipped += step.skipped.length
          for (const why of step.skipped.slice(0, reasonLimit - tally.reasons.length))
            tally.reasons.push(`${unit.path}: ${why}`)
          if (onProgress) yield* onProgress(done + unit.bytes * step.progress, total)
        }
        if (step.error) tally.errors.push(step.error)
        else yield* writer.add(undefined, reached(unit.revision))
        done += unit.bytes
      }
      // Each is named once. If it comes back, it is read from its start.
      for (const path of gone)
        yield* writer.add(undefined, { unit: keyOf(history, { path }), revision: null, position: null, reader })
      yield* writer.commit
      tally.corrected = (yield* store.cursors.lastCorrection) - before
    }
    yield* store.refresh
    return summariesOf(imports)
  }).pipe(Effect.scoped)
