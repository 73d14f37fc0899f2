// What one of an import's threads does. It never opens the store: closing a file in any thread ends the locks of all.
import { parentPort, workerData } from "node:worker_threads"
import { type History, type Plugin, Registry } from "@hookline/core"
import { localMachine } from "@hookline/core/support"
import { sizeOf, unitReader } from "@hookline/store"
import * as Effect from "effect/Effect"
import { makePrepareHistory } from "../prepare-history.ts"
import type { Brief, Delivery, Lot, Step } from "./protocol.ts"

const most = { delivery: 512 * 1024, backlog: 4 * 1024 * 1024 }

const readLots = (histories: ReadonlyMap<string, History | undefined>) =>
  Effect.gen(function* () {
    const { thread, lots, settings, compress, taken, backlogs }: Brief = workerData
    const read = unitReader(yield* makePrepareHistory(settings), compress)
    let [steps, bytes] = [[] as Array<Step>, 0]
    const deliver = (lot: number) => {
      let backlog = Atomics.add(backlogs, thread, bytes) + bytes
      parentPort?.postMessage({ thread, lot, steps, bytes } satisfies Delivery)
      steps = []
      bytes = 0
      for (; backlog > most.backlog; backlog = Atomics.load(backlogs, thread)) Atomics.wait(backlogs, thread, backlog)
    }
    for (let lot = thread; lot < lots.length; lot = Atomics.add(taken, 0, 1)) {
      const { plugin, units } = lots[lot] as Lot
      const history = histories.get(plugin) as History
      for (const { unit, position } of units) {
        const error = yield* read({ history, unit, position }, (batch) =>
          Effect.sync(() => {
            steps.push({ batch })
            // A checkpoint may list all that a database holds.
            bytes += (batch.parcel ? sizeOf(batch.parcel) : 0) + (batch.checkpoint?.length ?? 0)
            if (bytes > most.delivery) deliver(lot)
          })
        )
        steps.push({ error })
      }
      deliver(lot)
    }
  })

/** Runs in a worker thread, and reads these plugins' history until none is left. */
export const serveImport = (plugins: ReadonlyArray<Plugin>): Promise<void> =>
  Registry.pipe(
    Effect.flatMap((loaded) => readLots(new Map(loaded.plugins.map(({ id, source }) => [id, source?.history])))),
    Effect.provide(
      Registry.layer(plugins.map(({ id, apiVersion, source }) => ({ id, apiVersion, ...(source && { source }) })))
    ),
    Effect.provide(localMachine()),
    Effect.runPromise
  )
