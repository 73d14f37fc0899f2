import * as Context from "effect/Context"
import * as Layer from "effect/Layer"

/** One Prometheus metric. Its labels are our own words, never a caller's. */
interface Metric {
  readonly add: (amount: number, labels?: Readonly<Record<string, string | number>>) => void
  readonly value: () => number
  readonly render: () => string
}

const makeMetric = (name: string, type: "counter" | "gauge", help: string): Metric => {
  const values = new Map<string, number>()
  return {
    add: (amount, labels = {}) => {
      const key = Object.entries(labels)
        .map(([label, value]) => `${label}="${value}"`)
        .join()
      values.set(key, (values.get(key) ?? 0) + amount)
    },
    value: () => values.get("") ?? 0,
    render: () =>
      [
        `# HELP ${name} ${help}`,
        `# TYPE ${name} ${type}`,
        ...Array.from(values.size > 0 ? values : [["", 0]], ([key, value]) => `${name}${key && `{${key}}`} ${value}`)
      ].join("\n")
  }
}

const makeMetrics = () => ({
  requests: makeMetric("hookline_requests_total", "counter", "Requests answered, by status."),
  requestSeconds: makeMetric("hookline_request_seconds_total", "counter", "Time until the answer started, by status."),
  events: makeMetric("hookline_events_total", "counter", "Events received, by result: stored, known or refused."),
  decisions: makeMetric("hookline_decisions_total", "counter", "Decisions about posted hooks, by what was applied."),
  pendingWrites: makeMetric("hookline_pending_writes", "gauge", "Requests that wait to write."),
  liveReaders: makeMetric("hookline_live_readers", "gauge", "Open event streams."),
  upkeepFailures: makeMetric("hookline_upkeep_failures_total", "counter", "Failed rounds of background work.")
})

/** What one relay has done since it started. */
export class Metrics extends Context.Tag("@hookline/relay/Metrics")<Metrics, ReturnType<typeof makeMetrics>>() {
  static readonly layer: Layer.Layer<Metrics> = Layer.sync(Metrics, makeMetrics)
}

/** Prometheus's text format. */
export const renderMetrics = (metrics: Metrics["Type"]): string => {
  const memory = makeMetric("process_resident_memory_bytes", "gauge", "Resident memory.")
  memory.add(process.memoryUsage.rss())
  return [...Object.values(metrics), memory].map(({ render }) => `${render()}\n`).join("")
}
