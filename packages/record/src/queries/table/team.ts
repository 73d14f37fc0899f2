import { sumUsage } from "@hookline/core/derive"
import { compact } from "@hookline/core/support"
import { type Filter, Store, type TeamGrouping, TeamShare, teamGroupings } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { costing, Priced, withoutCost } from "../cost.ts"
import { type Answering, defineList, fromStart } from "../define.ts"
import { choice } from "../parameters.ts"

const TeamRow = Schema.Struct({
  ...TeamShare.fields,
  usage: Priced,
  /** Why there is no cost. The tokens are then those of the whole sessions. */
  costOmitted: Schema.optional(Schema.String),
  lastEventAt: Schema.optional(Schema.String),
  /** When a machine's token was last used. */
  lastContactAt: Schema.optional(Schema.String)
})

const noWork = { sessions: 0, prompts: 0, calls: 0, failed: 0, denied: 0, usage: withoutCost(sumUsage([])), agents: [] }

/** Busiest first. Unless more than time is filtered, machines that have a token and sent nothing come last. */
const teamRows = (filter: Filter, by: TeamGrouping): Answering<ReadonlyArray<typeof TeamRow.Type>> =>
  Effect.gen(function* () {
    const store = yield* Store
    const { of, costOmitted } = yield* costing(by, filter)
    const shares = (yield* store.team(by, filter)).map((share) =>
      compact({ ...share, usage: of(share.name) ?? withoutCost(share.usage), costOmitted })
    )
    if (by !== "machine") return shares
    const tokens = yield* store.tokens.list
    const { since: _since, until: _until, limit: _limit, machine, ...narrowing } = filter
    const active = new Set(shares.map(({ name }) => name))
    const silent = Object.values(narrowing).some((value) => value !== undefined)
      ? []
      : tokens.filter(({ name, role }) => role === "ingest" && !active.has(name) && name === (machine ?? name))
    const contacts = new Map(tokens.map(({ name, lastUsedAt }) => [name, lastUsedAt]))
    return [...shares, ...silent.map(({ name }) => ({ name, ...noWork }))].map((row) =>
      compact({ ...row, lastContactAt: contacts.get(row.name ?? "") })
    )
  })

export const team = defineList({
  name: "team",
  summary: "Totals by machine, user or repository",
  route: "/v1/team",
  role: "read",
  input: { by: choice("BY", "What to group by, by default the machine", teamGroupings) },
  output: () => Schema.Array(TeamRow),
  ...fromStart((filter, { by = "machine" }: { readonly by?: TeamGrouping | undefined }) => teamRows(filter, by))
})
