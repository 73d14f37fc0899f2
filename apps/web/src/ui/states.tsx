// What stands in for content that is loading, absent or refused.
import type { ComponentChildren, VNode } from "preact"
import { ApiError, isFinal } from "../api/client.ts"
import { type List, type Query, refresh, useQuery } from "../api/hooks.ts"
import { type FilterName, filterLabels, href, isFiltered, route } from "../route.ts"
import { Button } from "./controls.tsx"
import { Icon, type IconName } from "./icon.tsx"
import { Prose } from "./labels.tsx"
import { Card } from "./layout.tsx"
import { Command } from "./text.tsx"

export const Empty = (props: { icon?: IconName; title: string; children?: ComponentChildren }): VNode => (
  <div class="empty">
    {props.icon && (
      <span class="emblem">
        <Icon name={props.icon} />
      </span>
    )}
    <p class="empty-title">{props.title}</p>
    {props.children}
  </div>
)

/** The relay speaks of a parameter where the reader saw a filter. */
const inPageWords = (message: string): string =>
  message.replace(/^The parameter (\w+)/, (whole, name: FilterName) =>
    Object.hasOwn(filterLabels, name) ? `The filter “${filterLabels[name]}”` : whole
  )

interface ProblemProps {
  readonly error: Error | undefined
  /** What is missing, where the place does not show that. */
  readonly about?: string
  readonly retry?: () => void
}

export const Problem = ({ error, about = "", retry }: ProblemProps): VNode | null =>
  error ? (
    <div class="notice bad" role="alert">
      <Icon name="alert" />
      <p>
        <Prose text={`${about} ${inPageWords(error.message)}`.trim()} />
      </p>
      {retry && !isFinal(error) && <Button onClick={retry}>Try again</Button>}
    </div>
  ) : null

export const Loading = (): VNode => (
  <div class="skeleton" role="status" aria-busy="true" aria-label="Loading">
    <span />
    <span />
    <span />
  </div>
)

interface LoadedProps<A> {
  readonly query: Query<A>
  /** What to show if the thing that was asked for does not exist. */
  readonly missing?: VNode
  readonly children: (data: A) => ComponentChildren
}

/** Draws an answer once it is there. The last one stays, dimmed, while the next is on its way. */
export const Loaded = <A,>({ query, missing, children }: LoadedProps<A>): VNode =>
  missing && query.error instanceof ApiError && query.error.status === 404 ? (
    <Card>{missing}</Card>
  ) : query.error ? (
    <Problem error={query.error} retry={refresh} />
  ) : query.data === undefined ? (
    <Loading />
  ) : (
    <div class="loaded" aria-busy={query.loading}>
      {children(query.data)}
    </div>
  )

/** Says how to begin recording. */
const GettingStarted = () => (
  <Empty icon="logo" title="Nothing is recorded yet">
    <p>Install the hooks, and what your agents do appears here.</p>
    <Command text="hookline init" />
    <p>Or import the history that they have already kept.</p>
    <Command text="hookline backfill" />
  </Empty>
)

/** Says how to begin recording while the record is empty, and otherwise shows its children. */
export const UnlessUnused = ({ children }: { children: ComponentChildren }): VNode => (
  <Loaded query={useQuery("/v1/sessions", { limit: "1" })}>
    {(sessions) => (sessions.length > 0 ? children : <GettingStarted />)}
  </Loaded>
)

/** Says that the filters match nothing or, without any, how to begin recording. */
export const NothingRecorded = (): VNode => {
  const { page, params } = route.value
  return isFiltered(params) ? (
    <UnlessUnused>
      <Empty icon="filter" title="Nothing matches these filters">
        <a class="button" href={href(page)}>
          Clear the filters
        </a>
      </Empty>
    </UnlessUnused>
  ) : (
    <GettingStarted />
  )
}

interface ListingProps<A> {
  readonly list: List<A>
  readonly empty?: ComponentChildren
  readonly children: (rows: ReadonlyArray<A>) => ComponentChildren
}

/** A card with a list that comes in pages, and the button for the next. */
export const Listing = <A,>({ list, empty = <NothingRecorded />, children }: ListingProps<A>): VNode => (
  <>
    <Card>
      <Loaded query={list}>{(rows) => (rows.length > 0 ? children(rows) : empty)}</Loaded>
    </Card>
    {list.more && (
      <div class="more">
        <Problem error={list.paging.error} retry={list.more} />
        <Button onClick={() => list.paging.busy || list.more?.()}>{list.paging.busy ? "Loading…" : "Show more"}</Button>
      </div>
    )}
  </>
)
