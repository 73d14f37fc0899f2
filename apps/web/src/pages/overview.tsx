import type { JudgedPath } from "@hookline/insights"
import type { CallCounts } from "@hookline/store"
import type { VNode } from "preact"
import type { Params } from "../api/client.ts"
import { type Query, useQuery } from "../api/hooks.ts"
import type { Stats, UsageRow } from "../api/types.ts"
import { amountText, count, duration, gapsText, oneLine, percent, plural, tokens } from "../format.ts"
import { filtersOf, href, hrefWith, type Route } from "../route.ts"
import { Chips, Filters } from "../ui/filters.tsx"
import { Icon, kindIcon } from "../ui/icon.tsx"
import { Agent, Rate, Spent } from "../ui/labels.tsx"
import { Card, type Column, Figure, Page, Table } from "../ui/layout.tsx"
import { Empty, Loaded, NothingRecorded } from "../ui/states.tsx"
import { ActivityChart, CostChart, FailureChart, useActivity } from "./overview-charts.tsx"
import { NoPaths, PathTable, pathFilterOf } from "./paths.tsx"

const CostFigure = ({ usage, costOmitted }: Stats) => {
  if (costOmitted) return <Figure label="Cost" value="–" note="Left out under this filter" />
  const notes = [
    `${tokens(usage).replace("–", "No")} tokens`,
    usage.unpriced.length > 0 && `${plural(usage.unpriced.length, "model")} unpriced`,
    usage.incomplete && "incomplete"
  ]
  return (
    <Figure
      label={usage.estimated ? "Cost, with estimates" : "Cost"}
      value={amountText(usage) ?? (usage.unpriced.length > 0 ? "unpriced" : "–")}
      note={notes.filter(Boolean).join(", ")}
    />
  )
}

const Figures = ({ stats }: { stats: Stats }) => {
  const { sessions, prompts, calls, outcomes } = stats
  return (
    <dl class="figures">
      <Figure label="Sessions" value={count(sessions)} note={plural(prompts, "prompt")} />
      <Figure label="Tool calls" value={count(calls)} note={`${count(outcomes.denied)} denied`} />
      <Figure
        label="Failure rate"
        value={calls > 0 ? percent(outcomes.failed, calls) : "–"}
        note={`${count(outcomes.failed)} failed, ${percent(outcomes.unknown, calls)} unknown`}
      />
      <CostFigure {...stats} />
    </dl>
  )
}

const callColumns: ReadonlyArray<Column<CallCounts>> = [
  { title: "Calls", number: true, cell: ({ calls }) => count(calls) },
  { title: "Failed", number: true, cell: ({ calls, outcomes }) => <Rate part={outcomes.failed} whole={calls} /> },
  { title: "Unknown", number: true, optional: true, cell: ({ calls, outcomes }) => percent(outcomes.unknown, calls) }
]

const costColumn: Column<Stats["byAgent"][number]> = {
  title: "Cost",
  number: true,
  cell: ({ usage }) => <Spent cost={usage} />
}

const ByAgent = ({ stats }: { stats: Stats }) => (
  <Table
    rows={stats.byAgent}
    columns={[
      {
        title: "Agent",
        cell: ({ agent }) => (
          <a href={hrefWith({ source: agent })}>
            <Agent id={agent} />
          </a>
        )
      },
      ...callColumns,
      ...(stats.costOmitted ? [] : [costColumn])
    ]}
  />
)

const CostCard = ({ stats: { usage, costOmitted }, days }: { stats: Stats; days: Query<ReadonlyArray<UsageRow>> }) => {
  const gaps = oneLine(gapsText(usage))
  return (
    <Card
      title="Cost"
      aside={
        gaps && (
          <span class="muted clip" title={gaps}>
            {gaps}
          </span>
        )
      }
    >
      {costOmitted ? (
        <Empty title="No cost for this filter">
          <p>{costOmitted}</p>
        </Empty>
      ) : (
        <Loaded query={days}>{(data) => <CostChart days={data} total={usage} />}</Loaded>
      )}
    </Card>
  )
}

const PathsCard = ({ paths, filter }: { paths: Query<ReadonlyArray<JudgedPath>>; filter: Params }) => (
  <Card
    title={filter.outcome ? "What keeps being denied" : "What keeps failing"}
    aside={<a href={href("paths", filter)}>All desire paths</a>}
  >
    <Loaded query={paths}>
      {(rows) => {
        const recurring = rows.filter(({ folded }) => !folded).slice(0, 5)
        if (recurring.length > 0) return <PathTable paths={recurring} filter={filter} />
        return rows.length > 0 ? <Empty title="Nothing has happened more than once" /> : <NoPaths filter={filter} />
      }}
    </Loaded>
  </Card>
)

const topTools = 8

const ByTool = ({ stats, filter }: { stats: Stats; filter: Params }) => (
  <Table
    rows={stats.byTool.slice(0, topTools)}
    columns={[
      {
        title: "Tool",
        cell: ({ tool, kind }) => (
          <a href={href("sessions", { ...filter, tool })}>
            <Icon name={kindIcon(kind)} /> {oneLine(tool) || "unnamed"}
          </a>
        )
      },
      ...callColumns,
      { title: "Mean", number: true, optional: true, cell: ({ meanMs }) => duration(meanMs) || "–" }
    ]}
  />
)

export const Overview = ({ params }: Route): VNode => {
  const filter = filtersOf(params)
  const totals = useQuery("/v1/stats", filter)
  const activity = useActivity(filter)
  // The relay refuses to narrow usage to calls, and the totals say why.
  const isOnCalls = Boolean(filter.tool ?? filter.kind ?? filter.outcome ?? filter.path ?? filter.rule)
  const days = useQuery(isOnCalls ? undefined : "/v1/usage", { ...filter, by: "day", limit: "366" })
  const hasPaths = ["failed", "denied"].includes(filter.outcome ?? "failed")
  // Enough that five are left without those that are folded away.
  const paths = useQuery(hasPaths ? "/v1/paths" : undefined, { ...pathFilterOf(params), limit: "50" })
  return (
    <Page title="Overview" tools={<Filters params={params} />}>
      <Chips params={params} />
      <Loaded query={totals}>
        {(stats) =>
          stats.sessions + stats.calls === 0 ? (
            <Card>
              <NothingRecorded />
            </Card>
          ) : (
            <div class="stack">
              <Figures stats={stats} />
              <Card title="Activity" aside={<span class="muted">Calls by {activity.data?.bucket ?? "day"}</span>}>
                <Loaded query={activity}>{(data) => <ActivityChart {...data} />}</Loaded>
              </Card>
              <div class="pair">
                <Card title="Failure rate">
                  <Loaded query={activity}>{(data) => <FailureChart {...data} />}</Loaded>
                </Card>
                <CostCard stats={stats} days={days} />
              </div>
              {hasPaths && <PathsCard paths={paths} filter={pathFilterOf(params)} />}
              <div class="pair">
                <Card title="By agent">
                  <ByAgent stats={stats} />
                </Card>
                <Card
                  title="By tool"
                  aside={
                    stats.byTool.length > topTools && (
                      <span class="muted">{`The busiest ${topTools} of ${stats.byTool.length}`}</span>
                    )
                  }
                >
                  <ByTool stats={stats} filter={filter} />
                </Card>
              </div>
            </div>
          )
        }
      </Loaded>
    </Page>
  )
}
