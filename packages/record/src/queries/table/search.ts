import { withProgress } from "@hookline/core/support"
import { hitTypes, isSearchCursor, SearchHit, Store, searchGroupings } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { checkCursor, defineList } from "../define.ts"
import { choice, subject } from "../parameters.ts"

const indexed = Effect.tap(Store, ({ index }) => withProgress("Indexing", index))

export const search = defineList({
  name: "search",
  summary: "Find sessions by their titles, prompts, messages, calls and output",
  route: "/v1/search",
  role: "read",
  input: {
    q: subject("text...", "The words to find, with each phrase in double quotes"),
    type: choice("TYPE", "Only hits of this type", hitTypes),
    by: choice("ROW", "A row for each", searchGroupings)
  },
  output: () => Schema.Array(SearchHit),
  delivery: "paged",
  rows: (filter, { q, type, by }) => Stream.flatMap(indexed, (store) => store.searchStream(q, { ...filter, type, by })),
  page: (filter, { q, type, by }, cursor) =>
    Effect.flatMap(Effect.zipRight(checkCursor(cursor, isSearchCursor), Store), (store) =>
      store.searchPage(q, { ...filter, type, by }, cursor)
    )
})
