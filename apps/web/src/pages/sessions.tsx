import type { VNode } from "preact"
import { useList } from "../api/hooks.ts"
import type { Session } from "../api/types.ts"
import { baseName, costParts, count, oneLine, tokens } from "../format.ts"
import { filtersOf, type Route, sessionHref } from "../route.ts"
import { Chips, Filters } from "../ui/filters.tsx"
import { Agent, Ago, Spent } from "../ui/labels.tsx"
import { type Column, Page, Table, Tabs } from "../ui/layout.tsx"
import { Listing } from "../ui/states.tsx"

export const titleOf = ({ title, session }: Pick<Session, "title" | "session">): string =>
  oneLine(title ?? "") || `Session ${session.slice(0, 13)}`

export const senderOf = ({ user, machine }: Pick<Session, "user" | "machine">): string =>
  oneLine([user, machine].filter(Boolean).join(" on "))

const columns: ReadonlyArray<Column<Session>> = [
  {
    title: "Session",
    cell: (session) => (
      <>
        <a href={sessionHref(session)}>{titleOf(session)}</a>
        <div class="facts small">
          <Agent id={session.agent} />
          {session.cwd && <span title={session.cwd}>{baseName(session.cwd)}</span>}
          {session.machine && <span>{senderOf(session)}</span>}
          <span class="for-minor">
            <Ago time={session.endedAt} />
          </span>
          {session.failed > 0 && <span class="for-minor text-bad">{count(session.failed)} failed</span>}
          {session.denied > 0 && <span class="for-optional">{count(session.denied)} denied</span>}
          {session.usage.costUsd !== undefined && (
            <span class="for-optional">{costParts(session.usage).join(" + ")}</span>
          )}
        </div>
      </>
    )
  },
  { title: "Prompts", number: true, optional: true, cell: ({ prompts }) => count(prompts) },
  { title: "Calls", number: true, optional: true, cell: ({ calls }) => count(calls) },
  {
    title: "Failed",
    number: true,
    minor: true,
    cell: ({ failed }) => <span class={failed > 0 ? "text-bad" : "muted"}>{count(failed)}</span>
  },
  {
    title: "Denied",
    number: true,
    optional: true,
    cell: ({ denied }) => <span class={denied > 0 ? "" : "muted"}>{count(denied)}</span>
  },
  { title: "Tokens", number: true, optional: true, cell: ({ usage }) => tokens(usage) },
  { title: "Cost", number: true, optional: true, cell: ({ usage }) => <Spent cost={usage} /> },
  { title: "Active", number: true, minor: true, cell: ({ endedAt }) => <Ago time={endedAt} /> }
]

export const Sessions = ({ params }: Route): VNode => {
  const list = useList("/v1/sessions", { ...filtersOf(params), sort: params.sort })
  return (
    <Page title="Sessions" tools={<Filters params={params} />}>
      <Chips params={params} />
      <div class="tools">
        <Tabs label="Order" name="sort" value={params.sort} options={{ "": "Latest", cost: "Dearest" }} />
      </div>
      <Listing list={list}>{(rows) => <Table rows={rows} columns={columns} />}</Listing>
    </Page>
  )
}
