// The rows that follow from some of a session's events. Nothing here reads the database.
import { type DerivedSession, deriveSession, type Event } from "@hookline/core"
import { type CallGroup, durationOf, outlineOf } from "@hookline/core/derive"
import { failureRows } from "../failures.ts"
import { type OpenRun, type Run, runsOf, turnsOf } from "../patterns.ts"
import { bounded, column, key, millisOf, type SeqOf } from "../rows.ts"
import { usageRows } from "../usage-rows.ts"
import { decisionRows } from "./decisions.ts"

export type Row = Readonly<Record<string, unknown>>

/** The tables in which each row belongs to the event at its `seq`. */
export const tablesBySeq = [
  "calls",
  "failures",
  "sequels",
  "rulings",
  "decisions",
  "texts",
  "parts",
  "turns",
  "loops",
  "compactions",
  "quotas",
  "set_aside"
] as const
export const tables = [...tablesBySeq, "usage"] as const
export type Table = (typeof tables)[number]

/** `loops` has every run, also those that turn out to be polling. */
export type Rows = Readonly<Record<Table, ReadonlyArray<Row>>>

/** Some events, and what follows from them. */
export interface Derived {
  readonly ref: number
  /** In their order of arrival. */
  readonly events: ReadonlyArray<Event>
  readonly seqOf: SeqOf
  readonly session: DerivedSession
  readonly runs: ReadonlyArray<Run>
  readonly rows: Rows
}

const firstOfText = (events: ReadonlyArray<Event>): Event =>
  events.find(({ timeInferred }) => !timeInferred) ?? (events[0] as Event)

const partRows = (ref: number, { calls, prompts, messages }: DerivedSession, seqOf: SeqOf): ReadonlyArray<Row> => {
  const rows: Array<Row> = []
  const add = (first: Event, events: ReadonlyArray<Event>) => {
    for (const event of events) if (event !== first) rows.push({ ref, seq: seqOf(event), thing: seqOf(first) })
  }
  for (const { events } of calls) add(events[0] as Event, events)
  for (const events of [...prompts, ...messages]) add(firstOfText(events), events)
  return rows
}

const measure = (value: number | undefined): number | null => (value === undefined ? null : bounded(value))

const callRow = (ref: number, session: DerivedSession, group: CallGroup, seqOf: SeqOf): Row => {
  const [{ time, cwd = session.cwd, name, kind }, durationMs] = [outlineOf(group), durationOf(group)]
  const seqs = group.events.map(seqOf)
  return {
    ref,
    seq: seqs[0],
    time: millisOf(time),
    cwd: column(cwd),
    tool: column(name),
    kind: column(kind),
    outcome: group.outcome,
    open: Number(group.open),
    duration_ms: measure(durationMs),
    events: seqs.join()
  }
}

/** One for each report, since only their times are asked for. */
const compactionRows = (ref: number, { timeline }: DerivedSession, seqOf: SeqOf): ReadonlyArray<Row> =>
  timeline.events
    .filter(({ type }) => type === "compaction.started")
    .map((event) => ({ ref, seq: seqOf(event), time: millisOf(event.time), subagent: key(event.subagent ?? "") }))

const quotaRows = (ref: number, { timeline }: DerivedSession, seqOf: SeqOf): ReadonlyArray<Row> =>
  timeline.events
    .filter(({ quota }) => quota)
    .map((event) => ({
      ...{ ref, seq: seqOf(event), time: millisOf(event.time) },
      ...{ name: key(event.quota?.name ?? ""), plan: column(event.quota?.plan) },
      ...{ used: measure(event.quota?.used), used_percent: measure(event.quota?.usedPercent) },
      ...{ window_minutes: measure(event.quota?.windowMinutes), resets_at: millisOf(event.quota?.resetsAt) }
    }))

const setAsideRows = (ref: number, { timeline }: DerivedSession, seqOf: SeqOf): ReadonlyArray<Row> =>
  timeline.events
    .filter(({ setAside }) => setAside)
    .map((event) => ({ ref, seq: seqOf(event), time: millisOf(event.time), model: column(event.model) }))

export const deriveRows = (
  ref: number,
  events: ReadonlyArray<Event>,
  seqOf: SeqOf,
  openRuns: ReadonlyArray<OpenRun> = []
): Derived => {
  const session = deriveSession(events)
  const runs = runsOf(session, seqOf, openRuns)
  const rows: Rows = {
    calls: session.calls.map((group) => callRow(ref, session, group, seqOf)),
    ...failureRows(ref, session, seqOf),
    decisions: decisionRows(ref, session, seqOf),
    texts: [...session.prompts, ...session.messages].map((events) => {
      const first = firstOfText(events)
      return { ref, seq: seqOf(first), time: millisOf(first.time), type: first.type, events: events.map(seqOf).join() }
    }),
    parts: partRows(ref, session, seqOf),
    usage: usageRows(ref, session, seqOf),
    turns: turnsOf(session).map(({ event, durationMs }) => ({
      ref,
      seq: seqOf(event),
      time: millisOf(event.time),
      duration_ms: durationMs
    })),
    loops: runs.map(({ seq, count, failed }) => ({ ref, seq, count, failed })),
    compactions: compactionRows(ref, session, seqOf),
    quotas: quotaRows(ref, session, seqOf),
    set_aside: setAsideRows(ref, session, seqOf)
  }
  return { ref, events, seqOf, session, runs, rows }
}

export type Counts = Readonly<Record<"prompts" | "messages" | "calls" | "failed", number>>

/** What a session had before a cut. */
export interface Counted {
  readonly cut: string
  readonly counts: Counts
}

const nothing: Counted = { cut: "", counts: { prompts: 0, messages: 0, calls: 0, failed: 0 } }

/** A session's things up to a time, or all of them. Those before a cut have been counted, and need not be in `session`. */
export const countsOf = (session: DerivedSession, { cut, counts }: Counted = nothing, until = "~"): Counts => {
  const isNew = ([first]: ReadonlyArray<Event>) => first !== undefined && first.time >= cut && first.time < until
  const calls = session.calls.filter(({ events }) => isNew(events))
  return {
    prompts: counts.prompts + session.prompts.filter(isNew).length,
    messages: counts.messages + session.messages.filter(isNew).length,
    calls: counts.calls + calls.length,
    failed: counts.failed + calls.filter(({ outcome }) => outcome === "failed").length
  }
}

/** The derived columns of `sessions`. */
export const summaryOf = (session: DerivedSession, before: Counted | undefined): Row => ({
  parent_session: column(session.parentSession),
  cwd: column(session.cwd),
  title: column(session.title),
  started_at: millisOf(session.startedAt),
  ended_at: millisOf(session.endedAt),
  ...countsOf(session, before)
})
