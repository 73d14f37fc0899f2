import { planStatusLine, type Site } from "@hookline/core/install"
import { hookProgram } from "@hookline/hook-runtime"
import * as Effect from "effect/Effect"
import type { Agent } from "../agents.ts"
import { advise, carryOut, forEachAgent, Reporter, type Setup } from "./steps.ts"

/** Puts `hookline statusline` into the user's settings of those agents that take a status line. */
export const installStatusLines = (
  agents: ReadonlyArray<Agent>,
  { home, dryRun }: Pick<Site, "home"> & { readonly dryRun: boolean }
): Setup =>
  Effect.gen(function* () {
    const without = yield* forEachAgent(agents, (agent) =>
      Effect.gen(function* () {
        const plan = yield* planStatusLine(agent, home, yield* hookProgram)
        if (!plan) return [agent.name]
        const done = plan.changes.length === 0 ? "already has" : dryRun ? "would install" : "installed"
        yield* carryOut({ agent: agent.name, state: `${done} the status line`, changes: plan.changes, dryRun })
        if (plan.keepsOwn)
          yield* (yield* Reporter).finding({ level: "note", message: "Your own status line stays, above hookline's." })
        return []
      })
    )
    if (without.flat().length > 0) yield* advise(`There is no status line to set in ${without.flat().join(", ")}.`)
  })
