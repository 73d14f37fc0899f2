// Threads read, redact and pack a large import. Their work is stored in the order of the units, as if one had done it all.
import { availableParallelism } from "node:os"
import { Worker } from "node:worker_threads"
import { type History, messageOf, type PluginContext, Registry } from "@hookline/core"
import { letOthersRun } from "@hookline/core/support"
import type { BackfillOptions, ReadUnit } from "@hookline/store"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Queue from "effect/Queue"
import { tell } from "../../notices.ts"
import { type Group, groupsOf } from "./groups.ts"
import { makeHelper } from "./helper.ts"
import type { Brief, Delivery, Step } from "./protocol.ts"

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

/** Beside the writer, which needs a core too. It keeps up with no more, and each takes about 60 MiB. */
const mostThreads = 2

/** Room for the largest record. Under its default limits, V8 would let twice as much garbage pile up. */
const resourceLimits = { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 16 }

/** Less is done before a thread has started. */
const leastWork = 4 * 1024 * 1024

const counters = (count: number) => new Int32Array(new SharedArrayBuffer(count * Int32Array.BYTES_PER_ELEMENT))

type Given = Pick<Brief, "settings" | "compress">

/** Gives the next step of one lot. It fails once a thread has, and what came before that is used up. */
type NextStep = Effect.Effect<Step, Error, PluginContext>

/** Starts the threads, and gives the source of each job's steps. */
const start = (script: string, groups: ReadonlyArray<Group>, given: Given, readHere: ReadUnit) =>
  Effect.gen(function* () {
    const count = Math.min(availableParallelism() - 1, mostThreads, groups.length)
    const [taken, backlogs] = [counters(1).fill(count), counters(count + 1)]
    const lots = groups.map(({ plugin = "", jobs }) => ({
      plugin,
      units: jobs.map(({ unit, position }) => ({ unit, position }))
    }))
    const queues = yield* Effect.forEach(groups, () => Queue.unbounded<Delivery | Error>())
    const onDelivery = (delivery: Delivery) => queues[delivery.lot]?.unsafeOffer(delivery)
    const onError = (error: unknown) => {
      Atomics.store(taken, 0, lots.length)
      for (const queue of queues) queue.unsafeOffer(new Error(messageOf(error)))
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
    const help = makeHelper(groups, { thread: count, taken, backlogs }, readHere, onDelivery)
    const awaitDelivery = (queue: Queue.Queue<Delivery | Error>) =>
      Effect.gen(function* () {
        if (yield* queue.isEmpty) yield* letOthersRun
        while ((yield* queue.isEmpty) && (yield* help)) yield* letOthersRun
        return yield* queue.take
      })
    const stepsFrom = (queue: Queue.Queue<Delivery | Error>): NextStep => {
      let waiting: Array<Step> = []
      const refill = Effect.flatMap(awaitDelivery(queue), (delivery) => {
        if (delivery instanceof Error) return Effect.fail(delivery)
        Atomics.sub(backlogs, delivery.thread, delivery.bytes)
        Atomics.notify(backlogs, delivery.thread)
        waiting = delivery.steps.toReversed()
        return next
      })
      const next: NextStep = Effect.suspend(() => (waiting.length > 0 ? Effect.succeed(waiting.pop() as Step) : refill))
      return next
    }
    const sources = queues.map(stepsFrom)
    return new Map(groups.flatMap(({ jobs }, lot) => jobs.map((job) => [job, sources[lot]] as const)))
  })

/** Reads in threads where that is quicker. Should one fail, this thread goes on from the last checkpoint. */
export const readInThreads =
  ({ script, pluginOf }: Threads, given: Given): NonNullable<BackfillOptions["readAhead"]> =>
  (jobs, readHere) =>
    Effect.gen(function* () {
      const groups = groupsOf(jobs, pluginOf).filter(({ plugin }) => plugin !== undefined)
      if (availableParallelism() < 2 || groups.reduce((sum, { work }) => sum + work, 0) < leastWork) return readHere
      const sources = yield* start(script, groups, given, readHere)
      return (job, take) =>
        Effect.gen(function* () {
          let { position } = job
          for (let next = sources.get(job); next; next = sources.get(job)) {
            const step = yield* Effect.merge(next)
            if (step instanceof Error) {
              yield* tell(`A thread failed, so the import goes on more slowly: ${step.message}`)
              sources.clear()
            } else if ("batch" in step) {
              yield* take(step.batch)
              position = step.batch.checkpoint ?? position
            } else return step.error
          }
          return yield* readHere({ ...job, position }, take)
        })
    })
