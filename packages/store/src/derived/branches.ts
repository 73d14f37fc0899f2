// An event's branch is in its body, which deriving does not read. So it is read only for the few sessions that switched.
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import { eventsAt } from "../bodies/read.ts"
import { column, inChunks, type Query } from "../rows.ts"
import type { Row } from "./rows.ts"

/** Rows of `usage`, each with its branch where that is not its session's first. */
export const withBranches = (rows: ReadonlyArray<Row>): Query<ReadonlyArray<Row>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const switched = yield* inChunks(
      [...new Set(rows.map(({ ref }) => ref as number))],
      (refs) =>
        sql<{ ref: number; branch: string | null }>`
          SELECT ref, branch FROM sessions WHERE switched = 1 AND ${sql.in("ref", refs)}`
    )
    if (switched.length === 0) return rows
    const first = new Map<unknown, string | null>(switched.map(({ ref, branch }) => [ref, branch]))
    const reports = yield* eventsAt(rows.flatMap(({ ref, seq }) => (first.has(ref) && seq ? Number(seq) : [])))
    return rows.map((row) => {
      const branch = column(reports.get(Number(row.seq))?.origin?.branch)
      return branch === null || branch === first.get(row.ref) ? row : { ...row, branch }
    })
  })
