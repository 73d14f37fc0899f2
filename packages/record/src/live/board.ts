// The sessions of the moment, each with what it is doing and what it has cost.
import { hostname, uptime } from "node:os"
import { courseOf, states } from "@hookline/core/derive"
import { compact } from "@hookline/core/support"
import { bootMark, branchAt, isRunning, type RunningProcess, runningProcesses } from "@hookline/hook-runtime"
import { type Spending, spendingOfFamilies } from "@hookline/insights"
import { type Family, type Filter, type LatestEvents, type Session, Store } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Priced, prices } from "../queries/cost.ts"
import type { Answering } from "../queries/define.ts"
import { startOf } from "./approved.ts"
import { dayMs, type Presence, presenceOf } from "./presence.ts"
import { byUrgency, standingOf, withSubagents } from "./standing.ts"

const text = Schema.optional(Schema.String)

/** One session on the board. */
export const SessionStatus = Schema.Struct({
  agent: Schema.String,
  session: Schema.String,
  machine: text,
  user: text,
  cwd: text,
  /** The one that its folder is on, while it runs on this machine. Otherwise the first that its history names. */
  branch: text,
  title: text,
  state: Schema.Literal(...states),
  /** When it came into that state. */
  since: Schema.String,
  /** No event told of that state: its agent's process is `gone`, or it has been `silent` for too long. */
  inferred: Schema.optional(Schema.Literal("gone", "silent")),
  /** Of the whole session, with its subagents. */
  usage: Priced,
  costUsd: Schema.optional(Schema.Number)
})
export type SessionStatus = typeof SessionStatus.Type

/** No process outlives a restart of its machine. Otherwise its id means something only where it was given out. */
const livenessOf = (presence: Presence | undefined, heardAt: string, now: number): boolean | undefined => {
  if (presence?.host !== hostname()) return undefined
  if (Date.parse(heardAt) < now - 1000 * uptime()) return false
  return presence.pid !== undefined && presence.trace?.boot === bootMark() ? isRunning(presence.pid) : undefined
}

type Processes = Effect.Effect<ReadonlyArray<RunningProcess>>

/** When the last of the calls that were asked about began to run, if all of them do. */
const approvalOf = ({ live }: LatestEvents, agent: number, processes: Processes) =>
  Effect.gen(function* () {
    let latest: number | undefined
    for (const wait of courseOf(live).moments.filter(({ kind }) => kind === "waiting")) {
      const command = wait.about && (yield* (yield* Store).localEvent(wait.about.id))?.tool?.command
      const start = command ? startOf(wait, command, agent, yield* processes) : undefined
      if (start === undefined) return undefined
      latest = Math.max(latest ?? 0, start)
    }
    return latest
  })

const statusOf = ({ main, subagents }: Family, usage: Spending, now: number, processes: Processes) =>
  Effect.gen(function* () {
    const store = yield* Store
    const { agent, session, machine, user, cwd, title } = main
    const presence = machine === undefined ? yield* presenceOf(main) : undefined
    const heardAt = new Date(Math.max(...[main, ...subagents].map(({ endedAt }) => Date.parse(endedAt)))).toISOString()
    const isAlive = livenessOf(presence, heardAt, now)
    const standing = (one: Session, heard: string) =>
      Effect.gen(function* () {
        const events = yield* store.latestEvents(one)
        const signs = { heardAt: heard, isAlive, now }
        const first = standingOf(events, signs)
        if (first.state !== "waiting" || !isAlive || presence?.pid === undefined) return first
        return standingOf(events, { ...signs, approvedAt: yield* approvalOf(events, presence.pid, processes) })
      })
    const whole = withSubagents(
      yield* standing(main, heardAt),
      yield* Effect.forEach(subagents, (one) => standing(one, one.endedAt))
    )
    const branch = (presence && cwd && whole.state !== "ended" ? yield* branchAt(cwd) : undefined) ?? main.branch
    return compact({ agent, session, machine, user, cwd, branch, title, ...whole, usage, costUsd: usage.costUsd })
  })

/** The sessions of the last day, unless the filter names a time or a session. Those that wait come first. */
export const board = ({ limit: _, ...filter }: Filter): Answering<ReadonlyArray<SessionStatus>> =>
  Effect.gen(function* () {
    const now = yield* Clock.currentTimeMillis
    const since = filter.since ?? (filter.session === undefined ? (filter.until ?? now) - dayMs : undefined)
    const families = yield* (yield* Store).families({ ...filter, since })
    const costs = yield* spendingOfFamilies(families, yield* prices)
    const processes = yield* Effect.cached(runningProcesses)
    const rows = yield* Effect.forEach(families, (family, index) =>
      statusOf(family, costs[index] as Spending, now, processes)
    )
    return rows.sort(byUrgency)
  })
