import { SqlClient } from "@effect/sql/SqlClient"
import { compact, type Event } from "@hookline/core"
import * as Effect from "effect/Effect"
import { callsMatching, during, type Filter, ownedBy, sessionsMatching } from "../filter.ts"
import { eventsAt, type Query } from "../rows.ts"
import { indexEvents, seqBits } from "./index-events.ts"
import { searchableText, snippetOf, toMatch } from "./words.ts"

/** A prompt, a message or a call in which some text was found. */
export interface SearchHit {
  readonly agent: string
  readonly session?: string | undefined
  readonly machine?: string | undefined
  readonly time: string
  readonly type: "prompt" | "message" | "call"
  readonly tool?: string | undefined
  readonly snippet: string
}

const firstPage = 200

/** The things of one session that pass the filter, by each of their events. */
const thingsIn = (ref: number, filter: Filter): Query<ReadonlyMap<number, number>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const wantsTexts = (filter.tool ?? filter.kind ?? filter.outcome) === undefined
    const rows = yield* sql<{ seq: number; events: string }>`
      SELECT c.seq, c.events FROM sessions s JOIN calls c ON c.ref = s.ref
      WHERE s.ref = ${ref} AND ${callsMatching(sql, filter)}
      UNION ALL SELECT t.seq, t.events FROM sessions s JOIN texts t ON t.ref = s.ref
      WHERE s.ref = ${ref} AND ${Number(wantsTexts)} AND ${sessionsMatching(sql, filter)} AND ${during(sql, filter, "t.time")}`
    return new Map(rows.flatMap(({ seq, events }) => events.split(",").map((event) => [Number(event), seq])))
  })

const toHit = (event: Event, query: string): SearchHit =>
  compact({
    agent: event.agent,
    session: event.session,
    machine: event.origin?.machine,
    time: event.time,
    type: event.tool ? "call" : event.type === "message" ? "message" : "prompt",
    tool: event.tool?.name,
    snippet: snippetOf(searchableText(event), query)
  })

/** Newest first, and each thing once, however many of its events hold the text. */
export const search = (query: string, filter: Filter): Query<ReadonlyArray<SearchHit>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const match = toMatch(query)
    if (match === "") return []
    yield* indexEvents()
    const limit = filter.limit || Number.POSITIVE_INFINITY
    const sessions = new Map<number, ReadonlyMap<number, number>>()
    const found = new Map<number, number>()
    for (let [skipped, size] = [0, firstPage]; found.size < limit; [skipped, size] = [skipped + size, size * 8]) {
      const rows = yield* sql<{ seq: number; ref: number }>`
        SELECT e.seq, e.ref FROM search CROSS JOIN events e CROSS JOIN sessions s
        WHERE search MATCH ${match} AND e.seq = search.rowid & ${2 ** seqBits - 1} AND s.ref = e.ref AND ${ownedBy(sql, filter)}
        ORDER BY search.rowid DESC LIMIT ${size} OFFSET ${skipped}`
      for (const { seq, ref } of rows) {
        if (found.size >= limit) break
        const things = sessions.get(ref) ?? (yield* thingsIn(ref, filter))
        sessions.set(ref, things)
        const thing = things.get(seq)
        if (thing !== undefined && !found.has(thing)) found.set(thing, seq)
      }
      if (rows.length < size) break
    }
    const hits: Array<SearchHit> = []
    // A page at a time, since only the snippets are kept.
    for (const seqs = [...found.values()]; seqs.length > 0; ) {
      const page = seqs.splice(0, firstPage)
      const events = yield* eventsAt(page)
      for (const event of page.flatMap((seq) => events.get(seq) ?? [])) hits.push(toHit(event, query))
    }
    return hits.sort((a, b) => Date.parse(b.time) - Date.parse(a.time))
  })
