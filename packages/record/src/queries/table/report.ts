import { JudgedPath } from "@hookline/insights"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Priced } from "../cost.ts"
import { defineSingle } from "../define.ts"
import { leadingPaths } from "./paths.ts"
import { Figures, stats } from "./stats.ts"

const topPaths = 5

export const report = defineSingle({
  name: "report",
  summary: "One screen: what the agents did, what it cost, and what keeps failing",
  route: "/v1/report",
  role: "read",
  input: {},
  output: () => Schema.Struct({ ...Figures.fields, cost: Schema.optional(Priced), paths: Schema.Array(JudgedPath) }),
  answer: ({ limit = topPaths, ...filter }) =>
    Effect.gen(function* () {
      const totals = yield* stats.answer(filter, {})
      const cost = totals.costOmitted === undefined && { cost: totals.usage }
      return { ...totals, ...cost, paths: yield* leadingPaths({ ...filter, outcome: "failed", limit }) }
    })
})
