import type { Entry } from "@hookline/core"
import type { VNode } from "preact"
import { useMemo } from "preact/hooks"
import type { Params } from "../api/client.ts"
import { useQuery } from "../api/hooks.ts"
import type { Conversation, Me } from "../api/types.ts"
import { ContinueInChat } from "../chat/continue.tsx"
import { amountText, count, duration, gapsText, oneLine, percent, plural, timeText, tokens } from "../format.ts"
import { holds, textPattern, textsOf } from "../record/find.ts"
import { isCall, isShown } from "../record/timeline.ts"
import { href, hrefWith, listHref, type Route, sessionHref } from "../route.ts"
import { RefreshButton, SearchField } from "../ui/filters.tsx"
import { Agent } from "../ui/labels.tsx"
import { Figure, Page, Tabs } from "../ui/layout.tsx"
import { Empty, Loaded, Problem } from "../ui/states.tsx"
import { CopyButton } from "../ui/text.tsx"
import { SessionChangesView } from "./session-changes.tsx"
import { SessionCostView } from "./session-cost.tsx"
import { senderOf, titleOf } from "./sessions.tsx"
import { Timeline } from "./timeline.tsx"

const views = {
  "": "Everything",
  talk: "Messages",
  edits: "Edits",
  changes: "Changes",
  trouble: "Problems",
  cost: "Cost"
}

const isIn = (view: string | undefined, entry: Entry): boolean => {
  const { type, tool, status, decision } = entry
  if (view === "talk") return type === "prompt.submitted" || type === "message"
  if (view === "edits") return isCall(entry) && (tool?.kind === "edit" || tool?.kind === "delete")
  if (view === "trouble")
    return ["failed", "denied"].includes(tool?.outcome ?? status ?? "") || decision?.action === "deny"
  return true
}

const Figures = ({ prompts, calls, failed, denied, usage, startedAt, endedAt }: Conversation) => {
  return (
    <dl class="figures compact">
      <Figure label="Prompts" value={count(prompts)} />
      <Figure label="Calls" value={count(calls)} note={denied > 0 && `${count(denied)} denied`} />
      <Figure label="Failed" value={count(failed)} note={failed > 0 && percent(failed, calls)} />
      <Figure label="Lasted" value={duration(Date.parse(endedAt) - Date.parse(startedAt))} />
      <Figure label="Tokens" value={tokens(usage)} />
      <Figure label="Cost" value={amountText(usage) ?? "–"} note={oneLine(gapsText(usage))} />
    </dl>
  )
}

const Facts = ({ session }: { session: Conversation }) => (
  <>
    <Agent id={session.agent} />
    <span>{timeText(session.startedAt)}</span>
    {session.cwd && <a href={href("sessions", { project: session.cwd })}>{oneLine(session.cwd)}</a>}
    {session.machine && <span>{senderOf(session)}</span>}
    {session.parentSession && <a href={sessionHref({ ...session, session: session.parentSession })}>Parent session</a>}
    <span class="agent">
      <span class="mono">{session.session.slice(0, 8)}</span>
      <CopyButton text={session.session} label="Copy the session's id" />
    </span>
  </>
)

const lostLink = new Error("This session no longer has the row that the link names. It may have been pruned.")

const Rows = ({ session: { events, startedAt }, params }: { session: Conversation; params: Params }) => {
  const { view, find = "", at, mark = "", copies } = params
  const all = useMemo(() => (events as ReadonlyArray<Entry>).filter(isShown), [events])
  const linked = useMemo(() => all.find(({ eventIds }) => at && eventIds.includes(at)), [all, at])
  const found = useMemo(() => textPattern(find), [find])
  const inherited = copies || linked?.inherited ? 0 : all.filter((entry) => entry.inherited).length
  const entries = useMemo(
    () =>
      all
        .filter((entry) => isIn(view, entry) && !(inherited > 0 && entry.inherited))
        .filter((entry) => !found || textsOf(entry).some((text) => holds(text, found))),
    [all, view, found, inherited]
  )
  return (
    <>
      <div class="tools session-tools">
        <Tabs label="Show" name="view" value={view} options={views} />
        <SearchField label="Find in this session" name="find" value={find} />
        {found && (
          <span class="muted" role="status">
            {plural(entries.length, "row")}
          </span>
        )}
        {entries.length > 20 && (
          <a class="button" href={hrefWith({ at: at === "end" ? undefined : "end", mark: undefined })}>
            {at === "end" ? "Go to the start" : "Go to the end"}
          </a>
        )}
      </div>
      {at && at !== "end" && !linked && <Problem error={lostLink} />}
      {inherited > 0 && (
        <p class="note">
          This fork began with a copy of another session, which counts there.{" "}
          <a href={hrefWith({ copies: "shown" })}>Show its {plural(inherited, "row")}</a>
        </p>
      )}
      {entries.length > 0 ? (
        <Timeline
          key={`${view} ${find} ${at} ${mark} ${copies}`}
          entries={entries}
          target={at === "end" ? entries.at(-1) : linked}
          startedAt={startedAt}
          opensRows={view === "edits" || view === "trouble" || found !== undefined}
          found={found}
          query={mark}
        />
      ) : (
        <Empty icon="search" title="Nothing in this session matches" />
      )}
    </>
  )
}

const Summary = ({ session, view }: { session: Conversation; view: "cost" | "changes" }) => (
  <>
    <div class="tools session-tools">
      <Tabs label="Show" name="view" value={view} options={views} />
    </div>
    {view === "cost" ? <SessionCostView session={session} /> : <SessionChangesView session={session} />}
  </>
)

const Missing = () => (
  <Empty icon="sessions" title="There is no such session">
    <p>The link may be cut short, or the session may have been pruned.</p>
    <a class="button" href={href("sessions")}>
      Go to Sessions
    </a>
  </Empty>
)

export const SessionPage = ({ id = "", params, me }: Route & { me: Me }): VNode => {
  const { source, machine } = params
  const query = useQuery(`/v1/sessions/${encodeURIComponent(id)}`, { source, machine, raw: "false", entries: "true" })
  const session = query.data
  return (
    <Page
      title={session ? titleOf(session) : "Session"}
      parent={{ label: "Sessions", href: listHref("sessions") }}
      about={session && <Facts session={session} />}
      tools={
        <>
          <RefreshButton />
          {session && me.chat && <ContinueInChat session={session} />}
        </>
      }
    >
      <Loaded query={query} missing={<Missing />}>
        {(loaded) => (
          <div class="stack">
            <Figures {...loaded} />
            {params.view === "cost" || params.view === "changes" ? (
              <Summary session={loaded} view={params.view} />
            ) : (
              <Rows session={loaded} params={params} />
            )}
          </div>
        )}
      </Loaded>
    </Page>
  )
}
