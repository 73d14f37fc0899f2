// Installs `hookline mcp` in agents, removes it, and checks it.
import { planServer, planServerRemoval, type ServerStatus, type Site, serverStatus } from "@hookline/core/install"
import type { Services } from "@hookline/home"
import { type Diagnosis, hookProgram } from "@hookline/hook-runtime"
import * as Effect from "effect/Effect"
import { type Agent, bothSites } from "../agents.ts"
import { forEachAgent, Reporter, type Setup } from "./steps.ts"

const repairOf = (agent: Agent, site: Site) =>
  Effect.flatMap(hookProgram, (program) => planServer(agent, site, program)).pipe(
    Effect.flatMap(Effect.forEach(({ apply }) => apply))
  )

const diagnose = (agent: Agent, site: Site, { path, state, note }: ServerStatus): ReadonlyArray<Diagnosis> => {
  const init = `\`hookline init --mcp --source ${agent.id}${site.scope === "project" ? " --project" : ""}\``
  const found: Record<ServerStatus["state"], ReadonlyArray<Diagnosis>> = {
    current: note ? [{ level: "note", message: note }] : [],
    foreign: [{ level: "note", message: `${path} has its own MCP server named hookline, which is left as it is.` }],
    removed: [{ level: "note", message: `The MCP server is gone from ${path}.`, fix: `${init} puts it back.` }],
    unreadable: [{ level: "problem", message: `${path} ${note}.`, fix: "Correct the file." }],
    stale: [
      {
        level: "problem",
        message: `The MCP server in ${path} is not started from this home.`,
        fix: `Run ${init}.`,
        repair: repairOf(agent, site)
      }
    ]
  }
  return found[state]
}

/** Adds the MCP server to some agents' settings. The home must be set up already. */
export const installServer = (agents: ReadonlyArray<Agent>, site: Site & { readonly dryRun: boolean }): Setup =>
  Effect.asVoid(
    forEachAgent(agents, (agent) =>
      Effect.gen(function* () {
        const [{ dryRun }, { step, finding }, program] = [site, yield* Reporter, yield* hookProgram]
        const planned = yield* planServer(agent, site, program)
        if (!dryRun) yield* Effect.all(planned.map(({ apply }) => apply))
        const changes = planned.filter(({ before, after }) => before !== after)
        const done = changes.length === 0 ? "already has" : dryRun ? "would install" : "installed"
        const state = planned.length === 0 ? `has no ${site.scope} settings for MCP servers` : `${done} the MCP server`
        yield* step({ agent: agent.name, state, changes, dryRun })
        for (const status of yield* serverStatus(agent, site, program))
          if (!dryRun || status.state === "foreign") yield* Effect.forEach(diagnose(agent, site, status), finding)
      })
    )
  )

/** Takes the MCP server out of one place, and says whether it was there. */
export const uninstallServer = (agent: Agent, site: Site, dryRun: boolean): Setup<boolean> =>
  Effect.gen(function* () {
    const planned = yield* planServerRemoval(agent, site)
    if (!dryRun) yield* Effect.all(planned.map(({ apply }) => apply))
    const changes = planned.filter(({ before, after }) => before !== after)
    const state = dryRun ? "would remove the MCP server" : "removed the MCP server"
    if (changes.length > 0) yield* (yield* Reporter).step({ agent: agent.name, state, changes, dryRun })
    return changes.length > 0
  })

/** The files from which an agent starts the server as it should, and what is wrong in others. */
export const checkServer = (
  agent: Agent
): Effect.Effect<
  { readonly files: ReadonlyArray<string>; readonly findings: ReadonlyArray<Diagnosis> },
  never,
  Services
> =>
  Effect.gen(function* () {
    const program = yield* hookProgram
    const found = yield* Effect.forEach(yield* bothSites, (site) =>
      Effect.map(serverStatus(agent, site, program), (all) => all.map((status) => ({ site, status })))
    )
    return {
      files: found.flat().flatMap(({ status }) => (status.state === "current" ? status.path : [])),
      findings: found.flat().flatMap(({ site, status }) => diagnose(agent, site, status))
    }
  })
