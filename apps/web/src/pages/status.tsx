import type { VNode } from "preact"
import { refresh, usePolled, useTick } from "../api/hooks.ts"
import type { SessionStatus } from "../api/types.ts"
import { baseName, costParts, count, dayOf, oneLine, timeText } from "../format.ts"
import { filtersOf, href, isFiltered, type Route, sessionHref } from "../route.ts"
import { Chips, Filters } from "../ui/filters.tsx"
import { Agent, Badge, Spent, type Tone } from "../ui/labels.tsx"
import { Card, type Column, Figure, Page, Table } from "../ui/layout.tsx"
import { Empty, Loading, NothingRecorded, Problem, UnlessUnused } from "../ui/states.tsx"
import { senderOf, titleOf } from "./sessions.tsx"

const mostRows = 200

const tones: Readonly<Record<SessionStatus["state"], Tone>> = {
  waiting: "warn",
  working: "good",
  idle: "accent",
  ended: "neutral"
}

const doubts = { gone: "Its agent has gone", silent: "It has been silent" } as const

const spanText = (ms: number): string => {
  const minutes = Math.floor(ms / 60_000)
  if (minutes < 1) return `${Math.max(0, Math.floor(ms / 1000))}s`
  return minutes < 60 ? `${minutes}m` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`
}

const Since = ({ since }: SessionStatus): VNode => {
  useTick(1000)
  return (
    <time class="muted small" dateTime={since} title={`Since ${timeText(since)}`}>
      {spanText(Date.now() - Date.parse(since))}
    </time>
  )
}

const columns: ReadonlyArray<Column<SessionStatus>> = [
  {
    title: "Session",
    cell: (row) => (
      <>
        <a href={sessionHref(row)}>{titleOf(row)}</a>
        <div class="facts small">
          <Agent id={row.agent} />
          {row.cwd && <span title={row.cwd}>{baseName(row.cwd)}</span>}
          {row.branch && <span class="clip">{oneLine(row.branch)}</span>}
          {row.machine && <span>{senderOf(row)}</span>}
          {row.inferred && <span>{doubts[row.inferred]}</span>}
          {row.costUsd !== undefined && <span class="for-minor">{costParts(row.usage).join(" + ")}</span>}
        </div>
      </>
    )
  },
  { title: "Cost", number: true, minor: true, cell: ({ usage }) => <Spent cost={usage} /> },
  {
    title: "State",
    number: true,
    cell: (row) => (
      <>
        <Badge tone={tones[row.state]}>{row.state}</Badge>
        <div>
          <Since {...row} />
        </div>
      </>
    )
  }
]

const Quiet = () => (
  <UnlessUnused>
    <Empty icon="ring" title="No session has been active in the last day">
      <a class="button" href={href("overview")}>
        See earlier work
      </a>
    </Empty>
  </UnlessUnused>
)

export const Status = ({ params }: Route): VNode => {
  const filter = { ...filtersOf(params), since: undefined, until: undefined }
  const { data: rows, error } = usePolled("/v1/status", { ...filter, limit: String(mostRows) })
  const isOnCalls = ["tool", "kind", "outcome", "path", "rule"].some((name) => params[name])
  const today = usePolled(isOnCalls ? undefined : "/v1/usage", { ...filter, by: "total", since: dayOf(Date.now()) })
  const [spent] = today.data ?? []
  const tally = (state: SessionStatus["state"]) => rows?.filter((row) => row.state === state).length ?? 0
  return (
    <Page
      title="Status"
      about="The sessions of the last day. Those that wait for you come first."
      tools={<Filters params={params} live agents={[...new Set(rows?.map(({ agent }) => agent))]} />}
    >
      <Chips params={filter} />
      <Problem about={rows ? "This is no longer current." : ""} error={error ?? today.error} retry={refresh} />
      {rows === undefined ? (
        !error && <Loading />
      ) : rows.length === 0 ? (
        <Card>{isFiltered(filter) ? <NothingRecorded /> : <Quiet />}</Card>
      ) : (
        <div class="stack">
          <dl class="figures">
            <Figure label="Waiting" value={count(tally("waiting"))} />
            <Figure label="Working" value={count(tally("working"))} />
            <Figure label="Idle" value={count(tally("idle"))} />
            {spent && (
              <Figure
                label="Cost today"
                value={costParts(spent)[0] ?? "–"}
                note={costParts(spent)
                  .slice(1)
                  .map((gap) => `+ ${gap}`)
                  .join(" ")}
              />
            )}
          </dl>
          <Card>
            <Table rows={rows} columns={columns} />
          </Card>
          {rows.length === mostRows && <p class="muted">Only the first {mostRows} are shown. Filters narrow them.</p>}
        </div>
      )}
    </Page>
  )
}
