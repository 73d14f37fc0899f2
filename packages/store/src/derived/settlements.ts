// The table of settlements. Ties are kept as hashes of 53 bits, in order, so that many are read and searched at little cost.
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import { insertAll, type Query } from "../rows.ts"
import type { Carry } from "./carry.ts"
import type { Settled } from "./settle.ts"

/** Two ties with one hash only make more of a session be derived. */
const hashOf = (tie: string): number => {
  let [high, low] = [0xdeadbeef, 0x41c6ce57]
  for (let index = 0; index < tie.length; index++) {
    const code = tie.charCodeAt(index)
    high = Math.imul(high ^ code, 2654435761)
    high ^= high >>> 15
    low = Math.imul(low ^ code, 1597334677)
    low ^= low >>> 13
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0)
}

/** The hashes of some ties, in order. */
export const hashTies = (ties: ReadonlyArray<string>): Float64Array =>
  new Float64Array(ties.map(hashOf)).sort().filter((hash, index, all) => hash !== all[index - 1])

/** A settlement without its carry. */
export interface Cut {
  readonly cut: string
  /** Whether the events between the cut before and this one offer any of some hashed ties. */
  readonly offers: (sought: Float64Array) => boolean
}

const overlap = (a: Float64Array, b: Float64Array): boolean => {
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; ) {
    const difference = (a[i] as number) - (b[j] as number)
    if (difference === 0) return true
    if (difference < 0) i++
    else j++
  }
  return false
}

const decode = (text: string): Float64Array => new Float64Array(new Uint8Array(Buffer.from(text, "base64")).buffer)

/** A session's cuts, in order. */
export const cutsIn = (ref: number): Query<ReadonlyArray<Cut>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* sql<
      Record<"cut" | "ties", string>
    >`SELECT cut, ties FROM settlements WHERE ref = ${ref} ORDER BY cut`
    return rows.map(({ cut, ties }) => ({ cut, offers: (sought) => overlap(decode(ties), sought) }))
  })

export const carryAt = (ref: number, cut: string): Query<Carry | undefined> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const [row] = yield* sql<{ carry: string }>`SELECT carry FROM settlements WHERE ref = ${ref} AND cut = ${cut}`
    return row && (JSON.parse(row.carry) as Carry)
  })

/** Replaces a session's settlements after a cut. */
export const saveSettlements = (ref: number, after: string, made: ReadonlyArray<Settled>): Query<void> =>
  Effect.gen(function* () {
    yield* (yield* SqlClient)`DELETE FROM settlements WHERE ref = ${ref} AND cut > ${after}`
    yield* insertAll(
      "settlements",
      made.map(({ carry, ties }) => ({
        ...{ ref, cut: carry.cut, carry: JSON.stringify(carry) },
        ties: Buffer.from(hashTies(ties).buffer).toString("base64")
      }))
    )
  })
