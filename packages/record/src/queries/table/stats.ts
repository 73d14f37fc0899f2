import { countAside } from "@hookline/hook-runtime"
import { Stats, Store, Totals } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { costing, Priced, withoutCost } from "../cost.ts"
import { defineSingle } from "../define.ts"

/** The totals, and how many payloads are missing from them because they could not be read. */
export const Figures = Schema.Struct({
  ...Stats.fields,
  usage: Priced,
  byAgent: Schema.Array(Schema.Struct({ agent: Schema.String, ...Totals.fields, usage: Priced })),
  /** Why there is no cost. The tokens are then those of the whole sessions. */
  costOmitted: Schema.optional(Schema.String),
  keptAside: Schema.Int
})

export const stats = defineSingle({
  name: "stats",
  summary: "Failure rates by agent and tool, slow tools, long turns and loops",
  route: "/v1/stats",
  role: "read",
  input: {},
  output: () => Figures,
  answer: (filter) =>
    Effect.gen(function* () {
      const totals = yield* (yield* Store).stats(filter)
      const { total, of, ...omitted } = yield* costing("agent", filter)
      return {
        ...totals,
        usage: total ?? withoutCost(totals.usage),
        byAgent: totals.byAgent.map((row) => ({ ...row, usage: of(row.agent) ?? withoutCost(row.usage) })),
        byTool: totals.byTool.slice(0, filter.limit || undefined),
        ...omitted,
        keptAside: yield* countAside
      }
    })
})
