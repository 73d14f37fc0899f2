// What stands in for content that is loading, absent or refused.
import type { ComponentChildren, VNode } from "preact"
import { type List, type Query, refresh } from "../api/hooks.ts"
import { href, isFiltered, route } from "../route.ts"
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

export const Problem = ({ error, retry }: { error: Error | undefined; retry?: () => void }): VNode | null =>
  error ? (
    <div class="notice bad" role="alert">
      <Icon name="alert" />
      <p>
        <Prose text={error.message} />
      </p>
      {retry && <Button onClick={retry}>Try again</Button>}
    </div>
  ) : null

export const Loading = (): VNode => (
  <div class="skeleton" role="status" aria-busy="true" aria-label="Loading">
    <span />
    <span />
    <span />
  </div>
)

type LoadedProps<A> = { readonly query: Query<A>; readonly children: (data: A) => ComponentChildren }

/** Draws an answer once it is there. The last one stays, dimmed, while the next is on its way. */
export const Loaded = <A,>({ query, children }: LoadedProps<A>): VNode =>
  query.error ? (
    <Problem error={query.error} retry={refresh} />
  ) : query.data === undefined ? (
    <Loading />
  ) : (
    <div class="loaded" aria-busy={query.loading}>
      {children(query.data)}
    </div>
  )

/** Says how to begin recording. */
export const GettingStarted = (): VNode => (
  <Empty icon="logo" title="Nothing is recorded yet">
    <p>Install the hooks, and what your agents do appears here.</p>
    <Command text="hookline init" />
    <p>Or import the history that they have already kept.</p>
    <Command text="hookline backfill" />
  </Empty>
)

/** Says that the filters match nothing or, without any, how to begin recording. */
export const NothingRecorded = (): VNode => {
  const { page, params } = route.value
  return isFiltered(params) ? (
    <Empty icon="filter" title="Nothing matches these filters">
      <a class="button" href={href(page)}>
        Clear the filters
      </a>
    </Empty>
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
        <Problem error={list.paging.error} />
        <Button onClick={() => list.paging.busy || list.more?.()}>{list.paging.busy ? "Loading…" : "Show more"}</Button>
      </div>
    )}
  </>
)
