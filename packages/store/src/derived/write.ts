// Replaces the derived rows of whole sessions, or of one session's tail.
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import { loopsOf } from "../patterns.ts"
import { inChunks, insertAll, type Query } from "../rows.ts"
import { tally, tallyFrom } from "../tallies.ts"
import { withBranches } from "./branches.ts"
import { type Carry, tailRows, tailSeqs } from "./carry.ts"
import { type Derived, tables, tablesBySeq } from "./rows.ts"

/** The runs that are polling get no row. */
const insertRows = (sessions: ReadonlyArray<Pick<Derived, "runs" | "rows">>): Query<void> =>
  Effect.gen(function* () {
    const loops = new Set<unknown>((yield* loopsOf(sessions.flatMap(({ runs }) => runs))).map(({ seq }) => seq))
    for (const table of tables) {
      const rows = sessions.flatMap((session) => session.rows[table])
      const kept = table === "loops" ? rows.filter(({ seq }) => loops.has(seq)) : rows
      yield* insertAll(table, table === "usage" ? yield* withBranches(kept) : kept)
    }
  })

export const writeWhole = (sessions: ReadonlyArray<Derived>): Query<void> =>
  Effect.gen(function* () {
    if (sessions.length === 0) return
    const [sql, refs] = [yield* SqlClient, sessions.map(({ ref }) => ref)]
    for (const table of tables) yield* sql`DELETE FROM ${sql(table)} WHERE ${sql.in("ref", refs)}`
    yield* insertRows(sessions)
    yield* tally(refs)
  })

export const writeTail = (derived: Derived, carry: Carry): Query<void> =>
  Effect.gen(function* () {
    const [sql, { ref }, from] = [yield* SqlClient, derived, Date.parse(carry.cut)]
    const seqsIn = tailSeqs(derived, carry)
    for (const table of tablesBySeq)
      yield* inChunks(
        seqsIn(table),
        (seqs) => sql`DELETE FROM ${sql(table)} WHERE ref = ${ref} AND ${sql.in("seq", seqs)}`
      )
    yield* sql`DELETE FROM usage WHERE ref = ${ref} AND time >= ${from}`
    yield* insertRows([{ runs: derived.runs, rows: tailRows(derived, carry) }])
    yield* tallyFrom(ref, from)
  })
