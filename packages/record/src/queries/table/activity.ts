import { Activity, Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { defineSingle } from "../define.ts"
import { choice } from "../parameters.ts"

export const activity = defineSingle({
  name: "activity",
  summary: "Calls by agent and day or hour, oldest first",
  route: "/v1/activity",
  role: "read",
  input: { bucket: choice("SPAN", "What each row covers, by default a day", ["day", "hour"]) },
  output: () => Schema.Array(Activity),
  answer: (filter, { bucket = "day" }) =>
    Effect.flatMap(Store, (store) => store.activity(bucket, filter)).pipe(
      Effect.map((rows) => rows.slice(0, filter.limit || undefined))
    )
})
