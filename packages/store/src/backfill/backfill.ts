import type { Event, History, PluginContext } from "@hookline/core"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { StoreError } from "../errors.ts"
import type { OnProgress } from "../rows.ts"
import { Store } from "../store.ts"
import { keyOf, planFor } from "./plan.ts"
import { type PrepareEvents, type ReadUnit, type UnitJob, unitReader } from "./read-unit.ts"
import { type BackfillSummary, type Import, noteGaps, startTally, summariesOf } from "./summary.ts"
import { makeWriter, type Writer } from "./writer.ts"

/** Where a backfill looks, and what it does with what it finds. */
export interface BackfillOptions {
  /** Look here, and not where the agents keep their history. */
  readonly path?: string | undefined
  /** Read, but store nothing. */
  readonly dryRun?: boolean | undefined
  readonly prepare: PrepareEvents
  /** Starts to read these units elsewhere, and gives what takes the place of `readHere`. That is asked for each in turn. */
  readonly readAhead?:
    | ((jobs: ReadonlyArray<UnitJob>, readHere: ReadUnit) => Effect.Effect<ReadUnit, never, Scope.Scope>)
    | undefined
  /** Told the bytes done and the bytes to do, after each batch. */
  readonly onProgress?: OnProgress | undefined
}

/** Says when to derive while the reading goes on. The session that is being read is then derived twice, so it must be a small part. */
const makePacer = (): ((added: ReadonlyArray<Event>) => boolean) => {
  let [underived, last, inLast] = [0, undefined as string | undefined, 0]
  return (added) => {
    for (const { session } of added) [last, inLast] = [session, session === last ? inLast + 1 : 1]
    underived += added.length
    const isDue = underived >= 2000 + 8 * inLast
    if (isDue) underived = 0
    return isDue
  }
}

/**
 * Imports what is new in some agents' history. Events are stored with the checkpoint after them, so a run that is
 * killed goes on where it stopped. A unit that cannot be read is reported, and the others are still imported.
 */
export const backfill = (
  histories: ReadonlyArray<History>,
  { path, dryRun, prepare, readAhead, onProgress }: BackfillOptions
): Effect.Effect<ReadonlyArray<BackfillSummary>, StoreError, Store | PluginContext> =>
  Effect.gen(function* () {
    const store = yield* Store
    const saved = yield* store.checkpoints
    const plans = yield* Effect.forEach(histories, (history) => planFor(history, path, saved))
    const imports = plans.map((plan): Import => ({ ...plan, tally: startTally(plan) }))
    const [jobs, readHere] = [plans.flatMap((plan) => plan.jobs), unitReader(prepare, store.engine === "sqlite")]
    const read = readAhead ? yield* readAhead(jobs, readHere) : readHere
    const [total, isTimeToDerive] = [jobs.reduce((sum, { unit }) => sum + unit.bytes, 0), makePacer()]
    let done = 0

    const importUnit = (job: UnitJob, { tally }: Import, writer: Writer) =>
      Effect.gen(function* () {
        const { history, unit } = job
        const [key, reader] = [keyOf(history, unit), history.version]
        let position = job.position ?? null
        if (position === null) tally.unknown.set(unit, [])
        const reached = (revision: string | null) => ({
          unit: key,
          revision,
          position,
          reader,
          unknown: tally.unknown.get(unit)
        })
        const error = yield* read(job, (batch) => {
          noteGaps(tally, unit, batch)
          position = batch.checkpoint ?? position
          const stored = batch.parcel ? writer.add(batch.parcel, reached(null)) : Effect.void
          return onProgress ? Effect.zipRight(stored, onProgress(done + unit.bytes * batch.progress, total)) : stored
        })
        if (error) tally.errors.push(error)
        else yield* writer.add(undefined, reached(unit.revision))
        done += unit.bytes
      })

    for (const one of imports) {
      const { history, gone, tally } = one
      const before = yield* store.cursors.lastCorrection
      const writer = makeWriter(dryRun ? undefined : store, (added) => {
        tally.imported += added.length
        for (const { session } of added) tally.sessions.add(session)
        return isTimeToDerive(added) ? store.refresh : Effect.void
      })
      for (const job of one.jobs) yield* importUnit(job, one, writer)
      // Each is named once. If it comes back, it is read from its start.
      for (const path of gone)
        yield* writer.add(undefined, {
          unit: keyOf(history, { path }),
          revision: null,
          position: null,
          reader: history.version
        })
      yield* writer.commit
      tally.corrected = (yield* store.cursors.lastCorrection) - before
    }
    yield* store.refresh
    return summariesOf(imports)
  }).pipe(Effect.scoped)
