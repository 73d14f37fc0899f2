// The sessions that may be about some words: those whose title and prompts hold them all between them.
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import * as Num from "effect/Number"
import { Dialect } from "../dialect/dialect.ts"
import { sessionsMatching } from "../filter.ts"
import type { Key } from "../queries/pages.ts"
import { column, joinEvent, type Query } from "../rows.ts"
import type { Search } from "./candidates.ts"
import { lastBand, tableOf } from "./shelves.ts"
import { holds, holdsAll, type Term } from "./terms.ts"
import { spaced } from "./words.ts"

/** A session. Its key is its place in the list, and not a time. */
export interface Subject extends Key {
  readonly ref: number
  /** The one that it was given, `spaced`. */
  readonly title: string
  /** Whether one of its prompts may hold all the terms. */
  readonly hasWhole: boolean
  /** About how many prompts must be read to rank it. */
  readonly prompts: number
}

/** The terms that are looked up one by one. Nobody remembers more from all over a session. */
export const looseTerms = (terms: ReadonlyArray<Term>): ReadonlyArray<Term> => terms.slice(0, 8)

/** The titles that sessions had at a place in the log, where they have been given another since. */
const formerTitles = (upTo: number): Query<ReadonlyMap<number, string>> =>
  Effect.flatMap(
    SqlClient,
    (sql) => sql<{ ref: number; head: string | null }>`
      SELECT r.ref, (
        SELECT e.head FROM events e WHERE e.ref = r.ref AND e.seq <= ${upTo} AND e.head LIKE '%"title":"%'
        ORDER BY e.time DESC, e.seq DESC LIMIT 1
      ) AS head FROM (SELECT DISTINCT ref + 0 AS ref FROM events WHERE seq > ${upTo} AND head LIKE '%"title":"%') r`
  ).pipe(
    Effect.map(
      (rows) => new Map(rows.map(({ ref, head }) => [ref, joinEvent({ id: "", head: head ?? "{}" }).title ?? ""]))
    )
  )

interface Row {
  readonly ref: number
  readonly title: string | null
  readonly started_at: number
  /** How many of its prompts may hold all the terms, and then each of them. */
  readonly counts: string
}

/** Longer than all the time that an event can have. */
const era = 2 ** 49

/** Those with all the terms in their title, then in one prompt, then the rest. Each of these are newest first. */
export const subjectsOf = ({ terms, filter, upTo }: Search): Query<ReadonlyArray<Subject>> =>
  Effect.gen(function* () {
    const [sql, { search }, former] = [yield* SqlClient, yield* Dialect, yield* formerTitles(upTo)]
    const loose = looseTerms(terms)
    const sought = terms.length > 1 ? [terms, ...loose.map((term) => [term])] : [terms]
    const counted = sought.map(
      (some, nth) => sql`
        SELECT band, ${sql.literal(String(nth))} AS nth, count(*) AS count
        FROM (${search.candidates(tableOf("prompts"), some, 0, lastBand)}) x WHERE seq <= ${upTo} GROUP BY band`
    )
    const wasRenamed = sql`s.ref IN (SELECT ref FROM events WHERE seq > ${upTo})`
    // SQL folds only ASCII, so any other title is looked at here.
    const titleMayHold = ({ words: [word = ""] }: Term) => sql`
      (lower(s.title) LIKE ${column(`%${word.slice(0, 24)}%`)} OR octet_length(s.title) > length(s.title) OR ${wasRenamed})`
    const counts = sought.map((_, nth) => `CAST(sum(CASE WHEN nth = ${nth} THEN count ELSE 0 END) AS TEXT)`)
    const rows = yield* sql<Row>`
      SELECT s.ref, s.title, s.started_at, p.counts FROM (
        SELECT band, ${sql.literal(counts.join(" || ',' || "))} AS counts FROM (
          ${sql.join(" UNION ALL ", false)(counted)}
          UNION ALL SELECT s.ref, 0, 0 FROM sessions s WHERE s.title IS NOT NULL AND ${sql.and(loose.map(titleMayHold))}
        ) y GROUP BY band
      ) p CROSS JOIN sessions s WHERE s.ref = p.band AND s.started_at IS NOT NULL AND ${sessionsMatching(sql, filter)}`
    return rows
      .flatMap(({ ref, started_at, title: present, counts }) => {
        const given = former.get(ref) ?? present
        const title = given ? spaced(given) : ""
        const [whole = 0, ...each] = counts.split(",").map(Number)
        if (whole === 0 && !loose.every((term, nth) => each[nth] || holds(title, term))) return []
        const standing = given && holdsAll(title, terms) ? 2 : Math.min(whole, 1)
        const prompts = whole || Num.sumAll(each) || 1
        return { ref, title, hasWhole: whole > 0, prompts, time: standing * era + started_at, seq: ref }
      })
      .sort((a, b) => b.time - a.time || b.seq - a.seq)
  })
