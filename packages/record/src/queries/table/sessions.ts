import { totalTokens } from "@hookline/core/derive"
import { type Filter, isCursor, Store } from "@hookline/store"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { PricedSession, pricedSessions } from "../cost.ts"
import { checkCursor, defineList, fromStart } from "../define.ts"
import { choice } from "../parameters.ts"

const latestFirst = (filter: Filter) =>
  Stream.flatMap(Store, (store) => store.sessionsStream(filter)).pipe(
    Stream.mapChunksEffect((some) => Effect.map(pricedSessions(Chunk.toReadonlyArray(some)), Chunk.fromIterable))
  )

const dearer = (a: PricedSession, b: PricedSession): number =>
  (b.costUsd ?? 0) - (a.costUsd ?? 0) || totalTokens(b.usage) - totalTokens(a.usage)

/** The store keeps no prices, so every session is priced, and only the dearest are kept. */
const dearestFirst = fromStart(({ limit, ...filter }) =>
  Stream.runFold(Stream.chunks(latestFirst(filter)), [] as ReadonlyArray<PricedSession>, (kept, some) =>
    [...kept, ...some].sort(dearer).slice(0, limit || undefined)
  )
)

export const sessions = defineList({
  name: "sessions",
  summary: "List sessions, most recently active first or dearest first",
  route: "/v1/sessions",
  role: "read",
  input: { sort: choice("ORDER", "What comes first, by default the most recent", ["recent", "cost"]) },
  output: () => Schema.Array(PricedSession),
  delivery: "paged",
  rows: (filter, { sort }) => (sort === "cost" ? dearestFirst.rows(filter, {}) : latestFirst(filter)),
  page: (filter, { sort }, cursor) =>
    Effect.gen(function* () {
      if (sort === "cost") return yield* dearestFirst.page(filter, {}, cursor)
      yield* checkCursor(cursor, isCursor)
      const page = yield* (yield* Store).sessionsPage(filter, cursor)
      return { ...page, items: yield* pricedSessions(page.items) }
    })
})
