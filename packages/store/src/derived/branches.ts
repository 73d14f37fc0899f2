// An event's branch is in its body, which deriving does not read. So it is read only for the few sessions that switched.
import { SqlClient } from "@effect/sql/SqlClient"
import { groupBy } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import { eventsAt } from "../bodies/read.ts"
import { column, inChunks, type Query } from "../rows.ts"
import type { Row } from "./rows.ts"

interface Switched {
  readonly ref: number
  readonly branch: string | null
  /** That of its last row which is there already. */
  readonly last: string | null
}

/**
 * Rows of `usage`, each with its branch where that is not its session's first. One that names none, as during a rebase,
 * has the branch before it.
 */
export const withBranches = (rows: ReadonlyArray<Row>): Query<ReadonlyArray<Row>> =>
  Effect.gen(function* () {
    const [sql, bySession] = [yield* SqlClient, groupBy(rows, ({ ref }) => ref as number)]
    const switched = yield* inChunks(
      [...bySession.keys()],
      (refs) => sql<Switched>`
        SELECT s.ref, s.branch, (
          SELECT u.branch FROM usage u WHERE u.ref = s.ref ORDER BY u.time DESC, coalesce(u.seq, 0) DESC LIMIT 1
        ) AS last FROM sessions s WHERE s.switched = 1 AND ${sql.in("s.ref", refs)}`
    )
    const branches = new Map<Row, string | null>()
    for (const { ref, branch: first, last } of switched) {
      const own = (bySession.get(ref) ?? []).toSorted(
        (a, b) => Number(a.time) - Number(b.time) || Number(a.seq) - Number(b.seq)
      )
      const reports = yield* eventsAt(own.flatMap(({ seq }) => (seq ? Number(seq) : [])))
      let branch = last
      for (const row of own) {
        branch = column(reports.get(Number(row.seq))?.origin?.branch) ?? branch
        if (branch !== first) branches.set(row, branch)
      }
    }
    return rows.map((row) => (branches.has(row) ? { ...row, branch: branches.get(row) } : row))
  })
