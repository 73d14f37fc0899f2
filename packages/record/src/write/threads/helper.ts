// With few cores, storing is quicker than reading. So the writer reads a later lot in the time that it would have waited.
import type { PluginContext } from "@hookline/core"
import type { ReadUnit } from "@hookline/store"
import * as Effect from "effect/Effect"
import type { Group } from "./groups.ts"
import type { Brief, Delivery, Step } from "./protocol.ts"

/** In bytes of history. The threads would stand still during a larger lot. */
const most = { lot: 4 * 1024 * 1024, backlog: 8 * 1024 * 1024 }

/** Reads the next lot that no thread has taken, as one of them would, and says whether it is worth asking again. */
export const makeHelper = (
  groups: ReadonlyArray<Group>,
  { thread, taken, backlogs }: Pick<Brief, "thread" | "taken" | "backlogs">,
  readHere: ReadUnit,
  deliver: (delivery: Delivery) => unknown
): Effect.Effect<boolean, never, PluginContext> =>
  Effect.gen(function* () {
    const lot = Atomics.load(taken, 0)
    const group = groups[lot]
    if (!group || group.work > most.lot || Atomics.load(backlogs, thread) > most.backlog) return false
    if (Atomics.compareExchange(taken, 0, lot, lot + 1) !== lot) return true
    const steps: Array<Step> = []
    for (const job of group.jobs) {
      const error = yield* Effect.orDie(readHere(job, (batch) => Effect.sync(() => void steps.push({ batch }))))
      steps.push({ error })
    }
    Atomics.add(backlogs, thread, group.work)
    deliver({ thread, lot, steps, bytes: group.work })
    return true
  })
