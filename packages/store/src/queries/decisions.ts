import { SqlClient } from "@effect/sql/SqlClient"
import type { Fragment } from "@effect/sql/Statement"
import { type Event, type Outcome, ToolFields } from "@hookline/core"
import { describeCall, groupBy, largest } from "@hookline/core/derive"
import { compact } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { eventsAt } from "../bodies/read.ts"
import { type Verdict, verdicts } from "../derived/decisions.ts"
import { callsMatching, type Filter, repoOfSession } from "../filter.ts"
import { isoOf, key, type Query } from "../rows.ts"
import { quarterOf } from "../tallies.ts"
import { namingSeqOf, seqsOf } from "./calls.ts"
import { isPeriod, type Period, periodAt, periods } from "./local-time.ts"
import { following, type Key, type Listing, upTo } from "./pages.ts"

/** What decisions can be narrowed by. */
export interface DecisionFilter extends Filter {
  readonly verdict?: Verdict | undefined
}

const text = Schema.optional(Schema.String)
const mark = Schema.optional(Schema.Boolean)

/** What one rule said about one call or prompt. */
export const RuleDecision = Schema.Struct({
  time: Schema.String,
  agent: Schema.String,
  session: text,
  user: text,
  machine: text,
  repo: text,
  cwd: text,
  rule: text,
  verdict: Schema.Literal(...verdicts),
  /** What the rule wanted. For an audit, it is what enforcing would have done. */
  action: Schema.String,
  /** What the agent was told. */
  applied: Schema.String,
  audit: mark,
  allowedOnce: mark,
  opaque: mark,
  reason: text,
  /** The call, without its output. A prompt has none. */
  tool: Schema.optional(ToolFields),
  /** That of the call or prompt in its session's conversation. */
  id: Schema.String
})
export type RuleDecision = typeof RuleDecision.Type

const matching = (sql: SqlClient, { rule, verdict, ...filter }: DecisionFilter): Fragment =>
  sql.and([
    callsMatching(sql, filter),
    ...(rule === undefined ? [] : [sql`c.rule = ${key(rule)}`]),
    ...(verdict === undefined ? [] : [sql`c.verdict = ${verdict}`])
  ])

interface DecisionRow extends Key, Pick<RuleDecision, "verdict" | "action"> {
  readonly event: number
  readonly rule: string
  readonly cwd: string | null
  readonly username: string | null
  readonly repo: string | null
  /** Those of its call, if it is about one. */
  readonly events: string | null
  readonly outcome: Outcome | null
}

const subjectOf = (row: DecisionRow, decided: Event, stored: ReadonlyMap<number, Event>) => {
  const [{ events }, outcome] = [row, row.outcome ?? "unknown"]
  const own = events === null ? [] : seqsOf({ events }).flatMap((seq) => stored.get(seq) ?? [])
  if (events !== null && own.length > 0)
    return describeCall({
      id: stored.get(namingSeqOf({ events }))?.id ?? decided.id,
      events: own,
      outcome,
      open: false
    })
  // Of a tool that is not tracked, the decision is all that there is.
  const { id, tool, decision } = decided
  return tool ? { id, tool: { ...tool, outcome } } : { id: decision?.request ?? id, tool }
}

/** One whose events have just been pruned is left out. */
const describe = (row: DecisionRow, stored: ReadonlyMap<number, Event>): RuleDecision | undefined => {
  const event = stored.get(row.event)
  if (!event?.decision) return undefined
  const [{ agent, session, origin }, decision, { verdict, action }] = [event, event.decision, row]
  const { id, tool } = subjectOf(row, event, stored)
  // A decision keeps the reason of its first rule alone.
  const { reason, opaque }: Partial<typeof decision> = key(decision.rule ?? "") === row.rule ? decision : {}
  return compact({
    ...{ time: isoOf(row.time), agent, session, user: row.username ?? origin?.user, machine: origin?.machine },
    ...{ repo: row.repo ?? undefined, cwd: row.cwd ?? undefined, rule: row.rule || undefined },
    ...{ verdict, action, applied: decision.applied },
    ...{ audit: verdict === "audited" || undefined, allowedOnce: verdict === "allowed" || undefined, opaque, reason },
    tool: tool && compact({ ...tool, output: undefined, error: undefined }),
    id
  })
}

/** The decisions, newest first. */
export const decisionListing = (filter: DecisionFilter): Listing<DecisionRow, RuleDecision> => ({
  rows: (after, size) =>
    Effect.flatMap(
      SqlClient,
      (sql) => sql<DecisionRow>`
        SELECT c.time, c.place AS seq, c.event, c.rule, c.verdict, c.action, c.cwd, c.outcome, s.username,
          ${sql.literal(repoOfSession)} AS repo, (SELECT k.events FROM calls k WHERE k.ref = c.ref AND k.seq = c.seq) AS events
        FROM decisions c JOIN sessions s ON s.ref = c.ref
        WHERE ${matching(sql, filter)} AND ${following(sql, after, "c.time", "c.place")}
        ORDER BY c.time DESC, c.place DESC LIMIT ${size}`
    ).pipe(Effect.map(upTo(size))),
  load: (rows) =>
    Effect.map(
      eventsAt([...new Set(rows.flatMap(({ event, events }) => [event, ...(events ? seqsOf({ events }) : [])]))]),
      (stored) =>
        rows.flatMap((row) => {
          const described = describe(row, stored)
          return described ? [[row, described] as const] : []
        })
    )
})

const columns = { rule: "c.rule", user: "s.username", machine: "s.machine", repo: repoOfSession, agent: "s.agent" }

/** What decisions can be counted by. */
export type DecisionGrouping = keyof typeof columns | Period
/** All of those. */
export const decisionGroupings = [...Object.keys(columns), ...periods] as ReadonlyArray<DecisionGrouping>

/** The decisions of one group, which is named by the fields that it was grouped by. */
export const DecisionTotals = Schema.Struct({
  ...{ rule: text, user: text, machine: text, repo: text, agent: text, day: text, week: text, month: text },
  denied: Schema.Int,
  asked: Schema.Int,
  allowed: Schema.Int,
  unenforced: Schema.Int,
  audited: Schema.Int,
  /** The audits that enforcing would have made denials, and questions. */
  wouldDeny: Schema.Int,
  wouldAsk: Schema.Int,
  lastAt: Schema.String
})
export type DecisionTotals = typeof DecisionTotals.Type

interface TallyRow extends Pick<RuleDecision, "verdict" | "action"> {
  readonly first: string | number | null
  readonly second: string | number | null
  readonly count: number
  readonly last: number
}

/**
 * A call that two audit rules would stop counts once, for the stricter one, unless they are told apart. In order of time if
 * they are grouped by it, and otherwise the largest first.
 */
export const decisionTotals = (
  by: ReadonlyArray<DecisionGrouping>,
  filter: DecisionFilter
): Query<ReadonlyArray<DecisionTotals>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const columnOf = (name: DecisionGrouping | undefined) =>
      sql.literal(name === undefined ? "0" : isPeriod(name) ? quarterOf("c.time") : columns[name])
    const rows = yield* sql<TallyRow>`
      SELECT first, second, verdict, action, count(*) AS count, max(time) AS last FROM (
        SELECT ${columnOf(by[0])} AS first, ${columnOf(by[1])} AS second, c.verdict, c.seq, max(c.time) AS time,
          max(CASE WHEN c.action IN ('ask', 'deny') THEN c.action ELSE '' END) AS action
        FROM decisions c JOIN sessions s ON s.ref = c.ref WHERE ${matching(sql, filter)} GROUP BY 1, 2, 3, 4
      ) AS calls GROUP BY 1, 2, 3, 4 ORDER BY 1, 2`
    const namesOf = ({ first, second }: TallyRow) =>
      by.map((name, place) => {
        const value = place === 0 ? first : second
        return [name, isPeriod(name) ? periodAt(name, Number(value)) : value || undefined] as const
      })
    const groups = Array.from(groupBy(rows, (row) => JSON.stringify(namesOf(row))).values(), (own) => {
      const sum = (verdict?: Verdict, action?: string) =>
        own
          .filter((row) => row.verdict === (verdict ?? row.verdict) && row.action === (action ?? row.action))
          .reduce((total, { count }) => total + count, 0)
      const totals: DecisionTotals = {
        ...compact(Object.fromEntries(namesOf(own[0] as TallyRow))),
        ...{ denied: sum("denied"), asked: sum("asked"), allowed: sum("allowed"), unenforced: sum("unenforced") },
        ...{ audited: sum("audited"), wouldDeny: sum("audited", "deny"), wouldAsk: sum("audited", "ask") },
        lastAt: isoOf(largest(own.map(({ last }) => last)))
      }
      const period = by.find(isPeriod)
      return { totals, size: sum(), period: (period && totals[period]) ?? "" }
    })
    return groups.sort((a, b) => a.period.localeCompare(b.period) || b.size - a.size).map(({ totals }) => totals)
  })
