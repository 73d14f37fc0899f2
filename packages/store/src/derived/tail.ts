// Finds the last settlement of a session that its new events leave standing.
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import { type EventRow, inChunks, type Query } from "../rows.ts"
import { type Carry, type Resumed, resume } from "./carry.ts"
import { headOf } from "./heads.ts"
import { carryAt, cutsIn, hashTies } from "./settlements.ts"

/** A session as it was derived from a settlement. */
export interface Tail extends Resumed {
  readonly carry: Carry
}

/** What came of looking for one. */
export interface Found {
  readonly tail?: Tail | undefined
  /** Some settlement did not stand. */
  readonly wentBack: boolean
}

/** Call it only for a session whose stored events have not changed since it was last derived. */
export const deriveTail = (ref: number): Query<Found> =>
  Effect.gen(function* () {
    const [sql, cuts] = [yield* SqlClient, yield* cutsIn(ref)]
    // Where it is not known how far back to go, each step is longer, so that all together cost little more than the last.
    for (let [index, stride] = [cuts.length - 1, 1]; index >= 0; ) {
      const carry = yield* carryAt(ref, cuts[index]?.cut ?? "")
      if (!carry) break
      const fresh =
        yield* sql<EventRow>`SELECT seq, id, head FROM events WHERE ref = ${ref} AND seq > ${carry.seen} ORDER BY seq`
      const later = fresh.map((row) => [headOf(row), row.seq] as const)
      const [earliest = carry.cut] = later.map(([{ time }]) => time).sort()
      if (earliest < carry.cut) {
        index = cuts.findLastIndex(({ cut }) => cut <= earliest)
        continue
      }
      const known = yield* inChunks(
        carry.seqs,
        (seqs) => sql<EventRow>`SELECT seq, id, head FROM events WHERE ${sql.in("seq", seqs)} ORDER BY seq`
      )
      const seqs = new Map([...known.map((row) => [headOf(row), row.seq] as const), ...later])
      const resumed = resume(ref, [...seqs.keys()], (event) => seqs.get(event), carry)
      const sought = resumed.sought && hashTies(resumed.sought)
      const tied = sought ? cuts.slice(0, index + 1).findIndex(({ offers }) => offers(sought)) : -1
      if (sought && tied < 0 && resumed.digest === carry.digest)
        return { tail: { ...resumed, carry }, wentBack: index < cuts.length - 1 }
      index = tied < 0 ? index - stride : tied - 1
      stride *= 8
    }
    return { wentBack: cuts.length > 0 }
  })
