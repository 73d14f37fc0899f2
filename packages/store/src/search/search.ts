import { SqlClient } from "@effect/sql/SqlClient"
import type { Event } from "@hookline/core"
import { compact } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { eventsAt } from "../bodies/read.ts"
import { Dialect } from "../dialect/dialect.ts"
import { callsMatching, during, type Filter, firstOfThing, sessionsMatching } from "../filter.ts"
import { namingSeqOf, seqsOf } from "../queries/calls.ts"
import { following, type Key, type Listing } from "../queries/pages.ts"
import { withTitles } from "../queries/titles.ts"
import { indexedTo, placeInIndex } from "./index-events.ts"
import { holdsAll, searchableText, snippetOf, termsOf } from "./words.ts"

/** A prompt, a message, a call, or a decision about something else, in which some text was found. */
export const SearchHit = Schema.Struct({
  /** Its id in its session's conversation. */
  id: Schema.String,
  agent: Schema.String,
  session: Schema.optional(Schema.String),
  machine: Schema.optional(Schema.String),
  /** Its session's. */
  title: Schema.optional(Schema.String),
  project: Schema.optional(Schema.String),
  time: Schema.String,
  type: Schema.Literal("prompt", "message", "call", "decision"),
  tool: Schema.optional(Schema.String),
  snippet: Schema.String
})
export type SearchHit = typeof SearchHit.Type

interface Candidate extends Key {
  /** All the events of its call or text. */
  readonly events: string
  readonly ref: number
  readonly title: string | null
  readonly project: string | null
  readonly is_call: number
}

const textTypes: Readonly<Record<string, SearchHit["type"]>> = { "prompt.submitted": "prompt", message: "message" }

const toHit = (id: string, row: Candidate, event: Event, snippet: string): SearchHit =>
  compact({
    id,
    agent: event.agent,
    session: event.session,
    machine: event.origin?.machine,
    title: row.title ?? undefined,
    project: row.project ?? undefined,
    time: event.time,
    type: row.is_call ? "call" : (textTypes[event.type] ?? "decision"),
    tool: event.tool?.name,
    snippet
  })

const endOfTime: Key = { time: Date.UTC(10_000, 0), seq: 0 }

/** Newest first, and each thing once: by the last of its events that holds the text. The index must be up to date. */
export const searchListing = (query: string, filter: Filter): Listing<Candidate, SearchHit> => {
  const terms = termsOf(query)
  const wantsTexts = (filter.tool ?? filter.kind ?? filter.outcome) === undefined
  return {
    // The index is in order only by the minute, so each statement sorts whole minutes with some `size` entries in all.
    rows: (after, size) =>
      Effect.gen(function* () {
        if (terms.length === 0) return { rows: [], next: undefined }
        const [sql, { search }] = [yield* SqlClient, yield* Dialect]
        const last = placeInIndex(after ?? endOfTime).minute
        const [edge] = yield* sql<{ minute: number }>`${search.candidates(terms, 0, last)} LIMIT 1 OFFSET ${2 * size}`
        const first = edge?.minute ?? 0
        const rows = yield* sql<Candidate>`
          SELECT e.seq, e.time, coalesce(c.events, t.events, CAST(e.seq AS TEXT)) AS events, s.ref, s.title,
            coalesce(s.project, s.cwd) AS project, CASE WHEN c.seq IS NULL THEN 0 ELSE 1 END AS is_call
          FROM (${search.candidates(terms, first, last)}) x CROSS JOIN events e CROSS JOIN sessions s
            LEFT JOIN calls c ON c.ref = e.ref AND c.seq = ${sql.literal(firstOfThing)}
            LEFT JOIN texts t ON c.seq IS NULL AND t.ref = e.ref AND t.seq = ${sql.literal(firstOfThing)}
          WHERE e.seq = x.seq AND s.ref = e.ref AND ${following(sql, after, "e.time", "e.seq")} AND (
            c.seq IS NOT NULL AND ${callsMatching(sql, filter)}
            OR ${sql.literal(String(wantsTexts))} AND ${sessionsMatching(sql, filter)} AND (
              t.seq IS NOT NULL AND ${during(sql, filter, "t.time")}
              OR c.seq IS NULL AND e.head LIKE '%"type":"decision.made"%' AND ${during(sql, filter, "e.time")}))
          ORDER BY e.time DESC, e.seq DESC LIMIT ${size}`
        const earlier = first > 0 ? { time: first * 60_000 - 1, seq: Number.MAX_SAFE_INTEGER } : undefined
        return { rows, next: rows[size - 1] ?? earlier }
      }),
    load: (rows) =>
      Effect.gen(function* () {
        const [{ search }, indexed] = [yield* Dialect, yield* indexedTo]
        const laterThan = (row: Candidate) => seqsOf(row).filter((seq) => seq > row.seq && seq <= indexed)
        const events = yield* eventsAt([
          ...new Set(rows.flatMap((row) => [row.seq, namingSeqOf(row), ...laterThan(row)]))
        ])
        const holds = (event: Event | undefined) => event && holdsAll(searchableText(event), terms)
        return (yield* withTitles(rows)).flatMap((row) => {
          const event = events.get(row.seq)
          if (!event || laterThan(row).some((seq) => holds(events.get(seq)))) return []
          const text = searchableText(event)
          const { id } = events.get(namingSeqOf(row)) ?? event
          return search.confirms(text, terms) ? [[row, toHit(id, row, event, snippetOf(text, query))] as const] : []
        })
      })
  }
}
