// The store keeps each failed call's pattern, so that it is worked out once. What a pattern means is up to the caller.
import { SqlClient } from "@effect/sql/SqlClient"
import type { DerivedSession, Event, Tool } from "@hookline/core"
import type { Call, CallGroup } from "@hookline/core/derive"
import { hashText } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { eventsAt } from "./bodies/read.ts"
import { Dialect } from "./dialect/dialect.ts"
import { type CallRow, withCalls } from "./queries/calls.ts"
import { column, inChunks, key, type Query } from "./rows.ts"
import { type Sequel, type Spent, sequelsOf } from "./setbacks.ts"

/** What a failed or denied call is grouped by, and a line each of what it was and what it said. */
export interface FailureLabel {
  readonly pattern: string
  readonly input: string
  readonly error: string
}

/** What a labeller makes of a call. */
export interface FailureReading extends FailureLabel {
  /** Whether a later call is another attempt at the same thing. Without it, a call costs only itself. */
  readonly isAttempt?: ((later: Tool) => boolean) | undefined
}

/** Labels calls. Those that another version labelled are done again. */
export interface FailureLabeller {
  /** 1 or more. */
  readonly version: number
  /** Run only if some call lacks a label. A call that is given none is left out of every group. */
  readonly load: Effect.Effect<(call: Call) => FailureReading | undefined>
  /** Told the calls done and the calls to do, after each batch. */
  readonly onProgress?: ((done: number, total: number) => Effect.Effect<void>) | undefined
}

/** What a pattern is looked up by. */
export const digestOf = (pattern: string): string => hashText(column(pattern) ?? "")

type Rows = ReadonlyArray<Record<string, unknown>>

/** One session's rows of `failures`, `sequels` and `rulings`, by table. */
export const failureRows = (
  ref: number,
  session: DerivedSession,
  seqOf: (event: Event) => number | undefined
): { readonly failures: Rows; readonly sequels: Rows; readonly rulings: Rows } => {
  const { calls } = session
  const failed = calls.filter(({ outcome }) => outcome === "failed" || outcome === "denied")
  const sequels = sequelsOf(session, new Set(failed), seqOf)
  const rowOf = ({ events, outcome }: CallGroup) => {
    const first = events[0] as Event
    const { time } = events.find(({ timeInferred }) => !timeInferred) ?? first
    return { ref, seq: seqOf(first), time: Date.parse(time), outcome }
  }
  return {
    failures: failed.map(rowOf),
    sequels: sequels.map(({ first, sequel }) => ({ ref, seq: seqOf(first), sequel: JSON.stringify(sequel) })),
    rulings: calls.flatMap((call) => {
      const rule = call.events.find(({ decision }) => decision?.rewritten || decision?.applied === "deny")?.decision
        ?.rule
      return rule === undefined ? [] : [{ ...rowOf(call), rule: key(rule) }]
    })
  }
}

/** Short transactions, so that a writer never waits long. */
const callsPerTransaction = 500

interface FailureRow extends CallRow {
  readonly ref: number
  readonly seq: number
  readonly time: number
  readonly sequel: string
}

type Read = (call: Call) => FailureReading | undefined

const readAll = (rows: ReadonlyArray<CallRow & { readonly seq: number }>, read: Read) =>
  Effect.map(withCalls(rows), (calls) => calls.map(([{ seq }, call]) => [seq, read(call)] as const))

/** The labelled rows for `failures`. */
const labelRows = (rows: ReadonlyArray<FailureRow>, read: Read): Query<Rows> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const readings = new Map(yield* readAll(rows, read))
    const sequels = rows.map(({ sequel }) => JSON.parse(sequel) as Sequel)
    const later = rows.flatMap(({ seq }, place) => (readings.get(seq)?.isAttempt && sequels[place]?.[1]) || [])
    const unread = new Set(later.flatMap(([seq, failed]) => (failed && !readings.has(seq) ? seq : [])))
    const others = yield* inChunks(
      [...unread],
      (chunk) => sql<CallRow & { seq: number }>`
        SELECT c.seq, c.events, c.outcome, c.open FROM events e CROSS JOIN calls c
        WHERE ${sql.in("e.seq", chunk)} AND c.ref = e.ref AND c.seq = e.seq`
    )
    for (const [seq, reading] of yield* readAll(others, read)) readings.set(seq, reading)
    const events = yield* eventsAt([...new Set(later.map(([seq]) => seq))])

    const spentOn = ({ pattern, isAttempt }: FailureReading, [alone, next]: Sequel): Spent => {
      const attempt = next.findIndex(([seq]) => {
        const tool = events.get(seq)?.tool
        return tool && isAttempt?.(tool)
      })
      // What follows the pattern's next failure is counted for that one.
      const end = next.slice(0, attempt + 1).find(([seq]) => readings.get(seq)?.pattern === pattern) ?? next[attempt]
      return end?.[2] ?? alone
    }
    return rows.map(({ ref, seq, time, outcome }, place) => {
      const reading = readings.get(seq)
      const [calls = null, ms = null, tokens = null, weight = null] = reading
        ? spentOn(reading, sequels[place] as Sequel)
        : []
      return {
        ...{ ref, seq, time, outcome, digest: reading ? digestOf(reading.pattern) : null },
        ...{ pattern: column(reading?.pattern), input: column(reading?.input), error: column(reading?.error) },
        ...{ lost_calls: calls, lost_ms: ms, lost_tokens: tokens, lost_weight: weight }
      }
    })
  })

const labelColumns = "version digest pattern input error lost_calls lost_ms lost_tokens lost_weight".split(" ")

/** Labels every call that lacks this version's label. With none, it takes no lock. */
export const labelFailures = ({ version, load, onProgress }: FailureLabeller): Query<void> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const lacking = sql<FailureRow>`
      SELECT c.ref, c.seq, c.time, c.events, c.outcome, c.open, q.sequel FROM (
        SELECT ref, seq FROM failures WHERE version < ${version}
        UNION ALL SELECT ref, seq FROM failures WHERE version > ${version} LIMIT ${callsPerTransaction}
      ) f CROSS JOIN calls c CROSS JOIN sequels q
      WHERE c.ref = f.ref AND c.seq = f.seq AND q.ref = f.ref AND q.seq = f.seq`
    if ((yield* lacking).length === 0) return
    const read = yield* load
    const step = Effect.gen(function* () {
      yield* (yield* Dialect).lockJob("derive")
      const rows = yield* lacking
      yield* inChunks(
        (yield* labelRows(rows, read)).map((row) => ({ ...row, version })),
        (chunk) => sql`
          INSERT INTO failures ${sql.insert(chunk)} ON CONFLICT (ref, seq)
          DO UPDATE SET ${sql.literal(labelColumns.map((name) => `${name} = excluded.${name}`).join())}`
      )
      return rows.length
    })
    const [due] = yield* sql<{ count: number }>`SELECT count(*) AS count FROM failures WHERE version <> ${version}`
    // Bounded, since a busy store may gain failures as fast as they are labelled.
    const total = due?.count ?? 0
    for (let done = 0, last = callsPerTransaction; last === callsPerTransaction && done < total; ) {
      last = yield* sql.withTransaction(step)
      done += last
      if (onProgress) yield* onProgress(Math.min(done, total), total)
    }
  })
