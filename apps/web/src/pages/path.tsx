import type { Alias, Inspection, JudgedPath, Proposal, Tally } from "@hookline/insights"
import type { VNode } from "preact"
import { type Query, useQuery } from "../api/hooks.ts"
import { ago, count, dateText, oneLine, plain, plural } from "../format.ts"
import { dayStart, inBuckets } from "../record/buckets.ts"
import { href, listHref, type Route, sessionHref } from "../route.ts"
import { Chart } from "../ui/chart.tsx"
import { Chips, RefreshButton } from "../ui/filters.tsx"
import { Agents, Prose } from "../ui/labels.tsx"
import { Card, Figure, Page } from "../ui/layout.tsx"
import { Empty, Loaded } from "../ui/states.tsx"
import { Command } from "../ui/text.tsx"
import { FixBadge, pathFilterOf, timeAndTokens } from "./paths.tsx"

type Inspected = JudgedPath & Inspection

const Swap = ({ from, to }: Alias) => (
  <>
    <code>{plain(from)}</code> → {to ? <code>{plain(to)}</code> : "left out"}
  </>
)

const FixCard = ({ path: { id, fix }, proposals }: { path: Inspected; proposals: Query<ReadonlyArray<Proposal>> }) => {
  if (fix) {
    return (
      <Card title="Fix" aside={<FixBadge fix={fix} />}>
        <div class="card-body">
          <p>{fix.alias ? <Swap {...fix.alias} /> : `Advice in ${fix.file}`}</p>
          <p class="muted">
            Applied on {dateText(fix.appliedAt)}. Since then: {plural(fix.failuresSince, "failure")}
            {fix.uses !== undefined && `, ${plural(fix.uses, "use")}`}.
          </p>
        </div>
      </Card>
    )
  }
  if (!proposals.data) {
    return (
      <Card title="Proposed fix">
        <Loaded query={proposals}>{() => null}</Loaded>
      </Card>
    )
  }
  const proposal = proposals.data.find((one) => one.id === id)
  return proposal ? (
    <Card title="Proposed fix">
      <div class="card-body">
        <p>
          <Prose text={proposal.advice ?? ""} />
        </p>
        {proposal.alias && (
          <>
            <p class="muted">
              Add the alias <Swap {...proposal.alias} /> to your policy:
            </p>
            <Command text={`hookline pave ${id}`} />
          </>
        )}
        <p class="muted">{proposal.alias ? "Or write" : "Write"} the advice into a project's AGENTS.md:</p>
        <Command text={`hookline pave ${id} --agents-md`} />
      </div>
    </Card>
  ) : null
}

const Recoveries = ({ recoveries, examined, count: total }: Inspected) => (
  <Card title="What worked next" aside={examined < total && <span class="muted">After the latest {examined}</span>}>
    {recoveries.length === 0 && <Empty title="No second attempt is known to have worked" />}
    <ul class="items">
      {recoveries.map(({ change, count: times, failed, worked }) => (
        <li key={`${failed} ${worked}`}>
          <p class="spread">
            <span>{change ? <Swap {...change} /> : "Another attempt"}</span>
            <span class="muted">{plural(times, "time")}</span>
          </p>
          {failed === worked ? (
            <p class="mono verbatim muted">{plain(worked)}</p>
          ) : (
            <div class="diff">
              <del class="line">{plain(failed)}</del>
              <ins class="line">{plain(worked)}</ins>
            </div>
          )}
        </li>
      ))}
    </ul>
  </Card>
)

const Tallies = ({ title, rows }: { title: string; rows: ReadonlyArray<Tally> }) => (
  <Card title={title}>
    {rows.length === 0 && <Empty title="None was recorded" />}
    <ul class="items">
      {rows.map(({ text, count: times }) => (
        <li key={text} class="spread">
          <span class="mono verbatim">{plain(text)}</span>
          <span class="muted">{count(times)}×</span>
        </li>
      ))}
    </ul>
  </Card>
)

const Days = ({ days, cause }: Inspected) => {
  const buckets = inBuckets(days, ({ day }) => dayStart(day), "day")
  const values = buckets.map(({ rows }) => rows[0]?.count ?? 0)
  const series = [{ label: cause.kind === "denied" ? "Denied" : "Failed", colour: "var(--chart-bad)", values }]
  const starts = buckets.map(({ start }) => start)
  return (
    <Card title="By day">
      <Chart label="Calls by day" shape="bars" bucket="day" starts={starts} series={series} />
    </Card>
  )
}

const Missing = () => (
  <Empty icon="paths" title="There is no such path">
    <p>Its calls may be outside these filters, or may have been pruned.</p>
    <a class="button" href={href("paths")}>
      Go to Desire paths
    </a>
  </Empty>
)

export const PathPage = ({ id = "", params }: Route): VNode => {
  const filter = pathFilterOf(params)
  const query = useQuery(`/v1/paths/${encodeURIComponent(id)}`, { ...filter, limit: "5" })
  const proposals = useQuery("/v1/fixes", { ...filter, outcome: undefined, limit: "0" })
  const found = query.data
  return (
    <Page
      title={found ? oneLine(found.pattern) : "Desire path"}
      parent={{ label: "Desire paths", href: listHref("paths", filter) }}
      about={found && <Agents ids={found.agents} />}
      tools={
        <>
          <RefreshButton />
          {found && (
            <a class="button" href={sessionHref(found.example, found.example.id)}>
              Open the latest call
            </a>
          )}
        </>
      }
    >
      <Chips params={filter} except={[]} />
      <Loaded query={query} missing={<Missing />}>
        {(path) => (
          <div class="stack">
            <dl class="figures">
              <Figure label="Calls" value={count(path.count)} note={`in ${plural(path.sessions, "session")}`} />
              <Figure
                label="Cost until recovery"
                value={plural(path.cost.calls, "call")}
                note={timeAndTokens(path.cost).join(" · ")}
              />
              <Figure
                label="Trend"
                value={path.trend.direction}
                note={`${count(path.trend.lastWeek)} in the last 7 days, ${count(path.trend.weekBefore)} the week before`}
              />
              <Figure label="Last seen" value={ago(path.lastSeen)} note={`first on ${dateText(path.firstSeen)}`} />
            </dl>
            <div class="pair">
              <FixCard path={path} proposals={proposals} />
              <Recoveries {...path} />
            </div>
            <Days {...path} />
            <div class="pair">
              <Tallies title="Inputs" rows={path.inputs} />
              <Tallies title="Errors" rows={path.errors} />
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  )
}
