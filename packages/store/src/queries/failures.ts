import { SqlClient } from "@effect/sql/SqlClient"
import type { Fragment } from "@effect/sql/Statement"
import type { Outcome } from "@hookline/core"
import type { Call } from "@hookline/core/derive"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { rowsAt } from "../bodies/read.ts"
import { Dialect } from "../dialect/dialect.ts"
import { digestOf, type FailureLabel, type FailureLabeller, labelFailures } from "../failures.ts"
import { callsMatching, type Filter, limitOf } from "../filter.ts"
import { idsAt, inChunks, key, type Query, type Result, type Run, whole } from "../rows.ts"
import type { Setback } from "../setbacks.ts"
import { type CallRow, loadCalls, namingSeqOf } from "./calls.ts"

/** One labelled call. Its time is in epoch milliseconds. */
export interface LabelledFailure extends FailureLabel {
  readonly agent: string
  readonly session: string
  readonly time: number
}

/** The calls with one pattern. */
export interface FailureGroup {
  readonly count: number
  readonly sessions: number
  readonly agents: ReadonlyArray<string>
  /** What they cost together. */
  readonly setback: Setback
  /** This and `since` take no notice of the filter's time span. */
  readonly firstSeen: number
  /** How many were at or after each of the two times that were asked about. */
  readonly since: readonly [number, number]
  /** How many groups there are, those beyond the limit too, by whether they have more than one call. */
  readonly among: { readonly single: number; readonly repeated: number }
  /** `id` is the call's. A local session has no `machine`. */
  readonly latest: LabelledFailure & { readonly id: string; readonly machine?: string | undefined }
}

/** A failed call, and the calls that its session made next. */
export interface Aftermath {
  readonly failed: Call
  readonly next: ReadonlyArray<Call>
}

/** Failed calls by pattern, or denied ones with `outcome: "denied"`. Only labelled calls count, so `label` first. */
export interface FailureQueries {
  readonly label: (labeller: FailureLabeller) => Result<void>
  /** The most costly first. */
  readonly groups: (filter: Filter, times: readonly [number, number]) => Result<ReadonlyArray<FailureGroup>>
  /** Newest first. */
  readonly withPattern: (pattern: string, filter: Filter) => Result<ReadonlyArray<LabelledFailure>>
  /** Newest first, each with at most `reach` later calls. */
  readonly aftermaths: (pattern: string, filter: Filter, reach: number) => Result<ReadonlyArray<Aftermath>>
  /** The patterns that calls have now, whose digest began like this before the store's upgrade. The most frequent first. */
  readonly successors: (digest: string) => Result<ReadonlyArray<string>>
  /** Whether some call passes a test. Only those are tried whose first event has each of some words in its content. */
  readonly someCall: (filter: Filter, words: ReadonlyArray<string>, test: (call: Call) => boolean) => Result<boolean>
  /** How the calls ended that a rule has rewritten or denied since some time. */
  readonly rulings: (rule: string, since: number) => Result<Partial<Record<Outcome, number>>>
}

/** The matching rows as `c`. `calls` is joined only for a filter that needs it, which halves the usual time. */
const matching = (sql: SqlClient, filter: Filter): Fragment => {
  const from =
    (filter.project ?? filter.tool ?? filter.kind) === undefined
      ? sql`failures c`
      : sql`(SELECT f.*, k.cwd, k.tool, k.kind FROM failures f CROSS JOIN calls k WHERE k.ref = f.ref AND k.seq = f.seq) c`
  const conditions = callsMatching(sql, { ...filter, outcome: filter.outcome ?? "failed" })
  return sql`${from} CROSS JOIN sessions s WHERE s.ref = c.ref AND ${conditions}`
}

const newest = (sql: SqlClient, pattern: string, filter: Filter): Fragment =>
  sql`${matching(sql, filter)} AND c.digest = ${digestOf(pattern)} ORDER BY c.time DESC, c.seq DESC ${limitOf(sql, filter)}`

interface PastRow {
  readonly digest: string
  readonly first: number
  readonly a: number
  readonly b: number
}

interface GroupRow extends LabelledFailure, PastRow, Pick<CallRow, "events"> {
  readonly machine: string
  readonly count: number
  readonly sessions: number
  readonly agents: string
  readonly calls: number
  readonly ms: number
  readonly tokens: number
  readonly single: number
  readonly repeated: number
}

const pastColumns = (sql: SqlClient, times: readonly [number, number]): Fragment => sql`
  c.digest, min(c.time) AS first, count(*) FILTER (WHERE c.time >= ${whole(times[0])}) AS a,
  count(*) FILTER (WHERE c.time >= ${whole(times[1])}) AS b`

/** The same columns without the filter's time span, if it has one. */
const pastsOf = (rows: ReadonlyArray<PastRow>, { since, until, ...filter }: Filter, times: readonly [number, number]) =>
  Effect.gen(function* () {
    if ((since ?? until) === undefined) return rows
    const sql = yield* SqlClient
    return yield* inChunks(
      rows.map(({ digest }) => digest),
      (chunk) => sql<PastRow>`
        SELECT ${pastColumns(sql, times)} FROM ${matching(sql, filter)} AND ${sql.in("c.digest", chunk)} GROUP BY c.digest`
    )
  })

const groups = (filter: Filter, times: readonly [number, number]): Query<ReadonlyArray<FailureGroup>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const agents = sql.literal((yield* Dialect).distinctJson("s.agent"))
    const rows = yield* sql<GroupRow>`
      SELECT g.*, x.pattern, x.input, x.error, o.agent, o.session, o.machine, k.events FROM (
        SELECT t.*, (
          SELECT max(c.seq) FROM ${matching(sql, filter)} AND c.digest = t.digest AND c.time = t.time
        ) AS seq FROM (
          SELECT c.outcome, ${pastColumns(sql, times)}, count(*) AS count, count(DISTINCT c.ref) AS sessions,
            ${agents} AS agents, max(c.time) AS time, sum(c.lost_calls) AS calls, sum(c.lost_ms) AS ms,
            sum(c.lost_tokens) AS tokens, sum(c.lost_weight) AS weight,
            count(CASE WHEN count(*) = 1 THEN 1 END) OVER () AS single,
            count(CASE WHEN count(*) > 1 THEN 1 END) OVER () AS repeated
          FROM ${matching(sql, filter)} AND c.digest IS NOT NULL
          GROUP BY c.outcome, c.digest ORDER BY weight DESC, count DESC, time DESC, c.digest ${limitOf(sql, filter)}
        ) t
      ) g CROSS JOIN failures x CROSS JOIN sessions o CROSS JOIN calls k
      WHERE x.outcome = g.outcome AND x.digest = g.digest AND x.time = g.time AND x.seq = g.seq AND o.ref = x.ref
        AND k.ref = x.ref AND k.seq = x.seq
      ORDER BY g.weight DESC, g.count DESC, g.time DESC, g.digest`
    const ids = yield* idsAt(rows.map(namingSeqOf))
    const pasts = new Map((yield* pastsOf(rows, filter, times)).map((past) => [past.digest, past]))
    const pastOf = (row: GroupRow) => {
      const { first, a, b } = pasts.get(row.digest) ?? row
      return { firstSeen: first, since: [a, b] as const }
    }
    return rows.map((row) => ({
      count: row.count,
      sessions: row.sessions,
      agents: (JSON.parse(row.agents) as Array<string>).sort(),
      setback: { calls: row.calls, durationMs: row.ms, tokens: row.tokens },
      ...pastOf(row),
      among: { single: row.single, repeated: row.repeated },
      latest: {
        id: ids.get(namingSeqOf(row)) ?? "",
        ...(row.machine && { machine: row.machine }),
        pattern: row.pattern,
        input: row.input,
        error: row.error,
        agent: row.agent,
        session: row.session,
        time: row.time
      }
    }))
  })

const withPattern = (pattern: string, filter: Filter): Query<ReadonlyArray<LabelledFailure>> =>
  Effect.flatMap(
    SqlClient,
    (sql) => sql<LabelledFailure>`
      SELECT c.pattern, c.input, c.error, s.agent, s.session, c.time FROM ${newest(sql, pattern, filter)}`
  )

const aftermaths = (pattern: string, filter: Filter, reach: number): Query<ReadonlyArray<Aftermath>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const failures = yield* sql<{ ref: number; seq: number }>`SELECT c.ref, c.seq FROM ${newest(sql, pattern, filter)}`
    // `+ 0` keeps the planner within the session, and off the index of all calls by time.
    const runs = yield* Effect.forEach(failures, ({ ref, seq }) =>
      Effect.flatMap(
        sql<CallRow>`
          SELECT events, outcome, open FROM calls WHERE ref = ${ref}
            AND (time + 0, seq) >= (SELECT time, seq FROM calls WHERE ref = ${ref} AND seq = ${seq})
          ORDER BY time + 0, seq LIMIT ${reach + 1}`,
        loadCalls
      )
    )
    return runs.flatMap(([failed, ...next]) => (failed ? [{ failed, next }] : []))
  })

const successors = (digest: string): Query<ReadonlyArray<string>> =>
  Effect.flatMap(
    SqlClient,
    (sql) => sql<{ pattern: string }>`
      SELECT f.pattern FROM former_digests d CROSS JOIN failures f
      WHERE substr(d.digest, 1, 8) = ${key(digest)} AND f.ref = d.ref AND f.seq = d.seq AND f.pattern IS NOT NULL
      GROUP BY f.pattern ORDER BY count(*) DESC, f.pattern`
  ).pipe(Effect.map((rows) => rows.map(({ pattern }) => pattern)))

const callsPerRead = 200

const someCall = (filter: Filter, words: ReadonlyArray<string>, test: (call: Call) => boolean): Query<boolean> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* sql<CallRow & { seq: number }>`
      SELECT c.seq, c.events, c.outcome, c.open FROM calls c CROSS JOIN sessions s
      WHERE s.ref = c.ref AND ${callsMatching(sql, filter)} ORDER BY c.seq`
    const inJson = words.map((word) => JSON.stringify(word).slice(1, -1))
    return yield* Effect.exists(Arr.chunksOf(rows, callsPerRead), (chunk) =>
      Effect.gen(function* () {
        const firsts = yield* rowsAt(chunk.map(({ seq }) => seq))
        const mentioning = firsts.filter(({ body }) => inJson.every((word) => body.includes(word)))
        const seqs = new Set(mentioning.map(({ seq }) => seq))
        return (yield* loadCalls(chunk.filter(({ seq }) => seqs.has(seq)))).some(test)
      })
    )
  })

const rulings = (rule: string, since: number): Query<Partial<Record<Outcome, number>>> =>
  Effect.flatMap(
    SqlClient,
    (sql) => sql<{ outcome: Outcome; count: number }>`
      SELECT outcome, count(*) AS count FROM rulings WHERE rule = ${key(rule)} AND time >= ${whole(since)}
      GROUP BY outcome ORDER BY outcome`
  ).pipe(Effect.map((rows) => Object.fromEntries(rows.map(({ outcome, count }) => [outcome, count]))))

/** `read` brings the derived rows up to date first, which `run` must not: it would drop labels just made. */
export const failureQueries = (read: Run, run: Run): FailureQueries => ({
  label: (labeller) => read(labelFailures(labeller)),
  groups: (filter, times) => run(groups(filter, times)),
  withPattern: (pattern, filter) => run(withPattern(pattern, filter)),
  aftermaths: (pattern, filter, reach) => run(aftermaths(pattern, filter, reach)),
  successors: (digest) => run(successors(digest)),
  someCall: (filter, words, test) => run(someCall(filter, words, test)),
  rulings: (rule, since) => run(rulings(rule, since))
})
