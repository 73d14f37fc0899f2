import { SqlClient } from "@effect/sql/SqlClient"
import type { Outcome } from "@hookline/core"
import { type Call, describeCall } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import { eventsAt } from "../bodies/read.ts"
import { callsMatching, type Filter } from "../filter.ts"
import type { Query } from "../rows.ts"
import { following, type Key, type Listing, upTo } from "./pages.ts"

/** The columns of `calls` that lead to a call's events. */
export interface CallRow {
  readonly events: string
  readonly outcome: Outcome
  readonly open: number
}

export const seqsOf = (row: Pick<CallRow, "events">): ReadonlyArray<number> => row.events.split(",").map(Number)

/** The place of the event whose id a call or a text has: the first that was stored, as core's `idOf` has it. */
export const namingSeqOf = (row: Pick<CallRow, "events">): number => seqsOf(row).reduce((a, b) => Math.min(a, b))

/** Each row with its whole call, content included. One whose events have just been pruned is left out. */
export const withCalls = <Row extends CallRow>(rows: ReadonlyArray<Row>): Query<ReadonlyArray<readonly [Row, Call]>> =>
  Effect.map(eventsAt(rows.flatMap(seqsOf)), (stored) =>
    rows.flatMap((row) => {
      const events = seqsOf(row).flatMap((seq) => stored.get(seq) ?? [])
      const id = (stored.get(namingSeqOf(row)) ?? events[0])?.id
      return id ? [[row, describeCall({ id, events, outcome: row.outcome, open: row.open === 1 })] as const] : []
    })
  )

export const loadCalls = (rows: ReadonlyArray<CallRow>): Query<ReadonlyArray<Call>> =>
  Effect.map(withCalls(rows), (pairs) => pairs.map(([, call]) => call))

/** The real calls, newest first. */
export const callListing = (filter: Filter): Listing<CallRow & Key, Call> => ({
  rows: (after, size) =>
    Effect.flatMap(
      SqlClient,
      (sql) => sql<CallRow & Key>`
        SELECT c.time, c.seq, c.events, c.outcome, c.open FROM calls c JOIN sessions s ON s.ref = c.ref
        WHERE ${callsMatching(sql, filter)} AND ${following(sql, after, "c.time", "c.seq")}
        ORDER BY c.time DESC, c.seq DESC LIMIT ${size}`
    ).pipe(Effect.map(upTo(size))),
  load: withCalls
})
