import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { Counter, Gauge, Registry } from "prom-client"

const make = () => {
  const registry = new Registry()
  const counter = <Label extends string = never>(name: string, help: string, ...labelNames: Array<Label>) =>
    new Counter({ name, help, labelNames, registers: [registry] })
  const gauge = (name: string, help: string, collect = () => {}) =>
    new Gauge({ name, help, collect, registers: [registry] })
  const memory = gauge("process_resident_memory_bytes", "Resident memory.", () => memory.set(process.memoryUsage.rss()))
  // A rate needs a sample from before the first count.
  const startingAtZero = <Label extends string>(
    name: string,
    help: string,
    label: Label,
    values: ReadonlyArray<string>
  ) => {
    const made = counter(name, help, label)
    for (const value of values) made.labels(value).inc(0)
    return made
  }
  return {
    registry,
    requests: counter("hookline_requests_total", "Requests answered, by status.", "status"),
    requestSeconds: counter("hookline_request_seconds_total", "Time until the answer started, by status.", "status"),
    events: startingAtZero("hookline_events_total", "Events received, by result.", "result", [
      "stored",
      "known",
      "refused"
    ]),
    decisions: startingAtZero(
      "hookline_decisions_total",
      "Decisions about posted hooks, by what was applied.",
      "applied",
      ["deny", "ask", "allow", "pass"]
    ),
    pendingWrites: gauge("hookline_pending_writes", "Requests that wait to write."),
    pendingQueries: gauge("hookline_pending_queries", "Queries that wait or are being answered."),
    liveReaders: gauge("hookline_live_readers", "Open event streams."),
    setAside: gauge("hookline_set_aside_events", "Events in the store with a value that cannot be real."),
    upkeepFailures: counter("hookline_upkeep_failures_total", "Failed rounds of background work.")
  }
}

/** Adds one to a gauge until the scope closes. */
export const counting = (gauge: Gauge): Effect.Effect<void, never, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.sync(() => gauge.inc()),
    () => Effect.sync(() => gauge.dec())
  )

/** What one relay has done since it started. Labels are our own words, never a caller's. */
export class Metrics extends Context.Tag("@hookline/relay/Metrics")<Metrics, ReturnType<typeof make>>() {
  static readonly layer: Layer.Layer<Metrics> = Layer.sync(Metrics, make)
}
