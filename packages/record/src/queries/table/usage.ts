import { groupBy } from "@hookline/core/derive"
import { compact } from "@hookline/core/support"
import { type Filter, type Grouping, Store, type UsageGrouping, usageGroupings } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import { Priced, pricedUsage, refuseFilterOnCalls } from "../cost.ts"
import { type Answering, defineList, fromStart } from "../define.ts"
import { oneOrTwo } from "../parameters.ts"

const text = Schema.optional(Schema.String)
const groups = Record.fromIterableWith(usageGroupings, (by) => [by, text]) as Record<UsageGrouping, typeof text>

const UsageRow = Schema.Struct({ ...groups, title: text, ...Priced.fields })
type Rows = ReadonlyArray<typeof UsageRow.Type>

interface Asked {
  readonly by?: ReadonlyArray<UsageGrouping | "total"> | undefined
}

/** An id alone tells nobody which session it was. */
const withSessions = (rows: Rows, filter: Filter): Answering<Rows> =>
  Effect.gen(function* () {
    const ids = new Set(rows.slice(0, filter.limit || undefined).flatMap(({ session }) => session || []))
    const sessions = groupBy(yield* (yield* Store).sessionsNamed([...ids], filter), ({ session }) => session)
    return rows.map((row) => {
      const [{ agent, project, title } = {}] = sessions.get(row.session ?? "") ?? []
      return compact({ ...row, agent: row.agent ?? agent, project: row.project ?? project, title })
    })
  })

/** All the rows of the query `usage`, and their total. */
export const usageWithTotal = (
  filter: Filter,
  { by = ["day"] }: Asked
): Answering<{ readonly rows: Rows; readonly total: Priced }> =>
  Effect.gen(function* () {
    yield* refuseFilterOnCalls(filter)
    const [first, second] = by.filter((name) => name !== "total")
    const grouping: Grouping = first && second ? [first, second] : (first ?? "agent")
    const { groups, total } = yield* pricedUsage(grouping, filter)
    if (!first) return { rows: [total], total }
    const rows = groups.map(({ group, subgroup, ...figures }) => ({
      ...{ [first]: group, ...(second && { [second]: subgroup }) },
      ...figures
    }))
    return { rows: by.includes("session") ? yield* withSessions(rows, filter) : rows, total }
  })

export const usage = defineList({
  name: "usage",
  summary: "Tokens and cost, by period, agent, model, project, branch or session",
  route: "/v1/usage",
  role: "read",
  input: {
    by: oneOrTwo(
      "BY",
      "What to group by, by default the day, or a pair such as week,model",
      [...usageGroupings, "total"],
      ["total"]
    )
  },
  output: () => Schema.Array(UsageRow),
  ...fromStart((filter, input: Asked) => Effect.map(usageWithTotal(filter, input), ({ rows }) => rows))
})
