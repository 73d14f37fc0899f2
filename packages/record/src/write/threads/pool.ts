// Threads read, redact and pack a large import. Their work is stored in the order of the units, as if one had done it all.
import { availableParallelism } from "node:os"
import { Worker } from "node:worker_threads"
import { type History, messageOf, Registry } from "@hookline/core"
import type { BackfillOptions, UnitJob, UnitStep } from "@hookline/store"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Mailbox from "effect/Mailbox"
import * as Stream from "effect/Stream"
import { tell } from "../../notices.ts"
import { type Group, groupsOf } from "./groups.ts"
import type { Brief, Delivery } from "./protocol.ts"

/** A program that calls `serveImport`, and the plugins whose history it has. */
export interface ThreadProgram {
  readonly script: string
  readonly plugins: ReadonlyArray<string>
}

/** What an app lets large imports run in other threads. By default there is nothing, and one thread does it all. */
export class ImportThreads extends Context.Reference<ImportThreads>()("@hookline/record/ImportThreads", {
  defaultValue: (): ThreadProgram | undefined => undefined
}) {}

/** The script for an import's threads, and the plugin of each history that it has. */
export interface Threads {
  readonly script: string
  readonly pluginOf: (history: History) => string | undefined
}

/** The threads that the app offers, for the loaded plugins. */
export const offeredThreads: Effect.Effect<Threads | undefined, never, Registry> = Effect.gen(function* () {
  const [program, { plugins }] = [yield* ImportThreads, yield* Registry]
  if (!program) return undefined
  const ids = new Map(
    plugins.filter(({ id }) => program.plugins.includes(id)).map(({ id, source }) => [source?.history, id])
  )
  return { script: program.script, pluginOf: (history) => ids.get(history) }
})

/** Beside the writer, which needs a core too. It keeps up with no more, and each takes its own memory. */
const mostThreads = 2

/** Room for the largest record. V8 lets garbage pile up in proportion to this, which by default follows the machine's memory. */
const resourceLimits = { maxOldGenerationSizeMb: 1024 }

/** Less is done before a thread has started. */
const leastWork = 4 * 1024 * 1024

const counters = (count: number) => new Int32Array(new SharedArrayBuffer(count * Int32Array.BYTES_PER_ELEMENT))

/** Starts the threads, and gives the steps of each group. */
const start = (script: string, groups: ReadonlyArray<Group>, given: Pick<Brief, "settings" | "compress">) =>
  Effect.gen(function* () {
    const count = Math.min(availableParallelism() - 1, mostThreads, groups.length)
    const [taken, backlogs] = [counters(1), counters(count)]
    const lots = groups.map(({ plugin = "", jobs }) => ({
      plugin,
      units: jobs.map(({ unit, position }) => ({ unit, position }))
    }))
    const boxes = yield* Effect.forEach(groups, () => Mailbox.make<Delivery, Error>())
    const onDelivery = (delivery: Delivery) => {
      boxes[delivery.lot]?.unsafeOffer(delivery)
      if (delivery.isLast) boxes[delivery.lot]?.unsafeDone(Exit.void)
    }
    const onError = (error: Error) => {
      Atomics.store(taken, 0, lots.length)
      for (const box of boxes) box.unsafeDone(Exit.fail(error))
    }
    for (let thread = 0; thread < count; thread++) {
      const workerData: Brief = { ...given, thread, lots, taken, backlogs }
      yield* Effect.acquireRelease(
        Effect.sync(() =>
          new Worker(script, { workerData, resourceLimits }).on("message", onDelivery).on("error", onError)
        ),
        (worker) => Effect.promise(() => worker.terminate())
      )
    }
    const stepsIn = ({ thread, bytes, steps }: Delivery) => {
      Atomics.sub(backlogs, thread, bytes)
      Atomics.notify(backlogs, thread)
      return steps
    }
    return new Map(
      boxes.map((box, lot) => [groups[lot], Stream.mapConcat(Stream.rechunk(Mailbox.toStream(box), 1), stepsIn)])
    )
  })

/** A group's steps from a thread and, should that fail, the rest from `instead`, which goes on where it stopped. */
const orElse = <R>(
  { jobs }: Group,
  steps: Stream.Stream<UnitStep, Error>,
  instead: (rest: ReadonlyArray<UnitJob>, error: Error) => Stream.Stream<UnitStep, never, R>
) => {
  const rest = [...jobs]
  const follow = (step: UnitStep): UnitStep => {
    const [job] = rest
    if (!("parcel" in step)) rest.shift()
    else if (job) rest[0] = { ...job, position: step.checkpoint ?? job.position }
    return step
  }
  return Stream.catchAll(Stream.map(steps, follow), (error) => instead(rest, error))
}

/** Reads in threads where that is quicker. */
export const readInThreads =
  (
    { script, pluginOf }: Threads,
    given: Pick<Brief, "settings" | "compress">
  ): NonNullable<BackfillOptions["readAll"]> =>
  (jobs, readHere) =>
    Effect.gen(function* () {
      const groups = groupsOf(jobs, pluginOf)
      const shared = groups.filter(({ plugin }) => plugin !== undefined)
      const isWorthIt = availableParallelism() > 1 && shared.reduce((sum, { work }) => sum + work, 0) >= leastWork
      const elsewhere = yield* start(script, isWorthIt ? shared : [], given)
      const here = (some: ReadonlyArray<UnitJob>) => Stream.flatMap(Stream.fromIterable(some), readHere)
      const sayOnce = yield* Effect.cachedFunction((error: Error) =>
        tell(`A thread failed, so the import goes on more slowly: ${messageOf(error)}`)
      )
      return Stream.flatMap(Stream.fromIterable(groups), (group) => {
        const steps = elsewhere.get(group)
        if (!steps) return here(group.jobs)
        return orElse(group, steps, (rest, error) => Stream.unwrap(Effect.as(sayOnce(error), here(rest))))
      })
    }).pipe(Stream.unwrapScoped)
