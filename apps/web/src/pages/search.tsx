import type { SearchHit } from "@hookline/store"
import type { VNode } from "preact"
import { useList } from "../api/hooks.ts"
import { baseName, oneLine } from "../format.ts"
import { searchPattern } from "../record/find.ts"
import { filtersOf, isFiltered, type Route, sessionHref } from "../route.ts"
import { Chips, Filters, SearchField } from "../ui/filters.tsx"
import { Agent, Ago } from "../ui/labels.tsx"
import { Card, Page } from "../ui/layout.tsx"
import { Marked, Sought } from "../ui/marks.tsx"
import { Empty, Listing, UnlessUnused } from "../ui/states.tsx"
import { titleOf } from "./sessions.tsx"

const Hit = ({ hit, query }: { hit: SearchHit; query: string }) => (
  <li class="hit">
    <a class={hit.type === "call" ? "mono" : ""} href={sessionHref(hit, hit.id, query)}>
      <Sought value={searchPattern(query, [hit.snippet])}>
        <Marked text={oneLine(hit.snippet)} />
      </Sought>
    </a>
    <div class="facts small">
      <Agent id={hit.agent} />
      <span>{oneLine(hit.tool ?? hit.type)}</span>
      {hit.project && <span>{baseName(hit.project)}</span>}
      {hit.machine && <span>{oneLine(hit.machine)}</span>}
      <Ago time={hit.time} />
      {hit.session && <span class="clip hit-session">in “{titleOf({ ...hit, session: hit.session })}”</span>}
    </div>
  </li>
)

export const Search = ({ params }: Route): VNode => {
  const q = params.q?.trim() ?? ""
  const list = useList(q ? "/v1/search" : undefined, { ...filtersOf(params), q })
  const empty = (
    <UnlessUnused>
      <Empty icon="search" title="Nothing holds all of these words">
        <p>Try fewer words{isFiltered(params) && ", or wider filters"}.</p>
      </Empty>
    </UnlessUnused>
  )
  return (
    <Page title="Search" tools={<Filters params={params} />}>
      <SearchField label="Search prompts, messages, calls, diffs and output" name="q" value={params.q} focus />
      <Chips params={params} />
      {q ? (
        <Listing list={list} empty={empty}>
          {(hits) => (
            <ul class="items" aria-label="Results">
              {hits.map((hit, index) => (
                <Hit key={index} hit={hit} query={q} />
              ))}
            </ul>
          )}
        </Listing>
      ) : (
        <Card>
          <UnlessUnused>
            <Empty icon="search" title="Search everything that your agents said and did">
              <p>
                Every word must occur, or start a word that does. Press <kbd>/</kbd> on any page to get here.
              </p>
            </Empty>
          </UnlessUnused>
        </Card>
      )}
    </Page>
  )
}
