import type { VNode } from "preact"
import { useList } from "../api/hooks.ts"
import type { TeamRow } from "../api/types.ts"
import { count, oneLine, tokens } from "../format.ts"
import { filterLabels, filtersOf, href, type Route, unnamed } from "../route.ts"
import { Chips, Filters, unnamedLabels } from "../ui/filters.tsx"
import { Agents, Ago, Rate, Spent } from "../ui/labels.tsx"
import { type Column, Page, Table, Tabs } from "../ui/layout.tsx"
import { Listing } from "../ui/states.tsx"
import { Machines } from "./machines.tsx"

const when = (time: string | undefined) => (time ? <Ago time={time} /> : "–")

const spendingColumns: ReadonlyArray<Column<TeamRow>> = [
  { title: "Tokens", number: true, optional: true, cell: ({ usage }) => tokens(usage) },
  { title: "Cost", number: true, optional: true, cell: ({ usage }) => <Spent cost={usage} /> }
]

export const Team = ({ params }: Route): VNode => {
  const by = params.by === "machine" || params.by === "repo" ? params.by : "user"
  const filter = filtersOf(params)
  const list = useList("/v1/team", { ...filter, by })
  const costOmitted = list.data?.[0]?.costOmitted
  const columns: ReadonlyArray<Column<TeamRow>> = [
    {
      title: filterLabels[by],
      cell: ({ name, agents }) => (
        <>
          <a href={href("overview", { ...filter, [by]: name ?? unnamed })}>
            {name ? oneLine(name) : unnamedLabels[by]}
          </a>
          <div class="facts small">
            <Agents ids={agents} />
          </div>
        </>
      )
    },
    { title: "Sessions", number: true, optional: true, cell: ({ sessions }) => count(sessions) },
    { title: "Calls", number: true, cell: ({ calls }) => count(calls) },
    {
      title: "Failed",
      number: true,
      optional: true,
      cell: ({ failed, calls }) => <Rate part={failed} whole={calls} />
    },
    { title: "Denied", number: true, optional: true, cell: ({ denied }) => count(denied) },
    ...(costOmitted ? [] : spendingColumns),
    { title: "Last event", number: true, optional: by === "machine", cell: ({ lastEventAt }) => when(lastEventAt) },
    ...(by === "machine"
      ? [{ title: "Last contact", number: true, cell: (row: TeamRow) => when(row.lastContactAt) }]
      : [])
  ]
  return (
    <Page
      title="Team"
      about="Everything that reaches this relay. Pick a row for its overview."
      tools={<Filters params={params} />}
    >
      <Machines filter={filter} />
      <div class="tools">
        <Tabs
          label="Group by"
          name="by"
          value={by === "user" ? "" : by}
          options={{ "": "Users", machine: "Machines", repo: "Repositories" }}
        />
        <Chips params={params} />
      </div>
      <Listing key={by} list={list}>
        {(rows) => <Table rows={rows} columns={columns} />}
      </Listing>
      {costOmitted && <p class="muted">{costOmitted}</p>}
    </Page>
  )
}
