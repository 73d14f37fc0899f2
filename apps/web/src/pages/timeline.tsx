import type { Entry } from "@hookline/core"
import type { ComponentChildren, VNode } from "preact"
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks"
import { refresh, useQuery } from "../api/hooks.ts"
import { clock, count, dateText, dayOf, oneLine, timeText } from "../format.ts"
import { holds, searchPattern, textsOf } from "../record/find.ts"
import { useKept } from "../route.ts"
import { MoreButton } from "../ui/controls.tsx"
import { EntryView } from "../ui/entry.tsx"
import { Marked, Sought } from "../ui/marks.tsx"
import { Problem } from "../ui/states.tsx"

/** How many rows are drawn at a time. */
const batch = 50

interface RowProps {
  readonly entry: Entry
  readonly isTarget: boolean
  readonly isOpen: boolean
  readonly sought: RegExp | undefined
  readonly day: string | false
  readonly children?: ComponentChildren
}

const Row = ({ entry, isTarget, isOpen, sought, day, children }: RowProps) => {
  const { id, time, subagent } = entry
  return useMemo(
    () => (
      <li
        class={`row ${subagent ? "nested" : ""}`}
        data-id={id}
        aria-current={isTarget}
        tabIndex={isTarget ? -1 : undefined}
      >
        {day && <p class="day">{day}</p>}
        <time dateTime={time} title={timeText(time)}>
          {clock(time)}
        </time>
        <Sought value={sought}>
          {children}
          <EntryView entry={entry} startsOpen={isOpen} />
        </Sought>
      </li>
    ),
    [entry, isTarget, isOpen, sought, day]
  )
}

/** A row shows the best of a thing's reports, and a search may have found its words in another. */
const OtherAccount = ({ entry: { id, agent, session, origin }, query }: { entry: Entry; query: string }) => {
  const filter = { source: agent, session, machine: origin?.machine ?? "." }
  const hits = useQuery("/v1/search", { ...filter, q: query, limit: "1000" })
  const snippet = hits.data?.find((hit) => hit.id === id)?.snippet
  return (
    <div class="other-account" aria-busy={hits.loading}>
      {snippet && <Marked text={`Also recorded: ${oneLine(snippet)}`} />}
      <Problem error={hits.error} retry={refresh} />
    </div>
  )
}

/** Brings the linked row into view, or else the first match, and in either the match itself. */
const reveal = (list: Element): void => {
  const target = list.querySelector<HTMLElement>("[aria-current=true]")
  const row = target ?? list.firstElementChild
  const mark = row?.querySelector(".call-body mark") ?? row?.querySelector("mark")
  const isTyping = document.activeElement instanceof HTMLInputElement
  if (!isTyping) target?.focus({ preventScroll: true })
  // The start of a row that is taller than the window says what it is.
  const isTall = (target?.offsetHeight ?? 0) > innerHeight / 2
  if (mark)
    mark.scrollIntoView({ block: target || mark.getBoundingClientRect().bottom > innerHeight ? "center" : "nearest" })
  else target?.scrollIntoView({ block: isTall ? "start" : "center" })
}

interface TimelineProps {
  readonly entries: ReadonlyArray<Entry>
  /** The row to begin at, if not the first. */
  readonly target: Entry | undefined
  readonly startedAt: string
  readonly opensRows: boolean
  /** What to mark in every row. */
  readonly found: RegExp | undefined
  /** The search that led to the target, whose words are marked there. */
  readonly query: string
}

/** A session's rows. More are drawn as the reader nears the end, so its length does not matter. */
export const Timeline = ({ entries, target, startedAt, opensRows, found, query }: TimelineProps): VNode => {
  const marked = useMemo(() => target && searchPattern(query, textsOf(target)), [target, query])
  const [start] = useState(() => Math.max(0, (target ? entries.indexOf(target) : 0) - batch / 2))
  const [from, setFrom] = useKept("from", start)
  const [to, setTo] = useKept("to", start + batch)
  const list = useRef<HTMLOListElement>(null)
  const end = useRef<HTMLButtonElement>(null)
  useLayoutEffect(() => void (list.current && reveal(list.current)), [])
  useEffect(() => {
    const observer = new IntersectionObserver(([seen]) => seen?.isIntersecting && setTo(to + batch), {
      rootMargin: "600px"
    })
    if (end.current) observer.observe(end.current)
    return () => observer.disconnect()
  }, [to, entries])
  const shown = entries.slice(from, to)
  const days = useMemo(() => shown.map(({ time }) => dayOf(time)), [entries, from, to])
  // The page's head gives the day on which the session began, so the first row names only another.
  const dayBefore = (index: number) => (index > 0 ? days[index - 1] : dayOf(startedAt))
  return (
    <>
      {from > 0 && (
        <MoreButton onClick={() => setFrom(Math.max(0, from - batch))}>Show earlier ({count(from)} more)</MoreButton>
      )}
      <ol ref={list} class="timeline" aria-label="Timeline">
        {shown.map((entry, index) => (
          <Row
            key={entry.id}
            entry={entry}
            isTarget={entry === target}
            isOpen={opensRows || entry === target}
            sought={found ?? (entry === target ? marked : undefined)}
            day={days[index] !== dayBefore(index) && dateText(entry.time)}
          >
            {entry === target && marked && !textsOf(entry).some((text) => holds(text, marked)) && (
              <OtherAccount entry={entry} query={query} />
            )}
          </Row>
        ))}
      </ol>
      {to < entries.length && (
        <MoreButton ref={end} onClick={() => setTo(to + batch)}>
          Show later ({count(entries.length - to)} more)
        </MoreButton>
      )}
    </>
  )
}
