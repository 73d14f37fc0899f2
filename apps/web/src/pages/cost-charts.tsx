import type { CacheMiss } from "@hookline/insights"
import type { VNode } from "preact"
import type { SessionCost } from "../api/types.ts"
import { brief, count, dollars, duration, oneLine } from "../format.ts"
import { Chart } from "../ui/chart.tsx"
import { dollarTick } from "./overview-charts.tsx"

type Turn = SessionCost["turns"][number]

export const promptText = ({ id, prompt, undivided }: Turn): string => {
  if (undivided) return "A total that the agent did not divide"
  return id ? oneLine(prompt ?? "") || "Not recorded" : "Before the first prompt"
}

const changeTexts = new Map([
  ["messages", "Earlier messages changed"],
  ["system", "The system prompt changed"],
  ["tools", "The tools changed"]
])

export const causeText = ({ cause, changed = "", afterMs, model = "another model", subagent }: CacheMiss): string =>
  ({
    pause: `A pause of ${duration(afterMs)}`,
    "model-switch": `A switch to ${oneLine(model)}`,
    compaction: "A compaction",
    changed: changeTexts.get(changed) ?? "The request changed",
    unknown: "None on record"
  })[cause] + (subagent ? ", in a subagent" : "")

export const TurnChart = ({ turns }: SessionCost): VNode => (
  <Chart
    label="Cost for each prompt"
    shape="bars"
    bucket="steps"
    starts={turns.map(({ time }) => Date.parse(time))}
    series={[
      { label: "Reported", colour: "var(--chart-accent)", values: turns.map(({ reportedUsd }) => reportedUsd ?? null) },
      {
        label: "~ Estimated from list prices",
        colour: "var(--chart-faint)",
        values: turns.map(({ estimatedUsd }) => estimatedUsd ?? null)
      }
    ].filter(({ values }) => values.some(Boolean))}
    notes={turns.map((turn) => promptText(turn).slice(0, 140))}
    format={dollars}
    tick={dollarTick}
  />
)

export const ContextChart = ({ context, cacheMisses, compactedAt }: SessionCost): VNode => {
  const misses = new Map(cacheMisses.filter(({ subagent }) => !subagent).map((miss) => [miss.time, miss]))
  const compacted = new Set(compactedAt.map((one) => context.findLast(({ time }) => time <= one.time)?.time))
  const marked = (among: { has: (time: string) => boolean }) =>
    context.map(({ time, tokens }) => (among.has(time) ? tokens : null))
  const noteAt = ({ time }: { readonly time: string }) => {
    const miss = misses.get(time)
    return miss && `Likely cause: ${causeText(miss)}`
  }
  return (
    <Chart
      label="Context for each request"
      shape="lines"
      bucket="steps"
      starts={context.map(({ time }) => Date.parse(time))}
      series={[
        { label: "Context", colour: "var(--chart-accent)", values: context.map(({ tokens }) => tokens) },
        { label: "Cache miss", colour: "var(--chart-bad)", values: marked(misses), marks: true },
        { label: "Compaction", colour: "var(--series-2)", values: marked(compacted), marks: true }
      ].filter(({ values }) => values.some(Boolean))}
      notes={context.map(noteAt)}
      format={count}
      tick={brief}
    />
  )
}
