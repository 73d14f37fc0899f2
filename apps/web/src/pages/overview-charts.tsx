import type { Activity } from "@hookline/store"
import type { VNode } from "preact"
import type { Params } from "../api/client.ts"
import { type Query, useQuery } from "../api/hooks.ts"
import type { UsageRow } from "../api/types.ts"
import { brief, dayOf, dollars, gapsText, percent } from "../format.ts"
import { type Bucket, dayStart, inBuckets } from "../record/buckets.ts"
import { Chart } from "../ui/chart.tsx"
import { agentColour } from "../ui/labels.tsx"
import { Empty } from "../ui/states.tsx"

export interface ActivityOverTime {
  readonly bucket: Bucket
  readonly rows: ReadonlyArray<Activity>
}

const startOf = ({ start }: Activity) => Date.parse(start)

/** Calls by day or, where they all fall on one or two days, by hour. */
export const useActivity = (filter: Params): Query<ActivityOverTime> => {
  const days = useQuery("/v1/activity", { ...filter, bucket: "day" })
  const [first, last] = [days.data?.[0], days.data?.at(-1)]
  const bucket = first && last && startOf(last) - startOf(first) < 36 * 3_600_000 ? "hour" : "day"
  const wantsHours = bucket === "hour"
  const hours = useQuery(wantsHours ? "/v1/activity" : undefined, { ...filter, bucket })
  const { data, error, loading } = wantsHours ? hours : days
  return { data: data && { bucket, rows: data }, error, loading }
}

const spread = ({ bucket, rows }: ActivityOverTime) =>
  inBuckets(rows, bucket === "day" ? ({ start }) => dayStart(dayOf(start)) : startOf, bucket)

const sum = (rows: ReadonlyArray<Activity>, what: "calls" | "failed" | "unknown") =>
  rows.reduce((total, row) => total + row[what], 0)

const NoCalls = () => <Empty title="No calls in this time" />

export const ActivityChart = ({ bucket, rows }: ActivityOverTime): VNode => {
  if (rows.length === 0) return <NoCalls />
  const buckets = spread({ bucket, rows })
  const callsOf = (agent: string, among: ReadonlyArray<Activity>) =>
    among.reduce((total, row) => total + (row.agent === agent ? row.calls : 0), 0)
  const series = [...new Set(rows.map(({ agent }) => agent))]
    .sort((a, b) => callsOf(b, rows) - callsOf(a, rows))
    .map((agent) => ({
      label: agent,
      colour: agentColour(agent),
      values: buckets.map((one) => callsOf(agent, one.rows))
    }))
  const starts = buckets.map(({ start }) => start)
  return <Chart label={`Calls by ${bucket}`} shape="bars" {...{ bucket, starts, series }} />
}

export const FailureChart = ({ bucket, rows }: ActivityOverTime): VNode => {
  if (rows.length === 0) return <NoCalls />
  const buckets = spread({ bucket, rows })
  const shares = (what: "failed" | "unknown") =>
    buckets.map((one) => (sum(one.rows, "calls") > 0 ? sum(one.rows, what) / sum(one.rows, "calls") : null))
  const series = [
    { label: "Failed", colour: "var(--chart-bad)", values: shares("failed") },
    { label: "Outcome unknown", colour: "var(--chart-neutral)", values: shares("unknown") }
  ]
  const starts = buckets.map(({ start }) => start)
  const format = (share: number) => percent(share, 1)
  return <Chart label={`Failure rate by ${bucket}`} shape="lines" {...{ bucket, starts, series, format }} />
}

export const dollarTick = (amount: number): string => `$${amount < 10 ? Number(amount.toPrecision(3)) : brief(amount)}`

export const CostChart = ({ days, total }: { days: ReadonlyArray<UsageRow>; total: UsageRow }): VNode => {
  const { costUsd, unpriced } = total
  if (costUsd === undefined) {
    return unpriced.length > 0 ? (
      <Empty title="These tokens are unpriced">
        <p>
          No price is known for {unpriced.join(", ")}. Add it under <code>prices</code> in config.yaml.
        </p>
      </Empty>
    ) : (
      <Empty title="No tokens are recorded">
        <p>
          Most agents keep them only in their history: run <code>hookline backfill</code>.
        </p>
      </Empty>
    )
  }
  const dated = days.filter(({ day }) => day)
  const buckets = inBuckets(dated, ({ day = "" }) => dayStart(day), "day")
  const costs = buckets.map(({ rows }) => rows[0])
  return (
    <Chart
      label="Cost by day"
      shape="bars"
      bucket="day"
      starts={buckets.map(({ start }) => start)}
      series={[
        { label: "Reported", colour: "var(--chart-accent)", values: costs.map((cost) => cost?.reportedUsd ?? null) },
        {
          label: "~ Estimated from list prices",
          colour: "var(--chart-faint)",
          values: costs.map((cost) => cost?.estimatedUsd ?? null)
        }
      ]}
      notes={costs.map((cost) => (cost && gapsText(cost)) || undefined)}
      format={dollars}
      tick={dollarTick}
    />
  )
}
