import type { SearchHit } from "@hookline/store"
import type { VNode } from "preact"
import { useList } from "../api/hooks.ts"
import { baseName, oneLine } from "../format.ts"
import { searchPattern } from "../record/find.ts"
import { filtersOf, hrefWith, isFiltered, type Route, sessionHref } from "../route.ts"
import { Chips, Filters, SearchField } from "../ui/filters.tsx"
import { Agent, Ago } from "../ui/labels.tsx"
import { Card, Page, Tabs } from "../ui/layout.tsx"
import { Marked, Sought } from "../ui/marks.tsx"
import { Empty, Listing, UnlessUnused } from "../ui/states.tsx"
import { titleOf } from "./sessions.tsx"

const types = { "": "All", prompt: "Prompts", message: "Replies", call: "Calls", decision: "Decisions" }
const groupings = { session: "By session", hit: "Every hit" }
const sessionsPerPage = "20"

interface Props {
  readonly hit: SearchHit
  readonly query: string
}

const WithMarks = ({ text, query }: { text: string; query: string }) => (
  <Sought value={searchPattern(query, [text])}>
    <Marked text={oneLine(text)} />
  </Sought>
)

const Snippet = ({ hit, query }: Props) => (
  <a class={hit.type === "call" ? "mono" : ""} href={sessionHref(hit, hit.id, query)}>
    <WithMarks text={hit.snippet} query={query} />
  </a>
)

const Origin = ({ hit }: Pick<Props, "hit">) => (
  <>
    <Agent id={hit.agent} />
    {hit.project && <span>{baseName(hit.project)}</span>}
    {hit.machine && <span>{oneLine(hit.machine)}</span>}
    <Ago time={hit.time} />
  </>
)

const placeOf = ({ tool, type }: SearchHit): string => oneLine(tool ?? (type === "message" ? "reply" : type))

const Hit = ({ hit, query }: Props) => (
  <li class="hit">
    <Snippet hit={hit} query={query} />
    <div class="facts small">
      <span>{placeOf(hit)}</span>
      <Origin hit={hit} />
      {hit.session && <span class="clip hit-session">in “{titleOf({ ...hit, session: hit.session })}”</span>}
    </div>
  </li>
)

/** A session, with its best hits. */
const Group = ({ hit: best, query }: Props) => {
  const { agent, session, machine, others = [], more = 0 } = best
  return (
    <li class="found">
      <h2>
        <a href={sessionHref(best, best.id, query)}>
          <WithMarks text={session ? titleOf({ ...best, session }) : "Outside any session"} query={query} />
        </a>
      </h2>
      <div class="facts small">
        <Origin hit={best} />
      </div>
      <ul>
        {[best, ...others.map((other) => ({ agent, session, machine, ...other }))].map((hit) => (
          <li class="hit" key={hit.id}>
            <span class="clip small muted">{placeOf(hit)}</span>
            <Snippet hit={hit} query={query} />
          </li>
        ))}
      </ul>
      {more > 0 && (
        <a class="small" href={hrefWith({ source: agent, session, machine: machine ?? ".", by: undefined })}>
          {more.toLocaleString("en")} more in this session
        </a>
      )}
    </li>
  )
}

export const Search = ({ params }: Route): VNode => {
  const { type, by = params.session ? "hit" : "session" } = params
  const q = params.q?.trim() ?? ""
  const limit = by === "session" ? sessionsPerPage : undefined
  const list = useList(q ? "/v1/search" : undefined, { ...filtersOf(params), q, type, by, limit })
  const empty = (
    <UnlessUnused>
      <Empty icon="search" title="Nothing holds all of these words">
        <p>Try fewer words{(type || isFiltered(params)) && ", or wider filters"}.</p>
      </Empty>
    </UnlessUnused>
  )
  return (
    <Page title="Search" tools={<Filters params={params} />}>
      <SearchField label="Search titles, prompts, replies, calls and output" name="q" value={params.q} focus />
      <div class="search-choices">
        <Tabs label="Type of hit" name="type" value={type} options={types} />
        <Tabs label="Grouping" name="by" value={by} options={groupings} />
      </div>
      <Chips params={params} />
      {q ? (
        <Listing list={list} empty={empty}>
          {(hits) => (
            <ul class="items" aria-label="Results">
              {hits.map((hit, index) =>
                hit.others ? <Group key={index} hit={hit} query={q} /> : <Hit key={index} hit={hit} query={q} />
              )}
            </ul>
          )}
        </Listing>
      ) : (
        <Card>
          <UnlessUnused>
            <Empty icon="search" title="Search everything that your agents said and did">
              <p>
                Every word must occur, or start a word that does. Put a phrase in “quotes”. Press <kbd>/</kbd> on any
                page to get here.
              </p>
            </Empty>
          </UnlessUnused>
        </Card>
      )}
    </Page>
  )
}
