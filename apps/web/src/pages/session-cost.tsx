import type { Habit } from "@hookline/insights"
import type { VNode } from "preact"
import { useQuery } from "../api/hooks.ts"
import type { Conversation, SessionCost } from "../api/types.ts"
import { amountText, brief, count, dayText, hourText, nearPath, oneLine, percent, plural, timeText } from "../format.ts"
import { sessionHref } from "../route.ts"
import { Spent } from "../ui/labels.tsx"
import { Card, type Column, TopTable } from "../ui/layout.tsx"
import { Empty, Loaded } from "../ui/states.tsx"
import { ContextChart, causeText, promptText, TurnChart } from "./cost-charts.tsx"
import { SessionTime } from "./session-time.tsx"
import { titleOf } from "./sessions.tsx"

interface Amount {
  readonly costUsd?: number | undefined
  readonly estimated?: boolean
}

const amountOf = ({ costUsd, estimated = true }: Amount): string =>
  amountText({ costUsd, estimated, unpriced: [] }) ?? "–"

const amountColumns = ({ costUsd: total }: SessionCost): ReadonlyArray<Column<Amount>> => [
  { title: "Cost", number: true, cell: amountOf },
  {
    title: "Share",
    number: true,
    cell: ({ costUsd }) => (costUsd === undefined || !total ? "–" : percent(costUsd, total))
  }
]

const dearestFirst = <Row extends Amount>(rows: ReadonlyArray<Row>): ReadonlyArray<Row> =>
  rows.toSorted((a, b) => (b.costUsd ?? 0) - (a.costUsd ?? 0))

const kinds = { cacheRead: "Cache reads", cacheWrite: "Cache writes", input: "Other input", output: "Output" } as const

const Tokens = (cost: SessionCost) => {
  const rows = (Object.keys(kinds) as Array<keyof typeof kinds>)
    .filter((kind) => cost[kind] > 0)
    .map((kind) => ({ label: kinds[kind], tokens: brief(cost[kind]), costUsd: cost.byToken[kind], estimated: true }))
  const reported = { label: "As the agent reported it", tokens: "", costUsd: cost.reportedUsd, estimated: false }
  return (
    <TopTable
      title="What was paid for"
      rows={cost.reportedUsd ? [...rows, reported] : rows}
      columns={[
        { title: "For", cell: ({ label }) => label },
        { title: "Tokens", number: true, minor: true, cell: ({ tokens }) => tokens },
        ...amountColumns(cost)
      ]}
    />
  )
}

const habitNames: Readonly<Record<Habit["habit"], string>> = {
  "long-context": "Context beyond 100,000 tokens",
  pause: "Going on after the cache expired",
  "model-switch": "Switching models",
  changed: "Changes to a cached context",
  subagents: "Subagents",
  "fast-mode": "Fast mode's surcharge"
}

const Habits = (cost: SessionCost) => (
  <TopTable
    title="What cost most"
    rows={cost.habits}
    columns={[{ title: "Habit", cell: ({ habit }) => habitNames[habit] }, ...amountColumns(cost)]}
  />
)

const Prompts = (cost: SessionCost) => (
  <TopTable
    title="Dearest prompts"
    rows={dearestFirst(cost.turns)}
    columns={[
      {
        title: "Prompt",
        cell: (turn) => (turn.id ? <a href={sessionHref(cost, turn.id)}>{promptText(turn)}</a> : promptText(turn))
      },
      { title: "Time", number: true, optional: true, cell: ({ time }) => timeText(time) },
      { title: "Requests", number: true, minor: true, cell: ({ requests }) => (requests ? count(requests) : "–") },
      { title: "Context", number: true, minor: true, cell: ({ contextTokens: size }) => (size ? brief(size) : "–") },
      { title: "Cost", number: true, cell: (turn) => <Spent cost={turn} /> }
    ]}
  />
)

const Misses = ({ cacheMisses }: SessionCost) => {
  const extra = cacheMisses.reduce((sum, { extraUsd = 0 }) => sum + extraUsd, 0)
  return (
    <TopTable
      title="Cache misses"
      aside={extra > 0 ? `${amountOf({ costUsd: extra })} above the cached price` : undefined}
      rows={dearestFirst(cacheMisses)}
      columns={[
        { title: "Likely cause", cell: causeText },
        { title: "Time", number: true, minor: true, cell: ({ time }) => `${dayText(time)} ${hourText(time)}` },
        { title: "Tokens", number: true, minor: true, cell: ({ tokens }) => brief(tokens) },
        { title: "Cost", number: true, cell: amountOf }
      ]}
    />
  )
}

const Outputs = (cost: SessionCost) => (
  <TopTable
    title="Largest tool outputs"
    rows={cost.largestOutputs}
    columns={[
      {
        title: "Call",
        cell: ({ id, tool, subject = "" }) => (
          <a class="mono" href={sessionHref(cost, id)}>
            {oneLine(`${tool} ${nearPath(subject, cost.cwd)}`)}
          </a>
        )
      },
      { title: "Later requests", number: true, minor: true, cell: ({ laterRequests }) => count(laterRequests) },
      { title: "Characters", number: true, cell: ({ characters }) => count(characters) }
    ]}
  />
)

const SubagentSessions = ({ subagentSessions }: SessionCost) => (
  <TopTable
    title="Subagents"
    aside="Each counts as a session of its own"
    rows={subagentSessions}
    columns={[
      { title: "Session", cell: (session) => <a href={sessionHref(session)}>{titleOf(session)}</a> },
      { title: "Cost", number: true, cell: ({ usage }) => <Spent cost={usage} /> }
    ]}
  />
)

const Explained = (cost: SessionCost) => {
  const { costUsd, context, compactions, subagentCalls, subagentsUsd, subagentSessions } = cost
  const lacksSubagents = subagentCalls > 0 && subagentsUsd === undefined && subagentSessions.length === 0
  return (
    <>
      <div class="pair">
        <Card title="Cost for each prompt">
          {costUsd ? <TurnChart {...cost} /> : <Empty title="No cost is known for this session" />}
        </Card>
        <Card title="Context for each request" aside={<span class="muted">{plural(compactions, "compaction")}</span>}>
          {context.length > 0 ? <ContextChart {...cost} /> : <Empty title="The record has no single requests" />}
        </Card>
        <Tokens {...cost} />
        <Habits {...cost} />
      </div>
      {lacksSubagents && (
        <p class="note">{plural(subagentCalls, "subagent")} ran. The record does not have their share of the cost.</p>
      )}
      <Prompts {...cost} />
      <div class="pair">
        <Misses {...cost} />
        <Outputs {...cost} />
        <SubagentSessions {...cost} />
        <SessionTime time={cost.time} cwd={cost.cwd} />
      </div>
    </>
  )
}

/** Why a session cost what it did, and where its time went. */
export const SessionCostView = ({ session: { agent, session, machine } }: { session: Conversation }): VNode => {
  const query = useQuery(`/v1/cost/${encodeURIComponent(session)}`, { source: agent, machine })
  return (
    <Loaded query={query}>
      {(cost) => (
        <div class="stack">
          <Explained {...cost} />
        </div>
      )}
    </Loaded>
  )
}
