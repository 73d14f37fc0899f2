import { SqlClient } from "@effect/sql/SqlClient"
import { type DerivedSession, deriveSession, type Event } from "@hookline/core"
import { describeCall, groupBy } from "@hookline/core/derive"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import { Dialect } from "./dialect/dialect.ts"
import { failureRows } from "./failures.ts"
import { withoutCopies } from "./forks.ts"
import { type Loop, loopsOf, turnsOf } from "./patterns.ts"
import { assignProjects } from "./projects.ts"
import { bounded, column, type EventRow, insertAll, joinEvent, millisOf, type Query } from "./rows.ts"
import { tally } from "./tallies.ts"
import { usageRows } from "./usage-rows.ts"

type SeqOf = (event: Event) => number | undefined

const firstOfText = (events: ReadonlyArray<Event>): Event =>
  events.find(({ timeInferred }) => !timeInferred) ?? (events[0] as Event)

const partRows = (ref: number, { calls, prompts, messages }: DerivedSession, seqOf: SeqOf) =>
  [
    ...calls.map(({ events }) => [events[0] as Event, events] as const),
    ...[...prompts, ...messages].map((events) => [firstOfText(events), events] as const)
  ].flatMap(([first, events]) =>
    events.filter((event) => event !== first).map((event) => ({ ref, seq: seqOf(event), thing: seqOf(first) }))
  )

const derivedRows = (ref: number, session: DerivedSession, loops: ReadonlyArray<Loop>, seqOf: SeqOf) => ({
  calls: session.calls.map((group) => {
    const { time, cwd = session.cwd, tool } = describeCall(group)
    const seqs = group.events.map(seqOf)
    return {
      ref,
      seq: seqs[0],
      time: millisOf(time),
      cwd: column(cwd),
      tool: column(tool.name),
      kind: column(tool.kind),
      outcome: group.outcome,
      open: Number(group.open),
      duration_ms: tool.durationMs === undefined ? null : bounded(tool.durationMs),
      events: seqs.join()
    }
  }),
  ...failureRows(ref, session, seqOf),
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
  loops: loops.map(({ first, count, failed }) => ({
    ref,
    seq: seqOf(first.events[0] as Event),
    count,
    failed
  }))
})

const summaryOf = (session: DerivedSession) => ({
  parent_session: column(session.parentSession),
  cwd: column(session.cwd),
  title: column(session.title),
  started_at: millisOf(session.startedAt),
  ended_at: millisOf(session.endedAt),
  prompts: session.prompts.length,
  messages: session.messages.length,
  calls: session.calls.length,
  failed: session.calls.filter(({ outcome }) => outcome === "failed").length
})

interface StaleSession {
  readonly ref: number
  readonly agent: string
  readonly session: string
  readonly machine: string
  /** The changes that had been made to it before its events were read. */
  readonly stale: number
  /** Those of them that only added events. */
  readonly grown: number
  /** 1 if another session holds some of its records. */
  readonly shares: number
}

const derive = (stale: StaleSession, events: ReadonlyArray<EventRow>) =>
  Effect.gen(function* () {
    const seqs = new Map(events.map((row) => [joinEvent(row), row.seq]))
    const all = [...seqs.keys()]
    const session = deriveSession(stale.shares ? yield* withoutCopies(stale.ref, stale.machine, all) : all)
    const seqOf: SeqOf = (event) => seqs.get(event)
    const rows = derivedRows(stale.ref, session, yield* loopsOf(session, seqOf), seqOf)
    return { stale, summary: summaryOf(session), rows }
  })

/** Writers go on meanwhile. Only the changes that were seen are taken off `stale`, so none is lost. */
const rederive = (sessions: ReadonlyArray<StaleSession>): Query<void> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const refs = sessions.map(({ ref }) => ref)
    const heads = yield* sql<EventRow & { ref: number }>`
      SELECT ref, seq, id, head FROM events WHERE ${sql.in("ref", refs)} ORDER BY ref, seq`
    const events = groupBy(heads, ({ ref }) => ref)
    const derived = yield* Effect.forEach(sessions, (session) => derive(session, events.get(session.ref) ?? []))
    const [first] = derived
    if (!first) return
    for (const table of Record.keys(first.rows)) {
      yield* sql`DELETE FROM ${sql(table)} WHERE ${sql.in("ref", refs)}`
      yield* insertAll(
        table,
        derived.flatMap<Record<string, unknown>>(({ rows }) => rows[table])
      )
    }
    yield* tally(refs)
    yield* (yield* Dialect).lockMachines(sessions.map(({ machine }) => machine))
    const replaced = Object.keys(first.summary).map((name) => `${name} = excluded.${name}`)
    // Always a conflict: it is the one way to update many rows at once that both engines share.
    yield* sql`
      INSERT INTO sessions AS s ${sql.insert(derived.map(({ stale, summary }) => ({ ...stale, ...summary })))}
      ON CONFLICT (ref) DO UPDATE SET stale = s.stale - excluded.stale, grown = s.grown - excluded.grown,
        ${sql.literal(replaced.join())},
        project = CASE WHEN s.cwd = excluded.cwd THEN s.project END,
        checkout = CASE WHEN excluded.ended_at IS NOT NULL THEN s.checkout END,
        branch = CASE WHEN excluded.ended_at IS NOT NULL THEN s.branch END`
  })

/** Short transactions, so that a writer never waits long. */
const sessionsPerTransaction = 50

/** Derives the rows of every session that has new events, once, however fast more arrive. With none, it takes no lock. */
export const refresh: Query<void> = Effect.gen(function* () {
  const [sql, dialect] = [yield* SqlClient, yield* Dialect]
  const due = yield* sql<{ ref: number }>`SELECT ref FROM sessions WHERE stale > 0 ORDER BY ref`
  for (const chunk of Arr.chunksOf(due, sessionsPerTransaction)) {
    const stillStale = sql<StaleSession>`
      SELECT ref, agent, session, machine, stale, grown, shares FROM sessions
      WHERE stale > 0 AND ${sql.in(
        "ref",
        chunk.map(({ ref }) => ref)
      )}`
    yield* sql.withTransaction(
      Effect.flatMap(Effect.zipRight(dialect.lockJob("derive"), stillStale), (sessions) =>
        sessions.length > 0 ? rederive(sessions) : Effect.void
      )
    )
  }
  yield* assignProjects
})

/** Derives every row again from the events. */
export const rebuild: Query<void> = Effect.gen(function* () {
  const [sql, dialect] = [yield* SqlClient, yield* Dialect]
  for (const { machine } of yield* sql<{ machine: string }>`SELECT DISTINCT machine FROM sessions`) {
    const mark = sql`UPDATE sessions SET stale = stale + 1 WHERE machine = ${machine}`
    yield* sql.withTransaction(Effect.zipRight(dialect.lockMachines([machine]), mark))
  }
  yield* refresh
})
