import { Registry } from "@hookline/core"
import { findLimitWindows, LimitWindow } from "@hookline/insights"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { prices, refuseFilterOnCalls } from "../cost.ts"
import { defineList, fromStart } from "../define.ts"

export const limits = defineList({
  name: "limits",
  summary: "What subscriptions have used: rate limits, premium requests and usage windows",
  route: "/v1/limits",
  role: "read",
  input: {},
  output: () => Schema.Array(LimitWindow),
  ...fromStart((filter) =>
    Effect.gen(function* () {
      yield* refuseFilterOnCalls(filter)
      const windows = (yield* Registry).plugins.flatMap(({ id, agent }) =>
        agent?.usageWindowHours ? [[id, agent.usageWindowHours] as const] : []
      )
      return yield* findLimitWindows(filter, new Map(windows), yield* prices)
    })
  )
})
