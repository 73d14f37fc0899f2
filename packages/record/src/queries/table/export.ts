import { Event } from "@hookline/core"
import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { checkCursor, defineList, isCount } from "../define.ts"

export const events = defineList({
  name: "export",
  summary: "The recorded events, in the order in which they were stored",
  route: "/v1/export",
  role: "read",
  input: {},
  output: () => Schema.Array(Event),
  delivery: "streamed",
  rows: (filter) => Stream.flatMap(Store, (store) => store.events(filter)),
  page: (filter, _, cursor = "0") =>
    Effect.gen(function* () {
      yield* checkCursor(cursor, isCount)
      const { events, next } = yield* (yield* Store).eventsAfter(Number(cursor), filter, filter.limit)
      return { items: events, next: next > Number(cursor) ? String(next) : undefined }
    })
})
