import type { Event } from "@hookline/core"
import type { VNode } from "preact"
import { useEffect, useMemo, useState } from "preact/hooks"
import { type Connection, follow } from "../api/follow.ts"
import { baseName, clock, count, timeText } from "../format.ts"
import { extendFeed, type FeedEntry, feedSize } from "../record/feed.ts"
import { filtersOf, isFiltered, type Route, sessionHref } from "../route.ts"
import { Button } from "../ui/controls.tsx"
import { EntryView } from "../ui/entry.tsx"
import { Chips, Filters } from "../ui/filters.tsx"
import { Agent, Badge } from "../ui/labels.tsx"
import { Card, Page } from "../ui/layout.tsx"
import { Empty, Loading, Problem } from "../ui/states.tsx"

/** The feed begins this many events back: further with a filter, which few of them may pass. */
const lookBack = { all: "-200", filtered: "-2000" }

const Row = ({ entry }: { entry: FeedEntry }) =>
  useMemo(() => {
    const { id, agent, session, origin, time, cwd } = entry.event
    return (
      <li class="row">
        <time dateTime={time} title={timeText(time)}>
          {clock(time)}
        </time>
        <a class="clip" href={sessionHref({ agent, session, machine: origin?.machine }, id)} title="Open the session">
          <Agent id={agent} /> <span class="muted">{origin?.machine ?? baseName(cwd ?? "")}</span>
        </a>
        <EntryView entry={{ ...entry.event, tool: entry.tool, decision: entry.decision }} terse />
      </li>
    )
  }, [entry])

export const Live = ({ params }: Route): VNode => {
  const filter = { ...filtersOf(params), since: undefined, until: undefined }
  const [feed, setFeed] = useState<ReadonlyArray<FeedEntry>>([])
  const [frozen, setFrozen] = useState<ReadonlyArray<FeedEntry>>()
  const [connection, setConnection] = useState<Connection>("connecting")
  useEffect(() => {
    setFeed([])
    setFrozen(undefined)
    const onEvents = (events: ReadonlyArray<Event>) => setFeed((before) => extendFeed(before, events))
    const after = isFiltered(filter) ? lookBack.filtered : lookBack.all
    return follow("/v1/events", { ...filter, after }, onEvents, setConnection)
  }, [JSON.stringify(filter)])
  const shown = frozen ?? feed
  const waiting = (feed.at(-1)?.serial ?? 0) - (shown.at(-1)?.serial ?? 0)
  return (
    <Page
      title="Live"
      about={
        <>
          <span role="status">
            {connection === "broken" && <Badge tone="warn">Reconnecting</Badge>}
            {connection === "open" && (
              <Badge tone={frozen ? "neutral" : "good"}>{frozen ? "Paused" : "Connected"}</Badge>
            )}
          </span>
          <span>Newest first. The latest {feedSize} are kept.</span>
        </>
      }
      tools={
        <>
          <Filters params={params} live />
          <Button icon={frozen ? "play" : "pause"} onClick={() => setFrozen(frozen ? undefined : feed)}>
            {frozen ? `Resume${waiting > 0 ? ` (${count(waiting)} new)` : ""}` : "Pause"}
          </Button>
        </>
      }
    >
      <Chips params={filter} />
      {connection instanceof Error && <Problem error={connection} />}
      <Card>
        {shown.length > 0 ? (
          <ol class="feed" aria-label="Feed">
            {shown.toReversed().map((entry) => (
              <Row key={entry.serial} entry={entry} />
            ))}
          </ol>
        ) : connection === "connecting" ? (
          <Loading />
        ) : (
          <Empty icon="live" title="Waiting for an agent">
            <p>
              Prompts and calls {isFiltered(filter) && "that match the filters "}appear here as they happen. If none do,{" "}
              <a href="#/health">check the hooks</a>.
            </p>
          </Empty>
        )}
      </Card>
    </Page>
  )
}
