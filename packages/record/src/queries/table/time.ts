import { findTimeSpent, TimeSpent } from "@hookline/insights"
import * as Effect from "effect/Effect"
import { defineSingle } from "../define.ts"

export const time = defineSingle({
  name: "time",
  summary: "Where the time went: commands, the model, polling, and waiting for you",
  route: "/v1/time",
  role: "read",
  input: {},
  output: () => TimeSpent,
  answer: (filter) =>
    Effect.map(findTimeSpent(filter), (spent) => {
      const cut = <Row>(rows: ReadonlyArray<Row>) => rows.slice(0, filter.limit || undefined)
      return { ...spent, commands: cut(spent.commands), tools: cut(spent.tools), rereads: cut(spent.rereads) }
    })
})
