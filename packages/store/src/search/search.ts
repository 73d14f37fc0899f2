// A search as a stream, and in pages.
import * as Arr from "effect/Array"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Page } from "../queries/pages.ts"
import type { Query } from "../rows.ts"
import { leadsOf, summarise } from "./by-session.ts"
import type { Rows, Search } from "./candidates.ts"
import { finish } from "./hits.ts"
import { indexEvents, indexedTo } from "./index-events.ts"
import { roundsOf, type Start } from "./rounds.ts"
import type { SearchFilter, SearchHit } from "./shapes.ts"
import { shelves } from "./shelves.ts"
import { snippetsFor } from "./snippet.ts"
import { termsOf } from "./terms.ts"

/** Where a page begins: so many rows after the start of a round, or of the whole search. */
interface Place {
  readonly skip: number
  readonly from?: Start | undefined
}

const toCursor = ({ upTo }: Search, { skip, from }: Place): string =>
  `s${[upTo, skip, ...(from ? [shelves.indexOf(from.shelf), from.time, from.seq] : [])].map((part) => part.toString(36)).join("_")}`

/** Whether some text has the form of a search's `next`. */
export const isSearchCursor = (text: string): boolean =>
  /^s[\da-z]{1,10}_[\da-z]{1,10}(_[0-3]_-?[\da-z]{1,10}_[\da-z]{1,10})?$/.test(text)

const fromCursor = (cursor: string): Place & { readonly upTo: number } => {
  const [upTo = 0, skip = 0, nth = -1, time = 0, seq = 0] = cursor
    .slice(1)
    .split("_")
    .map((part) => Number.parseInt(part, 36))
  const shelf = shelves[nth]
  return { upTo, skip, from: shelf && { shelf, time, seq } }
}

/** The index first, so that every event that can be found has its call or text. */
const begin = (text: string, filter: SearchFilter, refresh: Query<unknown>, upTo = Infinity): Query<Search> =>
  Effect.map(Effect.zipLeft(Effect.zipRight(indexEvents(), indexedTo), refresh), (indexed) => {
    const terms = termsOf(text)
    return { terms, filter, upTo: Math.min(upTo, indexed), snippetOf: snippetsFor(terms) }
  })

const sessionsAtOnce = 50

/** The hits from a place on, best first, each with its own place. */
const placed = (search: Search, { skip, from }: Place) =>
  Stream.mapConcatEffect(roundsOf(search, from), ({ start, rank }) =>
    Effect.map(rank, (all) => all.map((found, nth) => ({ found, place: { skip: nth, from: start } })))
  ).pipe(Stream.drop(skip))

const upToLimit = <A>(rows: Rows<A>, limit: number | undefined): Rows<A> => (limit ? Stream.take(rows, limit) : rows)

/** Every row up to the filter's limit, in bounded memory. */
export const searchStream = (text: string, filter: SearchFilter, refresh: Query<unknown>): Rows<SearchHit> =>
  Stream.flatMap(begin(text, filter, refresh), (search) => {
    const batches =
      filter.by === "session"
        ? Stream.mapEffect(Stream.grouped(upToLimit(leadsOf(search), filter.limit), sessionsAtOnce), (leads) =>
            summarise(search, Chunk.toReadonlyArray(leads))
          )
        : Stream.map(Stream.chunks(upToLimit(placed(search, { skip: 0 }), filter.limit)), (rows) =>
            Array.from(rows, ({ found }) => found)
          )
    return Stream.mapConcatEffect(batches, finish)
  })

/** A page's rows, and the first one beyond it. */
const onePage = <A>(rows: Rows<A>, limit: number | undefined): Query<readonly [ReadonlyArray<A>, A | undefined]> =>
  Effect.map(Stream.runCollect(upToLimit(rows, limit && limit + 1)), (chunk) => {
    const all = Chunk.toReadonlyArray(chunk)
    return limit ? [all.slice(0, limit), all[limit]] : [all, undefined]
  })

/** `limit` rows, from the start or from an earlier page's `next`. Nothing follows text that is no cursor. */
export const searchPage = (
  text: string,
  filter: SearchFilter,
  refresh: Query<unknown>,
  cursor?: string
): Query<Page<SearchHit>> =>
  Effect.gen(function* () {
    if (cursor !== undefined && !isSearchCursor(cursor)) return { items: [] }
    const { upTo, ...place } = cursor === undefined ? { upTo: undefined, skip: 0 } : fromCursor(cursor)
    const search = yield* begin(text, filter, refresh, upTo)
    const nextAt = (next: Place | undefined) => next && { next: toCursor(search, next) }
    if (filter.by !== "session") {
      const [rows, beyond] = yield* onePage(placed(search, place), filter.limit)
      return { items: yield* finish(rows.map(({ found }) => found)), ...nextAt(beyond?.place) }
    }
    // Whether a session has been given depends on every earlier round, so each page passes them again.
    const [leads, beyond] = yield* onePage(Stream.drop(leadsOf(search), place.skip), filter.limit)
    const found = yield* Effect.forEach(Arr.chunksOf(leads, sessionsAtOnce), (some) => summarise(search, some))
    return { items: yield* finish(found.flat()), ...nextAt(beyond && { skip: place.skip + leads.length }) }
  })
