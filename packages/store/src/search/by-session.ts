// A search with one row for each session, in the order of their best hits.
import { SqlClient } from "@effect/sql/SqlClient"
import { groupBy } from "@hookline/core/derive"
import { compact } from "@hookline/core/support"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { Dialect } from "../dialect/dialect.ts"
import { namingSeqOf } from "../queries/calls.ts"
import type { Query } from "../rows.ts"
import { type Candidate, newestOn, type Rows, type Search, shelvesFor, type Within } from "./candidates.ts"
import { bestFirst, type Found, hitsAmong, readEach } from "./hits.ts"
import { roundsOf } from "./rounds.ts"
import { type Shelf, shelves } from "./shelves.ts"
import { holdsAll } from "./terms.ts"

/** The hits that a row shows, and the number of a session's other candidates that are read to find so many. */
const [shown, considered] = [3, 6]

/** A session, with its best hits in the first round that has any. */
export interface Lead {
  readonly ref: number
  readonly shelf: Shelf
  readonly found: ReadonlyArray<Found>
}

/** The sessions that have hits, best first. */
export const leadsOf = (search: Search): Rows<Lead> =>
  Stream.suspend(() => {
    const [seen, begun] = [new Set<number>(), new Set<Shelf>()]
    return Stream.mapConcatEffect(roundsOf(search), ({ start: { shelf }, sample }) => {
      // Only a common word has more than one round, and there a session may fill most of each.
      const most = begun.has(shelf) ? considered : Infinity
      begun.add(shelf)
      return Effect.map(sample(seen, most), (all) =>
        Array.from(
          groupBy(all, ({ row }) => row.ref),
          ([ref, found]) => {
            seen.add(ref)
            return { ref, shelf, found }
          }
        )
      )
    })
  })

/** The events of some sessions that hold all the terms, on one shelf after another. */
const matchesIn = (search: Search, leads: ReadonlyArray<Lead>): Rows<Candidate> =>
  Stream.unwrap(
    Effect.gen(function* () {
      const [sql, dialect, refs] = [yield* SqlClient, yield* Dialect, leads.map(({ ref }) => ref)]
      const [span] = yield* sql<Omit<Within, "refs">>`
        SELECT coalesce(min(time), 0) AS since, coalesce(max(time), 0) AS until FROM events WHERE ${sql.in("ref", refs)}`
      // A session has no hit before its lead's shelf, and a lead among the prompts has all that are there.
      const first = Math.max(1, Math.min(...leads.map(({ shelf }) => shelves.indexOf(shelf))))
      const candidates = Stream.flatMap(
        Stream.fromIterable(shelvesFor(search.filter).filter((shelf) => shelves.indexOf(shelf) >= first)),
        (shelf) => newestOn(search, shelf, { size: 10_000 }, span && { ...span, refs })
      )
      if (dialect.search.isExact) return candidates
      return Stream.mapConcatEffect(Stream.chunks(candidates), (rows) =>
        readEach(search, Chunk.toReadonlyArray(rows), ({ row, words }) =>
          holdsAll(words, search.terms) ? row : undefined
        )
      )
    })
  )

/** Each session's best hit, with the next best and the number of the rest. */
export const summarise = (search: Search, leads: ReadonlyArray<Lead>): Query<ReadonlyArray<Found>> =>
  Effect.gen(function* () {
    if (leads.length === 0) return []
    const tallies = new Map(
      leads.map(({ ref, found }) => [
        ref,
        { things: new Set(found.map(({ row }) => namingSeqOf(row))), wanted: found.length < shown ? considered : 0 }
      ])
    )
    const spare: Array<Candidate> = []
    yield* Stream.runForEachChunk(matchesIn(search, leads), (rows) =>
      Effect.sync(() => {
        for (const row of rows) {
          const [tally, thing] = [tallies.get(row.ref), namingSeqOf(row)]
          if (!tally || tally.things.has(thing)) continue
          tally.things.add(thing)
          if (tally.wanted-- > 0) spare.push(row)
        }
      })
    )
    const further = groupBy(bestFirst(yield* hitsAmong(search, spare)), ({ row }) => row.ref)
    return leads.flatMap(({ ref, found }) => {
      const [best, ...next] = [...found, ...(further.get(ref) ?? [])].slice(0, shown)
      const others = next.map(({ hit: { id, time, type, tool, snippet } }) =>
        compact({ id, time, type, tool, snippet })
      )
      const more = (tallies.get(ref)?.things.size ?? 0) - 1 - others.length
      return best ? { ...best, hit: { ...best.hit, others, more } } : []
    })
  })
