// Threads read, redact and pack a large import. Their work is stored in the order of the units, as if one had done it all.
import { availableParallelism } from "node:os"
import { Worker } from "node:worker_threads"
import { type History, Registry } from "@hookline/core"
import type { BackfillOptions, UnitJob } from "@hookline/store"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Mailbox from "effect/Mailbox"
import * as Stream from "effect/Stream"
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

/** One writer keeps up with no more, and each takes its own memory. */
const mostThreads = 2

/** A file costs about as much to open as this many bytes do to read. */
const bytesPerUnit = 8 * 1024
const workOf = ({ unit }: UnitJob): number => unit.bytes + bytesPerUnit

/** Less is done before a thread has started. */
const leastWork = 4 * 1024 * 1024
const workPerLot = 1024 * 1024

interface Group {
  /** Undefined for a history that only this thread has. */
  readonly plugin: string | undefined
  readonly jobs: Array<UnitJob>
  work: number
}

const groupsOf = (jobs: ReadonlyArray<UnitJob>, pluginOf: Threads["pluginOf"]) => {
  const groups: Array<Group> = []
  for (const job of jobs) {
    const [last, plugin] = [groups.at(-1), pluginOf(job.history)]
    if (last && last.plugin === plugin && last.work < workPerLot) {
      last.jobs.push(job)
      last.work += workOf(job)
    } else groups.push({ plugin, jobs: [job], work: workOf(job) })
  }
  return groups
}

const counters = (count: number) => new Int32Array(new SharedArrayBuffer(count * Int32Array.BYTES_PER_ELEMENT))

/** Starts the threads, and gives the steps of each group. */
const start = (script: string, groups: ReadonlyArray<Group>, given: Pick<Brief, "settings" | "compress">) =>
  Effect.gen(function* () {
    const count = Math.min(availableParallelism(), mostThreads, groups.length)
    const [taken, backlogs] = [counters(1), counters(count)]
    const lots = groups.map(({ plugin = "", jobs }) => ({
      plugin,
      units: jobs.map(({ unit, position }) => ({ unit, position }))
    }))
    const boxes = yield* Effect.forEach(groups, () => Mailbox.make<Delivery>())
    const onDelivery = (delivery: Delivery) => {
      boxes[delivery.lot]?.unsafeOffer(delivery)
      if (delivery.isLast) boxes[delivery.lot]?.unsafeDone(Exit.void)
    }
    const onError = (cause: unknown) => {
      for (const box of boxes) box.unsafeDone(Exit.die(cause))
    }
    for (let thread = 0; thread < count; thread++) {
      const workerData: Brief = { ...given, thread, lots, taken, backlogs }
      yield* Effect.acquireRelease(
        Effect.sync(() => new Worker(script, { workerData }).on("message", onDelivery).on("error", onError)),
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

/** Reads in threads where that is quicker. */
export const readInThreads =
  (
    { script, pluginOf }: Threads,
    given: Pick<Brief, "settings" | "compress">
  ): NonNullable<BackfillOptions["readAll"]> =>
  (jobs, readHere) => {
    const groups = groupsOf(jobs, pluginOf)
    const shared = groups.filter(({ plugin }) => plugin !== undefined)
    const isWorthIt = availableParallelism() > 1 && shared.reduce((sum, { work }) => sum + work, 0) >= leastWork
    return Stream.unwrapScoped(
      Effect.map(start(script, isWorthIt ? shared : [], given), (elsewhere) =>
        Stream.flatMap(
          Stream.fromIterable(groups),
          (group) => elsewhere.get(group) ?? Stream.flatMap(Stream.fromIterable(group.jobs), readHere)
        )
      )
    )
  }
