import { findHabits, Habit, JudgedPath } from "@hookline/insights"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Priced, prices } from "../cost.ts"
import { defineSingle } from "../define.ts"
import { leadingPaths } from "./paths.ts"
import { Figures, stats } from "./stats.ts"

const topPaths = 5
const topHabits = 3

export const report = defineSingle({
  name: "report",
  summary: "One screen: what the agents did, what it cost, and what keeps failing",
  route: "/v1/report",
  role: "read",
  input: {},
  output: () =>
    Schema.Struct({
      ...Figures.fields,
      cost: Schema.optional(Priced),
      habits: Schema.optional(Schema.Array(Habit)),
      paths: Schema.Array(JudgedPath)
    }),
  answer: ({ limit = topPaths, ...filter }) =>
    Effect.gen(function* () {
      const totals = yield* stats.answer(filter, {})
      const cost = totals.costOmitted === undefined && {
        cost: totals.usage,
        habits: (yield* findHabits(filter, yield* prices)).slice(0, topHabits)
      }
      return { ...totals, ...cost, paths: yield* leadingPaths({ ...filter, outcome: "failed", limit }) }
    })
})
