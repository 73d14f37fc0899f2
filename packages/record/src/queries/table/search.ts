import { withProgress } from "@hookline/core/support"
import { isCursor, SearchHit, Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { checkCursor, defineList } from "../define.ts"
import { subject } from "../parameters.ts"

const indexed = Effect.tap(Store, ({ index }) => withProgress("Indexing", index))

export const search = defineList({
  name: "search",
  summary: "Find text in prompts, messages, calls, diffs, output and decisions",
  route: "/v1/search",
  role: "read",
  input: { q: subject("text...", "The words to find") },
  output: () => Schema.Array(SearchHit),
  delivery: "paged",
  rows: (filter, { q }) => Stream.flatMap(indexed, (store) => store.searchStream(q, filter)),
  page: (filter, { q }, cursor) =>
    Effect.flatMap(Effect.zipRight(checkCursor(cursor, isCursor), Store), (store) =>
      store.searchPage(q, filter, cursor)
    )
})
