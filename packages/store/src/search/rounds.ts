// Ranking reads the text, which cannot be done for every hit of a common word. So each shelf is ranked in rounds of a
// fixed size, from its newest candidates. A round is the same for every page, and costs the same in a record of any size.
import { groupBy } from "@hookline/core/derive"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Key } from "../queries/pages.ts"
import type { Query } from "../rows.ts"
import { newestOn, type Rows, type Search, shelvesFor } from "./candidates.ts"
import { bestFirst, type Found, hitsAmong, inCompany } from "./hits.ts"
import { rankPrompts } from "./prompts.ts"
import { type Shelf, shelves } from "./shelves.ts"
import { type Subject, subjectsOf } from "./subjects.ts"

/** The texts that are read for one round. */
const roundSize = 200

/** Where a round begins: its shelf, and the key that its candidates follow. */
export interface Start extends Key {
  readonly shelf: Shelf
}

export interface Round {
  readonly start: Start
  /** Its hits, best first. */
  readonly rank: Query<ReadonlyArray<Found>>
  /** The same without some sessions, and from so many candidates of each, unless none of those is a hit. */
  readonly sample: (without: ReadonlySet<number>, most: number) => Query<ReadonlyArray<Found>>
}

const roundOf = <Row extends Key & { readonly ref: number }>(
  shelf: Shelf,
  rows: ReadonlyArray<Row>,
  rank: (rows: ReadonlyArray<Row>) => Query<ReadonlyArray<Found>>
): Round => ({
  start: { shelf, time: rows[0]?.time ?? 0, seq: (rows[0]?.seq ?? 0) + 1 },
  rank: Effect.suspend(() => rank(rows)),
  sample: (without, most) =>
    Effect.gen(function* () {
      const sessions = [...groupBy(rows, ({ ref }) => ref)].filter(([ref]) => !without.has(ref))
      if (sessions.length === 0) return []
      const found = yield* rank(sessions.flatMap(([, own]) => own.slice(0, most)))
      const answered = new Set(found.map(({ row }) => row.ref))
      const rest = sessions.flatMap(([ref, own]) => (answered.has(ref) ? [] : own.slice(most)))
      return rest.length > 0 ? [...found, ...(yield* rank(rest))] : found
    })
})

/** A session is never divided. */
const inRounds = (subjects: ReadonlyArray<Subject>): ReadonlyArray<ReadonlyArray<Subject>> => {
  const rounds: Array<Array<Subject>> = []
  let room = 0
  for (const subject of subjects) {
    if (room <= 0) {
      rounds.push([])
      room = roundSize
    }
    rounds.at(-1)?.push(subject)
    // Or a few long sessions would keep all others out of the round.
    room -= Math.min(subject.prompts, roundSize / 20)
  }
  return rounds
}

const roundsOn = (search: Search, shelf: Shelf, after: Key | undefined): Rows<Round> => {
  if (shelf !== "prompts")
    // It takes more hits to fill a page with sessions, and each statement passes all of a common word's entries.
    return newestOn(search, shelf, { after, size: search.filter.by === "session" ? 5 * roundSize : roundSize }).pipe(
      Stream.grouped(roundSize),
      Stream.map((rows) =>
        roundOf(shelf, Chunk.toReadonlyArray(rows), (some) =>
          Effect.map(hitsAmong(search, some), (found) => bestFirst(inCompany(found)))
        )
      )
    )
  const follows = ({ time, seq }: Key) => !after || (time - after.time || seq - after.seq) < 0
  return Stream.fromIterableEffect(
    Effect.map(subjectsOf(search), (all) =>
      inRounds(all.filter(follows)).map((subjects) => roundOf(shelf, subjects, (some) => rankPrompts(search, some)))
    )
  )
}

/** A search's rounds in order, from the first or from one of them. */
export const roundsOf = (search: Search, from?: Start): Rows<Round> =>
  Stream.fromIterable(search.terms.length > 0 ? shelvesFor(search.filter) : []).pipe(
    Stream.filter((shelf) => !from || shelves.indexOf(shelf) >= shelves.indexOf(from.shelf)),
    Stream.flatMap((shelf) => roundsOn(search, shelf, shelf === from?.shelf ? from : undefined)),
    // One at a time, so that none is ranked before it is needed.
    Stream.rechunk(1)
  )
