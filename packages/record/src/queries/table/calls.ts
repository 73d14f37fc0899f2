import { CallShape, isCursor, Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { checkCursor, defineList } from "../define.ts"

export const calls = defineList({
  name: "calls",
  command: "list",
  summary: "List tool calls, newest first",
  route: "/v1/calls",
  role: "read",
  pageRows: 500,
  input: {},
  output: () => Schema.Array(CallShape),
  delivery: "paged",
  rows: (filter) => Stream.flatMap(Store, (store) => store.calls(filter)),
  page: (filter, _, cursor) =>
    Effect.flatMap(Effect.zipRight(checkCursor(cursor, isCursor), Store), (store) => store.callsPage(filter, cursor))
})
