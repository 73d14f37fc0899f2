import type { Fix, JudgedPath, PathCost, Proposal, Trend } from "@hookline/insights"
import type { VNode } from "preact"
import type { Params } from "../api/client.ts"
import { refresh, useList, useQuery } from "../api/hooks.ts"
import { brief, count, duration, oneLine, plural } from "../format.ts"
import { filtersOf, href, isFiltered, type Route, useKept } from "../route.ts"
import { Chips, Filters } from "../ui/filters.tsx"
import { Agents, Ago, Badge, type Tone } from "../ui/labels.tsx"
import { Page, Table, Tabs } from "../ui/layout.tsx"
import { Empty, Listing, Problem, UnlessUnused } from "../ui/states.tsx"

const trendTones: Record<Trend["direction"], Tone> = {
  new: "accent",
  rising: "bad",
  steady: "neutral",
  falling: "good",
  quiet: "neutral"
}
const fixTones: Record<Fix["status"], Tone> = { working: "good", failing: "bad", untested: "neutral" }

export const FixBadge = ({ fix }: { fix: Fix }): VNode => <Badge tone={fixTones[fix.status]}>fix {fix.status}</Badge>

/** A measure that the record lacks is 0, and is left out. */
export const timeAndTokens = ({ durationMs, tokens }: PathCost): ReadonlyArray<string> =>
  [durationMs > 0 && duration(durationMs), tokens > 0 && `${brief(tokens)} tokens`].filter((text) => text !== false)

interface PathTableProps {
  readonly paths: ReadonlyArray<JudgedPath>
  readonly filter: Params
  readonly proposals?: ReadonlyArray<Proposal> | undefined
}

export const PathTable = ({ paths, filter, proposals = [] }: PathTableProps): VNode => (
  <Table
    rows={paths}
    columns={[
      {
        title: "Pattern",
        cell: ({ id, pattern, agents, fix }) => (
          <>
            <a class="mono" href={href("paths", filter, id)}>
              {oneLine(pattern)}
            </a>
            <div class="facts small">
              {fix ? (
                <FixBadge fix={fix} />
              ) : (
                proposals.some((one) => one.id === id) && <Badge tone="accent">fix proposed</Badge>
              )}
              <Agents ids={agents} />
            </div>
          </>
        )
      },
      {
        title: "Trend",
        optional: true,
        cell: ({ trend }) => <Badge tone={trendTones[trend.direction]}>{trend.direction}</Badge>
      },
      { title: "Calls", number: true, cell: (path) => count(path.count) },
      {
        title: "Cost until recovery",
        number: true,
        optional: true,
        cell: ({ cost }) => [plural(cost.calls, "call"), ...timeAndTokens(cost)].join(" · ")
      },
      { title: "Sessions", number: true, optional: true, cell: ({ sessions }) => count(sessions) },
      { title: "Last", number: true, optional: true, cell: ({ lastSeen }) => <Ago time={lastSeen} /> }
    ]}
  />
)

const FoldedTable = ({ paths, ...rest }: PathTableProps): VNode => {
  const [isOpen, setOpen] = useKept("unfolded", false)
  const [shown, folded] = [paths.filter((path) => !path.folded), paths.filter((path) => path.folded)]
  return (
    <>
      {shown.length > 0 && <PathTable paths={shown} {...rest} />}
      {folded.length > 0 && (
        <details class="folded" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary class="muted">{count(folded.length)} more that happened only once</summary>
          <PathTable paths={folded} {...rest} />
        </details>
      )}
    </>
  )
}

/** Paths are made of denials, or else of failures. */
export const pathFilterOf = (params: Params): Params => ({
  ...filtersOf(params),
  outcome: params.outcome === "denied" ? "denied" : undefined
})

export const NoPaths = ({ filter }: { filter: Params }): VNode => (
  <Empty icon="check" title={filter.outcome ? "No call was denied" : "No call has failed"}>
    {isFiltered({ ...filter, outcome: undefined }) && <p>Wider filters may find some.</p>}
  </Empty>
)

export const Paths = ({ params }: Route): VNode => {
  const filter = pathFilterOf(params)
  const list = useList("/v1/paths", filter)
  const proposals = useQuery(list.data?.length && !filter.outcome ? "/v1/fixes" : undefined, filter)
  const empty = (
    <UnlessUnused>
      <NoPaths filter={filter} />
    </UnlessUnused>
  )
  return (
    <Page
      title="Desire paths"
      about="What agents keep trying that does not work here, by cause and cost."
      tools={<Filters params={params} except={["outcome"]} />}
    >
      <div class="tools">
        <Tabs label="Outcome" name="outcome" value={filter.outcome} options={{ "": "Failures", denied: "Denials" }} />
        <Chips params={params} except={["source", "since", "outcome"]} />
      </div>
      <Problem about="The proposed fixes are missing." error={proposals.error} retry={refresh} />
      <Listing list={list} empty={empty}>
        {(paths) => <FoldedTable paths={paths} filter={filter} proposals={proposals.data} />}
      </Listing>
    </Page>
  )
}
