// Replaces the derived rows of whole sessions, or of one session's tail.
import { SqlClient } from "@effect/sql/SqlClient"
import type { Event } from "@hookline/core"
import * as Effect from "effect/Effect"
import { loopsOf } from "../patterns.ts"
import { inChunks, insertAll, type Query } from "../rows.ts"
import { tally, tallyFrom } from "../tallies.ts"
import { type Carry, tailRows, tailSeqs } from "./carry.ts"
import { type Derived, type Rows, tables, tablesBySeq } from "./rows.ts"

const withoutPolling = ({ runs, seqOf }: Derived, rows: Rows): Query<Rows> =>
  Effect.map(loopsOf(rows.loops.length > 0 ? runs : [], seqOf), (loops) => {
    const seqs = new Set<unknown>(loops.map(({ first }) => seqOf(first.events[0] as Event)))
    return { ...rows, loops: rows.loops.filter(({ seq }) => seqs.has(seq)) }
  })

export const writeWhole = (sessions: ReadonlyArray<Derived>): Query<void> =>
  Effect.gen(function* () {
    if (sessions.length === 0) return
    const [sql, refs] = [yield* SqlClient, sessions.map(({ ref }) => ref)]
    const all: Array<Rows> = []
    for (const one of sessions) all.push(one.runs.length > 0 ? yield* withoutPolling(one, one.rows) : one.rows)
    for (const table of tables) {
      yield* sql`DELETE FROM ${sql(table)} WHERE ${sql.in("ref", refs)}`
      yield* insertAll(
        table,
        all.flatMap((rows) => rows[table])
      )
    }
    yield* tally(refs)
  })

export const writeTail = (derived: Derived, carry: Carry): Query<void> =>
  Effect.gen(function* () {
    const [sql, { ref }, from] = [yield* SqlClient, derived, Date.parse(carry.cut)]
    const [{ own, ofTurns }, rows] = [
      tailSeqs(derived, carry),
      yield* withoutPolling(derived, tailRows(derived, carry))
    ]
    for (const table of tablesBySeq)
      yield* inChunks(
        table === "turns" ? ofTurns : own,
        (seqs) => sql`DELETE FROM ${sql(table)} WHERE ref = ${ref} AND ${sql.in("seq", seqs)}`
      )
    yield* sql`DELETE FROM usage WHERE ref = ${ref} AND time >= ${from}`
    for (const table of tables) yield* insertAll(table, rows[table])
    yield* tallyFrom(ref, from)
  })
