import { SqlClient } from "@effect/sql/SqlClient"
import { type DerivedSession, deriveSession, describeCall, type Event } from "@hookline/core"
import * as Effect from "effect/Effect"
import { failureRows } from "./failures.ts"
import { withoutCopies } from "./forks.ts"
import { loopsOf, turnsOf } from "./patterns.ts"
import { column, type EventRow, insertAll, joinEvent, millisOf, type Query } from "./rows.ts"

const usageRows = (ref: number, entries: DerivedSession["usage"]) =>
  entries.map(({ time, model, input, output, cacheRead, cacheWrite, costUsd, covered = false }) => ({
    ref,
    time: millisOf(time),
    model: column(model),
    input,
    output,
    cache_read: cacheRead,
    cache_write: cacheWrite,
    cost_usd: costUsd || null,
    covered: Number(covered)
  }))

const derivedRows = (ref: number, session: DerivedSession, seqOf: (event: Event) => number | undefined) => ({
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
      duration_ms: tool.durationMs ?? null,
      events: seqs.join()
    }
  }),
  ...failureRows(ref, session.calls, seqOf),
  texts: [...session.prompts, ...session.messages].map((events) => {
    const first = events.find(({ timeInferred }) => !timeInferred) ?? (events[0] as Event)
    return { ref, seq: seqOf(first), time: millisOf(first.time), type: first.type, events: events.map(seqOf).join() }
  }),
  usage: usageRows(ref, session.usage),
  turns: turnsOf(session).map(({ event, durationMs }) => ({
    ref,
    seq: seqOf(event),
    time: millisOf(event.time),
    duration_ms: durationMs
  })),
  loops: loopsOf(session).map(({ first, count, failed }) => ({
    ref,
    seq: seqOf(first.events[0] as Event),
    count,
    failed
  }))
})

interface StaleSession {
  readonly ref: number
  readonly machine: string
}

const rederive = ({ ref, machine }: StaleSession): Query<void> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* sql<EventRow>`SELECT seq, id, head FROM events WHERE ref = ${ref} ORDER BY seq`
    const seqs = new Map(rows.map((row) => [joinEvent(row), row.seq]))
    const session = deriveSession(yield* withoutCopies(ref, machine, [...seqs.keys()]))
    for (const [table, derived] of Object.entries(derivedRows(ref, session, (event) => seqs.get(event)))) {
      yield* sql`DELETE FROM ${sql(table)} WHERE ref = ${ref}`
      yield* insertAll(table, derived)
    }
    yield* sql`DELETE FROM tallies WHERE ref = ${ref}`
    yield* sql`
      INSERT INTO tallies SELECT ref, tool, kind, outcome, count(*), count(duration_ms), sum(duration_ms), max(duration_ms)
      FROM calls WHERE ref = ${ref} GROUP BY tool, kind, outcome`
    yield* sql`UPDATE sessions SET ${sql.update({
      stale: 0,
      parent_session: column(session.parentSession),
      cwd: column(session.cwd),
      title: column(session.title),
      started_at: millisOf(session.startedAt),
      ended_at: millisOf(session.endedAt),
      prompts: session.prompts.length,
      messages: session.messages.length,
      calls: session.calls.length,
      failed: session.calls.filter(({ outcome }) => outcome === "failed").length
    })} WHERE ref = ${ref}`
  })

/** Short transactions, so that a writer never waits long. */
const sessionsPerTransaction = 50

/** Derives the rows of every session that has new events. With none, it takes no lock. */
export const refresh: Query<void> = Effect.gen(function* () {
  const sql = yield* SqlClient
  const stale = sql<StaleSession>`SELECT ref, machine FROM sessions WHERE stale = 1 LIMIT ${sessionsPerTransaction}`
  const step = sql.withTransaction(Effect.flatMap(stale, Effect.forEach(rederive)))
  let more = (yield* stale).length > 0
  while (more) more = (yield* step).length === sessionsPerTransaction
})

/** Derives every row again from the events. */
export const rebuild: Query<void> = Effect.flatMap(SqlClient, (sql) =>
  Effect.zipRight(sql`UPDATE sessions SET stale = 1`, refresh)
)
