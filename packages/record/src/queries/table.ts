import type * as Schema from "effect/Schema"
import type { LocalQuery, Query } from "./define.ts"
import { activity } from "./table/activity.ts"
import { blame } from "./table/blame.ts"
import { calls } from "./table/calls.ts"
import { changes } from "./table/changes.ts"
import { cost } from "./table/cost.ts"
import { decisions } from "./table/decisions.ts"
import { events } from "./table/export.ts"
import { fixes } from "./table/fixes.ts"
import { limits } from "./table/limits.ts"
import { machines } from "./table/machines.ts"
import { path } from "./table/path.ts"
import { paths } from "./table/paths.ts"
import { report } from "./table/report.ts"
import { search } from "./table/search.ts"
import { session } from "./table/session.ts"
import { sessions } from "./table/sessions.ts"
import { similar } from "./table/similar.ts"
import { stats } from "./table/stats.ts"
import { status } from "./table/status.ts"
import { team } from "./table/team.ts"
import { time } from "./table/time.ts"
import { usage } from "./table/usage.ts"

/** Every question that the record answers. The CLI's flags, the relay's routes and the page's types come from here. */
export const queries = {
  status,
  report,
  stats,
  activity,
  usage,
  cost,
  limits,
  time,
  team,
  machines,
  decisions,
  calls,
  sessions,
  session,
  changes,
  search,
  export: events,
  paths,
  path,
  fixes,
  similar
} as const satisfies Record<string, Query>

/** The questions that also read this machine's files. The CLI and the MCP server ask them, and no relay does. */
export const localQueries = { blame } as const satisfies Record<string, LocalQuery>

/** The name of a query. */
export type QueryName = keyof typeof queries

/** What a query answers. */
export type AnswerTo<Name extends QueryName> = Schema.Schema.Type<(typeof queries)[Name]["output"]>

type WithAnyId<Route> = Route extends `${infer Start}:id` ? `${Start}${string}` : Route

/** What each of a relay's routes for a query answers. */
export type AnswersByRoute = {
  readonly [Name in QueryName as WithAnyId<(typeof queries)[Name]["route"]>]: AnswerTo<Name>
}
