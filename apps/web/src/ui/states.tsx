// What stands in for content that is loading, absent or refused.
import type { ComponentChildren, VNode } from "preact"
import { type List, type Query, refresh } from "../api/hooks.ts"
import { href, isFiltered, route } from "../route.ts"
import { Icon, type IconName } from "./icon.tsx"
import { Prose } from "./labels.tsx"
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
      {retry && (
        <button type="button" class="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  ) : null

export const Loading = (): VNode => (
  <div class="skeleton" role="status" aria-busy="true" aria-label="Loading">
    <span />
    <span />
    <span />
  </div>
)

/** Draws an answer once it is there. The last one stays, dimmed, while the next is on its way. */
export const Loaded = <A,>({
  query,
  children
}: {
  query: Query<A>
  children: (data: A) => ComponentChildren
}): VNode =>
  query.error ? (
    <Problem error={query.error} retry={refresh} />
  ) : query.data === undefined ? (
    <Loading />
  ) : (
    <div class="loaded" aria-busy={query.loading}>
      {children(query.data)}
    </div>
  )

/** Says that the filters match nothing or, without any, how to begin recording. */
export const NothingRecorded = (): VNode => {
  const { page, params } = route.get()
  return isFiltered(params) ? (
    <Empty icon="filter" title="Nothing matches these filters">
      <a class="button" href={href(page)}>
        Clear the filters
      </a>
    </Empty>
  ) : (
    <Empty icon="logo" title="Nothing is recorded yet">
      <p>Install the hooks, and what your agents do appears here.</p>
      <Command text="hookline init" />
      <p>Or import the history that they have already kept.</p>
      <Command text="hookline backfill" />
    </Empty>
  )
}

export const More = ({ list: { more, paging } }: { list: List<unknown> }): VNode | null =>
  more ? (
    <div class="more">
      <Problem error={paging.error} />
      <button type="button" class="button" onClick={() => paging.busy || more()}>
        {paging.busy ? "Loading…" : "Show more"}
      </button>
    </div>
  ) : null
