import { isCursor, Store } from "@hookline/store"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { PricedSession, pricedSessions } from "../cost.ts"
import { checkCursor, defineList } from "../define.ts"

export const sessions = defineList({
  name: "sessions",
  summary: "List sessions, most recently active first",
  route: "/v1/sessions",
  role: "read",
  input: {},
  output: () => Schema.Array(PricedSession),
  delivery: "paged",
  rows: (filter) =>
    Stream.flatMap(Store, (store) => store.sessionsStream(filter)).pipe(
      Stream.mapChunksEffect((some) => Effect.map(pricedSessions(Chunk.toReadonlyArray(some)), Chunk.fromIterable))
    ),
  page: (filter, _, cursor) =>
    Effect.gen(function* () {
      yield* checkCursor(cursor, isCursor)
      const page = yield* (yield* Store).sessionsPage(filter, cursor)
      return { ...page, items: yield* pricedSessions(page.items) }
    })
})
