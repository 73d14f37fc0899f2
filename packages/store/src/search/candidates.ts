// What the index says may be a hit. Nothing here reads an event's content.
import { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import type { Fragment } from "@effect/sql/Statement"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { Dialect } from "../dialect/dialect.ts"
import { callsMatching, during, firstOfThing, isOnCalls, sessionsMatching } from "../filter.ts"
import { following, type Key } from "../queries/pages.ts"
import type { Query } from "../rows.ts"
import type { SearchFilter } from "./shapes.ts"
import { lastBand, minuteOf, type Shelf, shelves, tableOf } from "./shelves.ts"
import type { Term } from "./terms.ts"

/** One search, as all of its pages see it. */
export interface Search {
  readonly terms: ReadonlyArray<Term>
  readonly filter: SearchFilter
  /** The last place in the log that it covers. What is recorded later would change the ranking between two pages. */
  readonly upTo: number
  readonly snippetOf: (text: string) => string
}

/** An event that passes the filter, with its call or text, and its session. */
export interface Candidate extends Key {
  /** All the events of its call or text. */
  readonly events: string
  readonly is_call: number
  readonly ref: number
  readonly title: string | null
  readonly project: string | null
}

export type Rows<A> = Stream.Stream<A, SqlError, SqlClient>

const shelvesByType = {
  prompt: ["prompts"],
  message: ["messages"],
  call: ["inputs", "outputs"],
  decision: ["inputs", "outputs"]
} as const

/** The shelves that can have hits, in their order. */
export const shelvesFor = (filter: SearchFilter): ReadonlyArray<Shelf> => {
  const { type = isOnCalls(filter) ? "call" : undefined } = filter
  if (type === undefined) return shelves
  return type !== "call" && isOnCalls(filter) ? [] : shelvesByType[type]
}

/** The candidates among the events whose `seq` a statement selects. `rest` may go on with `AND`, on `events e`. */
export const candidatesAmong = (
  { filter, upTo }: Search,
  entries: Fragment,
  rest?: Fragment
): Query<ReadonlyArray<Candidate>> =>
  Effect.flatMap(SqlClient, (sql) => {
    const wantsCalls = (filter.type ?? "call") === "call"
    const wantsOthers = filter.type !== "call" && !isOnCalls(filter)
    return sql<Candidate>`
      SELECT e.seq, e.time, coalesce(c.events, t.events, CAST(e.seq AS TEXT)) AS events, s.ref, s.title,
        coalesce(s.project, s.cwd) AS project, CASE WHEN c.seq IS NULL THEN 0 ELSE 1 END AS is_call
      FROM (${entries}) x CROSS JOIN events e CROSS JOIN sessions s
        LEFT JOIN calls c ON c.ref = e.ref AND c.seq = ${sql.literal(firstOfThing)}
        LEFT JOIN texts t ON c.seq IS NULL AND t.ref = e.ref AND t.seq = ${sql.literal(firstOfThing)}
      WHERE e.seq = x.seq AND x.seq <= ${upTo} AND s.ref = e.ref AND (
        ${sql.literal(String(wantsCalls))} AND c.seq IS NOT NULL AND ${callsMatching(sql, filter)}
        OR ${sql.literal(String(wantsOthers))} AND c.seq IS NULL AND ${sessionsMatching(sql, filter)} AND (
          t.seq IS NOT NULL AND ${during(sql, filter, "t.time")}
          OR e.head LIKE '%"type":"decision.made"%' AND ${during(sql, filter, "e.time")}))
      ${rest ?? sql``}`
  })

/** Some sessions, and the times of their first and last events. */
export interface Within {
  readonly refs: ReadonlyArray<number>
  readonly since: number
  readonly until: number
}

const mostAtOnce = 10_000

/** A shelf's candidates after a key, newest first, and first so many at once. It is not for the prompts. */
export const newestOn = (
  search: Search,
  shelf: Shelf,
  start: { readonly after?: Key | undefined; readonly size: number },
  within?: Within
): Rows<Candidate> =>
  Stream.paginateChunkEffect(start, ({ after, size }) =>
    Effect.gen(function* () {
      const [sql, dialect] = [yield* SqlClient, yield* Dialect]
      const entries = (first: number, last: number) => {
        const all = dialect.search.candidates(tableOf(shelf), search.terms, first, last)
        if (!within) return all
        return sql`SELECT seq, band FROM (${all}) y
          WHERE seq IN (SELECT seq FROM events WHERE ${sql.in("ref", within.refs)})`
      }
      const newest = after?.time ?? within?.until
      const last = newest === undefined ? lastBand : minuteOf(newest)
      // The index is in order only by the minute, so each statement sorts whole minutes with some `size` entries in all.
      const [edge] = within ? [] : yield* sql<{ band: number }>`${entries(0, last)} LIMIT 1 OFFSET ${size}`
      const rows = yield* candidatesAmong(
        search,
        entries(edge?.band ?? minuteOf(within?.since ?? 0), last),
        sql`AND ${following(sql, after, "e.time", "e.seq")} ORDER BY e.time DESC, e.seq DESC LIMIT ${size}`
      )
      const earlier = edge?.band ? { time: edge.band * 60_000 - 1, seq: Number.MAX_SAFE_INTEGER } : undefined
      const next = rows[size - 1] ?? earlier
      return [
        Chunk.unsafeFromArray(rows),
        Option.fromNullable(next && { after: next, size: Math.min(size * 8, mostAtOnce) })
      ] as const
    })
  )
