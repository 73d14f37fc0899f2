import type { Feed } from "@hookline/store"
import type { VNode } from "preact"
import { useEffect, useMemo, useState } from "preact/hooks"
import { Break, type Connection, follow } from "../api/follow.ts"
import { refresh, revision } from "../api/hooks.ts"
import { baseName, clock, count, dateText, dayText, timeText } from "../format.ts"
import { extendFeed, type FeedEntry, feedSize, rowId } from "../record/feed.ts"
import { filtersOf, isFiltered, type Route, sessionHref } from "../route.ts"
import { Button } from "../ui/controls.tsx"
import { EntryView } from "../ui/entry.tsx"
import { Chips, Filters } from "../ui/filters.tsx"
import { Agent, Badge } from "../ui/labels.tsx"
import { Card, Page } from "../ui/layout.tsx"
import { Empty, Loading, Problem } from "../ui/states.tsx"

const Row = ({ entry }: Pick<FeedEntry, "entry">) =>
  useMemo(() => {
    const { id, agent, session, origin, time, cwd } = entry
    return (
      <li class="row">
        <time dateTime={time} title={timeText(time)}>
          {dateText(time) === dateText(Date.now()) ? clock(time) : dayText(time)}
        </time>
        <a class="clip" href={sessionHref({ agent, session, machine: origin?.machine }, id)} title="Open the session">
          <Agent id={agent} /> <span class="muted">{origin?.machine ?? baseName(cwd ?? "")}</span>
        </a>
        <EntryView entry={entry} terse />
      </li>
    )
  }, [entry])

export const Live = ({ params }: Route): VNode => {
  const filter = { ...filtersOf(params), since: undefined, until: undefined }
  const [feed, setFeed] = useState<ReadonlyArray<FeedEntry>>([])
  const [frozen, setFrozen] = useState<ReadonlyArray<FeedEntry>>()
  const [agents, setAgents] = useState<Feed["agents"]>([])
  const [connection, setConnection] = useState<Connection>("connecting")
  useEffect(() => {
    setFeed([])
    setFrozen(undefined)
    const onNews = (news: ReadonlyArray<Feed>) => {
      setFeed((before) => news.reduce(extendFeed, before))
      setAgents((before) => news.at(-1)?.agents ?? before)
    }
    return follow("/v1/feed", filter, onNews, setConnection)
  }, [JSON.stringify(filter), revision.value])
  const shown = frozen ?? feed
  const known = new Set(shown.map(rowId))
  const waiting = feed.filter((row) => !known.has(rowId(row))).length
  return (
    <Page
      title="Live"
      about={
        <>
          <span role="status">
            {connection instanceof Break && <Badge tone="warn">Reconnecting</Badge>}
            {connection === "open" && (
              <Badge tone={frozen ? "neutral" : "good"}>{frozen ? "Paused" : "Connected"}</Badge>
            )}
          </span>
          <span>Newest first. The latest {feedSize} are kept.</span>
        </>
      }
      tools={
        <>
          <Filters params={params} live agents={agents} />
          <Button icon={frozen ? "play" : "pause"} onClick={() => setFrozen(frozen ? undefined : feed)}>
            {frozen ? `Resume${waiting > 0 ? ` (${count(waiting)} new)` : ""}` : "Pause"}
          </Button>
        </>
      }
    >
      <Chips params={filter} />
      {connection instanceof Error && <Problem error={connection} retry={refresh} />}
      {shown.length > 0 ? (
        <Card>
          <ol class="feed" aria-label="Feed">
            {shown.toReversed().map((row) => (
              <Row key={rowId(row)} entry={row.entry} />
            ))}
          </ol>
        </Card>
      ) : connection === "connecting" ? (
        <Loading />
      ) : (
        connection === "open" && (
          <Card>
            <Empty icon="live" title="Waiting for an agent">
              <p>
                Prompts and calls {isFiltered(filter) && "that match the filters "}appear here as they happen. If none
                do, <a href="#/health">check the hooks</a>.
              </p>
            </Empty>
          </Card>
        )
      )}
    </Page>
  )
}
