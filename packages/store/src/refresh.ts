import { SqlClient } from "@effect/sql/SqlClient"
import { groupBy, surveyOf } from "@hookline/core/derive"
import { withProgress } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { headOf } from "./derived/heads.ts"
import { type Derived, deriveRows, type Row, summaryOf } from "./derived/rows.ts"
import { Settling, settlementsOf } from "./derived/settle.ts"
import { saveSettlements } from "./derived/settlements.ts"
import { deriveTail, type Tail } from "./derived/tail.ts"
import { writeTail, writeWhole } from "./derived/write.ts"
import { Dialect } from "./dialect/dialect.ts"
import { withoutCopies } from "./forks.ts"
import { assignProjects } from "./projects.ts"
import type { EventRow, Query } from "./rows.ts"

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
  /** The events that the last attempt to settle it left over, or 0 if there has been none. */
  readonly unsettled: number
}

/** Any change but a new event may have touched what was settled, and what a fork counts depends on other sessions. */
const mayResume = ({ stale, grown, shares, unsettled }: StaleSession): boolean =>
  unsettled > 0 && stale === grown && !shares

/** Settles what it can of a session that has grown enough, or lost a settlement. Gives its new `unsettled`. */
const resettle = (stale: StaleSession, derived: Derived, tail: Tail | undefined, hasLost: boolean): Query<number> =>
  Effect.gen(function* () {
    const [options, last] = [yield* Settling, tail?.carry]
    const countFrom = (cut = "") => derived.events.filter(({ time }) => time >= cut).length
    const size = countFrom(last?.cut)
    const isLong = tail !== undefined || (size >= options.long && !stale.shares)
    if (isLong && !hasLost && stale.unsettled > 0 && size < stale.unsettled + options.step) return stale.unsettled
    const made = isLong
      ? settlementsOf(
          derived,
          tail?.survey ?? surveyOf(derived.events, derived.session),
          last,
          options,
          stale.unsettled === 0
        )
      : []
    if (isLong || stale.unsettled > 0) yield* saveSettlements(stale.ref, last?.cut ?? "", made)
    return isLong ? countFrom((made.at(-1)?.carry ?? last)?.cut) : 0
  })

const deriveWhole = (sessions: ReadonlyArray<StaleSession>): Query<ReadonlyArray<Derived>> =>
  Effect.gen(function* () {
    if (sessions.length === 0) return []
    const [sql, refs] = [yield* SqlClient, sessions.map(({ ref }) => ref)]
    const heads = yield* sql<EventRow & { ref: number }>`
      SELECT ref, seq, id, head FROM events WHERE ${sql.in("ref", refs)} ORDER BY ref, seq`
    const [bySession, derived] = [groupBy(heads, ({ ref }) => ref), [] as Array<Derived>]
    for (const { ref, machine, shares } of sessions) {
      const seqs = new Map(bySession.get(ref)?.map((row) => [headOf(row), row.seq]))
      const all = [...seqs.keys()]
      derived.push(deriveRows(ref, shares ? yield* withoutCopies(ref, machine, all) : all, (event) => seqs.get(event)))
    }
    return derived
  })

/** Writers go on meanwhile. Only the changes that were seen are taken off `stale`, so none is lost. */
const rederive = (sessions: ReadonlyArray<StaleSession>): Query<void> =>
  Effect.gen(function* () {
    const [sql, { long, onDerived }] = [yield* SqlClient, yield* Settling]
    const [rows, whole, hasLost] = [[] as Array<Row>, [] as Array<StaleSession>, new Set<StaleSession>()]
    for (const stale of sessions) {
      const { tail, wentBack } = mayResume(stale) ? yield* deriveTail(stale.ref) : { tail: undefined, wentBack: true }
      onDerived?.(tail ? "settlement" : "start")
      if (wentBack) hasLost.add(stale)
      if (!tail) {
        whole.push(stale)
        continue
      }
      yield* writeTail(tail.derived, tail.carry)
      const unsettled = yield* resettle(stale, tail.derived, tail, wentBack)
      rows.push({ ...stale, unsettled, ...summaryOf(tail.derived.session, tail.carry) })
    }
    const derived = yield* deriveWhole(whole)
    yield* writeWhole(derived)
    for (const [index, one] of derived.entries()) {
      const stale = whole[index] as StaleSession
      const isShort = one.events.length < long && stale.unsettled === 0
      const unsettled = isShort ? 0 : yield* resettle(stale, one, undefined, hasLost.has(stale))
      rows.push({ ...stale, unsettled, ...summaryOf(one.session, undefined) })
    }
    yield* (yield* Dialect).lockMachines(sessions.map(({ machine }) => machine))
    const replaced = Object.keys(rows[0] ?? {}).filter(
      (name) => !/^(ref|agent|session|machine|stale|grown|shares)$/.test(name)
    )
    // Always a conflict: it is the one way to update many rows at once that both engines share.
    yield* sql`
      INSERT INTO sessions AS s ${sql.insert(rows)}
      ON CONFLICT (ref) DO UPDATE SET stale = s.stale - excluded.stale, grown = s.grown - excluded.grown,
        ${sql.literal(replaced.map((name) => `${name} = excluded.${name}`).join())},
        project = CASE WHEN s.cwd = excluded.cwd THEN s.project END,
        project_repo = CASE WHEN s.cwd = excluded.cwd THEN s.project_repo END,
        checkout = CASE WHEN excluded.ended_at IS NOT NULL THEN s.checkout END,
        branch = CASE WHEN excluded.ended_at IS NOT NULL THEN s.branch END`
  })

/** Short transactions, so that a writer never waits long. */
const perTransaction = { sessions: 250, events: 10_000 }

interface Chunk {
  readonly refs: Array<number>
  events: number
}

/** The stale sessions, for one transaction after another. */
const dueChunks: Query<ReadonlyArray<Chunk>> = Effect.gen(function* () {
  const due = yield* (yield* SqlClient)<{ ref: number; events: number }>`
    SELECT ref, (SELECT count(*) FROM events e WHERE e.ref = s.ref) AS events FROM sessions s WHERE stale > 0 ORDER BY ref`
  const chunks: Array<Chunk> = []
  for (const { ref, events } of due) {
    const last = chunks.at(-1)
    if (last && last.refs.length < perTransaction.sessions && last.events + events <= perTransaction.events) {
      last.refs.push(ref)
      last.events += events
    } else chunks.push({ refs: [ref], events })
  }
  return chunks
})

const refreshChunk = ({ refs }: Chunk): Query<void> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    yield* (yield* Dialect).lockJob("derive")
    const sessions = yield* sql<StaleSession>`
      SELECT ref, agent, session, machine, stale, grown, shares, unsettled FROM sessions
      WHERE stale > 0 AND ${sql.in("ref", refs)}`
    if (sessions.length > 0) yield* rederive(sessions)
  })

/** Derives the rows of every session that has new events, once, however fast more arrive. With none, it takes no lock. */
export const refresh: Query<void> = Effect.gen(function* () {
  const [sql, chunks] = [yield* SqlClient, yield* dueChunks]
  const total = chunks.reduce((sum, { events }) => sum + events, 0)
  if (chunks.length > 0)
    yield* withProgress("Working out sessions", (onProgress) =>
      Effect.reduce(chunks, 0, (before, chunk) => {
        const done = before + chunk.events
        const report = chunks.length > 1 ? onProgress(done, total) : Effect.void
        return Effect.as(Effect.zipRight(sql.withTransaction(refreshChunk(chunk)), report), done)
      })
    )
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
