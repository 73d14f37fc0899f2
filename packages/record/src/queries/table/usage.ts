import { type Filter, type UsageGrouping, usageGroupings } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import { filterOnCalls, notByCall, Priced, pricedUsage } from "../cost.ts"
import { type Answering, defineList, fromStart } from "../define.ts"
import { QueryError } from "../errors.ts"
import { choice } from "../parameters.ts"

const groups = Record.fromIterableWith(usageGroupings, (by) => [by, Schema.optional(Schema.String)]) as Record<
  UsageGrouping,
  Schema.optional<typeof Schema.String>
>

const UsageRow = Schema.Struct({ ...groups, ...Priced.fields })

interface Grouping {
  readonly by?: UsageGrouping | "total" | undefined
}

/** All the rows of the query `usage`, and their total. */
export const usageWithTotal = (
  filter: Filter,
  { by = "day" }: Grouping
): Answering<{ readonly rows: ReadonlyArray<typeof UsageRow.Type>; readonly total: Priced }> => {
  const parameter = filterOnCalls(filter)
  const problem = `cannot apply to tokens or cost: ${notByCall}. Leave it out, or ask \`sessions\` for those with such a call.`
  if (parameter !== undefined) return new QueryError({ reason: "invalid", parameter, problem })
  return Effect.map(pricedUsage(by === "total" ? "agent" : by, filter), ({ groups, total }) => ({
    rows: by === "total" ? [total] : groups.map(({ group, ...figures }) => ({ [by]: group, ...figures })),
    total
  }))
}

export const usage = defineList({
  name: "usage",
  summary: "Tokens and cost, by day, agent, model, project or session",
  route: "/v1/usage",
  role: "read",
  input: { by: choice("BY", "What to group by, by default the day", [...usageGroupings, "total"]) },
  output: () => Schema.Array(UsageRow),
  ...fromStart((filter, input: Grouping) => Effect.map(usageWithTotal(filter, input), ({ rows }) => rows))
})
