// What a relay makes of a machine's reports. It is worked out when asked, since time and the policy move on without them.
import { compact } from "@hookline/core/support"
import { userOfToken } from "@hookline/hook-runtime"
import type { Sender, StoredReport } from "@hookline/store"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { ProblemCode } from "./problem-codes.ts"
import { AgentStanding, isSound, MachineReport } from "./report.ts"

/** A machine whose hooks were taken out says nothing, so this is how long that can go unseen. */
const quietAfterMs = 24 * 60 * 60_000

const text = Schema.optional(Schema.String)

/** One sender, as a relay sees it. */
export const MachineState = Schema.Struct({
  machine: Schema.String,
  user: text,
  /** By its own word, each of its agents is under the team's current policy. */
  guarded: Schema.Boolean,
  /** Codes, with those first that keep it from being guarded. */
  problems: Schema.Array(Schema.String),
  version: text,
  policyHash: text,
  lastContactAt: text,
  /** When it gave the report from which the rest is taken. */
  reportedAt: text,
  agents: Schema.Array(AgentStanding),
  pausedUntil: text,
  backlog: Schema.optional(Schema.Int)
})
export type MachineState = typeof MachineState.Type

const readReport = Schema.decodeOption(Schema.parseJson(MachineReport))

const holding = (conditions: Partial<Record<ProblemCode, boolean>>): ReadonlyArray<string> =>
  Object.entries(conditions).flatMap(([code, holds]) => (holds ? code : []))

/** `servedHash` is that of the policy which the relay hands out. */
export const stateOf = (sender: Sender, servedHash: string | undefined, now: number): MachineState => {
  const { machine, lastContactAt, reports } = sender
  const [latest, ...others] = reports
  const report = latest && Option.getOrUndefined(readReport(latest.json))
  const user = userOfToken(machine) ?? report?.user ?? sender.user
  if (!latest || !report)
    return compact({ machine, user, guarded: false, problems: ["unreported"], lastContactAt, agents: [] })
  const isRecent = ({ time }: StoredReport) => now - Date.parse(time) < quietAfterMs
  const { version, policyHash, agents, backlog } = report
  const faults = holding({
    quiet: !isRecent(latest),
    "stale-policy": policyHash !== servedHash,
    "no-policy": !report.enforces,
    "no-agent": agents.length === 0,
    "other-sender": others.some((other) => isRecent(other) && !other.isSound)
  })
  const pausedUntil = Date.parse(report.pausedUntil ?? "") > now ? report.pausedUntil : undefined
  const ofAgents = agents.toSorted((a, b) => Number(a.guarded) - Number(b.guarded)).flatMap(({ problems }) => problems)
  return compact({
    ...{ machine, user, guarded: faults.length === 0 && isSound(report) },
    problems: [...new Set([...faults, ...ofAgents, ...holding({ paused: Boolean(pausedUntil) }), ...report.problems])],
    ...{ version, policyHash, lastContactAt, reportedAt: latest.time, agents, pausedUntil, backlog }
  })
}
