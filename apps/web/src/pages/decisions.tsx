import type { DecisionTotals, RuleDecision } from "@hookline/store"
import type { VNode } from "preact"
import { useList, useQuery } from "../api/hooks.ts"
import { count, oneLine, subjectOf } from "../format.ts"
import { filtersOf, hrefWith, isFiltered, type Route, sessionHref, unnamed } from "../route.ts"
import { Chips, Filters, unnamedLabels } from "../ui/filters.tsx"
import { Agent, Ago, Badge, type Tone } from "../ui/labels.tsx"
import { type Column, Page, Table, Tabs, TopTable } from "../ui/layout.tsx"
import { Empty, Listing, Loaded, UnlessUnused } from "../ui/states.tsx"
import { senderOf } from "./sessions.tsx"

const groupings = { rule: "Rule", user: "User", repo: "Repository", day: "Day" } as const
type Grouping = keyof typeof groupings

const verdictOf = ({ verdict, action }: RuleDecision): readonly [string, Tone] => {
  if (verdict === "audited") return [action === "pass" ? "Audited" : `Would ${oneLine(action)}`, "neutral"]
  if (verdict === "unenforced") return [`Could not ${oneLine(action)}`, "bad"]
  return ({ denied: ["Denied", "bad"], asked: ["Asked", "warn"], allowed: ["Allowed once", "accent"] } as const)[
    verdict
  ]
}

const columns: ReadonlyArray<Column<RuleDecision>> = [
  {
    title: "Call",
    cell: (row) => (
      <>
        <a href={sessionHref(row, row.id)} title={row.reason && oneLine(row.reason)}>
          {row.tool ? oneLine(subjectOf(row.tool, row.cwd) || row.tool.name) : "No call"}
        </a>
        <div class="facts small">
          {row.rule && <code>{oneLine(row.rule)}</code>}
          <Agent id={row.agent} />
          <span>{senderOf(row)}</span>
          <span class="for-minor">
            <Ago time={row.time} />
          </span>
          {row.repo && <span>{oneLine(row.repo)}</span>}
        </div>
      </>
    )
  },
  { title: "When", number: true, minor: true, cell: ({ time }) => <Ago time={time} /> },
  { title: "Verdict", number: true, cell: (row) => <Badge tone={verdictOf(row)[1]}>{verdictOf(row)[0]}</Badge> }
]

const counted = (title: string, name: keyof DecisionTotals, optional = false): Column<DecisionTotals> => ({
  ...{ title, optional, number: true },
  cell: (row) => <span class={row[name] ? "" : "muted"}>{count(Number(row[name]))}</span>
})

const totalsColumns = (by: Grouping, rows: ReadonlyArray<DecisionTotals>): ReadonlyArray<Column<DecisionTotals>> => [
  {
    title: groupings[by],
    cell: ({ [by]: name }) =>
      by === "rule" && !name ? (
        "No rule"
      ) : (
        <a href={hrefWith(by === "day" ? { since: name, until: name } : { [by]: name ?? unnamed })}>
          {name ? oneLine(name) : unnamedLabels[by]}
        </a>
      )
  },
  counted("Denied", "denied"),
  counted("Asked", "asked", true),
  counted("Allowed once", "allowed", true),
  ...(rows.some(({ unenforced }) => unenforced > 0) ? [counted("Not enforced", "unenforced", true)] : []),
  counted("Would deny", "wouldDeny"),
  counted("Would ask", "wouldAsk", true)
]

export const Decisions = ({ params }: Route): VNode => {
  const by = params.by && Object.hasOwn(groupings, params.by) ? (params.by as Grouping) : "rule"
  const filter = { ...filtersOf(params), verdict: params.verdict }
  const [list, totals] = [useList("/v1/decisions", filter), useQuery("/v1/decisions", { ...filter, by, limit: "0" })]
  const empty = (
    <UnlessUnused>
      <Empty icon="check" title="No rule has stopped or audited anything">
        {(isFiltered(params) || params.verdict) && <p>Wider filters may find some.</p>}
      </Empty>
    </UnlessUnused>
  )
  return (
    <Page
      title="Decisions"
      about="Who was stopped by which rule, and what rules in audit mode would have stopped."
      tools={<Filters params={params} />}
    >
      <div class="tools">
        <Tabs
          label="Verdict"
          name="verdict"
          value={params.verdict}
          options={{ "": "All", denied: "Denied", asked: "Asked", audited: "Audited", allowed: "Allowed once" }}
        />
        <Tabs
          label="Group by"
          name="by"
          value={by === "rule" ? "" : by}
          options={{ "": "Rules", user: "Users", repo: "Repositories", day: "Days" }}
        />
        <Chips params={params} />
      </div>
      {!list.error && (
        <Loaded key={by} query={totals}>
          {(rows) => {
            const sums = rows.filter((row): row is DecisionTotals => !("verdict" in row))
            const ordered = by === "day" ? sums.toReversed() : sums
            return <TopTable title="Totals" rows={ordered} columns={totalsColumns(by, sums)} />
          }}
        </Loaded>
      )}
      <Listing list={list} empty={empty}>
        {(rows) => <Table rows={rows.filter((row): row is RuleDecision => "verdict" in row)} columns={columns} />}
      </Listing>
    </Page>
  )
}
