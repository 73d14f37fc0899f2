import { planUninstall } from "@hookline/core"
import { installedServers, readLedger, type Site } from "@hookline/core/install"
import { type Bundle, purgeHome, stopDaemon } from "@hookline/hook-runtime"
import { deliverLastEvents, emptySpool } from "@hookline/record"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type { Agent } from "../agents.ts"
import { type Program, reportNow } from "../team/report.ts"
import { uninstallServer } from "./mcp.ts"
import { advise, carryOut, forEachAgent, type Setup } from "./steps.ts"

/** Where to remove hooks. The user's site stands also for the projects in which this user installed some. */
export interface Removal extends Site {
  readonly dryRun: boolean
  /** With it, the team's relay is told. */
  readonly program?: Program | undefined
  /** Deletes the home too. With `force`, even if an outlet has not had every event. */
  readonly purge?: { readonly bundle: Bundle; readonly force: boolean } | undefined
}

/** Takes hookline's hooks out of some agents. Gives the files that a purge left in the home, as not being hookline's. */
export const uninstallHooks = (
  agents: ReadonlyArray<Agent>,
  { dryRun, purge, program, ...start }: Removal
): Setup<ReadonlyArray<string>> =>
  Effect.gen(function* () {
    // A project file that a teammate committed is not in the ledger, and is not this user's to change unasked.
    const ledger =
      start.scope === "user" ? [...(yield* readLedger(start.home)), ...(yield* installedServers(start.home))] : []
    const places = agents.flatMap((agent) => {
      const own = ledger.flatMap((entry) =>
        entry.agent === agent.id && entry.scope === "project" ? entry.project : []
      )
      const sites = Arr.dedupe(own).map((project): Site => ({ ...start, scope: "project", project }))
      return [start, ...sites].map((site) => ({ agent, site }))
    })
    const state = dryRun ? "would remove hooks" : "removed hooks"
    const removed = yield* forEachAgent(places, ({ agent, site }) =>
      Effect.tap(planUninstall(agent, site), (changes) =>
        changes.length === 0 ? Effect.void : carryOut({ agent: agent.name, state, changes, dryRun })
      )
    )
    const servers = yield* forEachAgent(places, ({ agent, site }) => uninstallServer(agent, site, dryRun))
    if (removed.flat().length === 0 && !servers.includes(true)) yield* advise("There were no hooks to remove.")
    if (dryRun) return []
    // Or the relay would show the machine as guarded for another day. Examining it may start the daemon.
    const untold = program && (yield* reportNow(program, "5 seconds"))
    if (untold) yield* advise(untold)
    yield* stopDaemon
    if (!purge) return yield* Effect.as(emptySpool, [])
    if (!purge.force) yield* deliverLastEvents
    return yield* purgeHome(purge.bundle)
  })
