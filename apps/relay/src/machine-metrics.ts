import type { Services } from "@hookline/home"
import { problemCodes, queries } from "@hookline/record"
import type { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { Gauge, Registry } from "prom-client"
import { within } from "./patience.ts"

/** The senders' states as Prometheus text. While the store is away there are none, since old ones would look current. */
export const machineMetrics: Effect.Effect<string, never, Services | Store> = Effect.gen(function* () {
  const machines = yield* within("2 seconds", Stream.runCollect(queries.machines.rows({}, {})))
  const registry = new Registry()
  const gauge = (name: string, help: string, label: string, values: ReadonlyArray<string> = []) => {
    const made = new Gauge({ name, help, labelNames: [label], registers: [registry] })
    for (const value of values) made.labels(value).set(0)
    return made
  }
  const codes = Object.keys(problemCodes)
  const byState = gauge("hookline_machines", "Machines, by their own word.", "state", ["guarded", "unguarded"])
  const byProblem = gauge("hookline_machine_problems", "Machines that have a problem.", "code", [...codes, "other"])
  const guarded = gauge("hookline_machine_guarded", "1 if a machine is guarded, by its own word.", "machine")
  const backlog = gauge("hookline_machine_backlog", "Events that a machine had not delivered.", "machine")
  for (const state of machines) {
    byState.labels(state.guarded ? "guarded" : "unguarded").inc()
    // A sender must not make up labels.
    for (const code of new Set(state.problems.map((one) => (codes.includes(one) ? one : "other"))))
      byProblem.labels(code).inc()
    guarded.labels(state.machine).set(Number(state.guarded))
    if (state.backlog !== undefined) backlog.labels(state.machine).set(state.backlog)
  }
  return yield* Effect.promise(() => registry.metrics())
}).pipe(Effect.orElseSucceed(() => ""))
