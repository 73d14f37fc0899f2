import { type Finding, Host, planInstall } from "@hookline/core"
import { type Change, type InstallOptions, installedRelease, type Site, waitsIn } from "@hookline/core/install"
import { decodeText } from "@hookline/core/support"
import { defaultHome, Home, loadSettings } from "@hookline/home"
import { type Bundle, deploy, hookProgram } from "@hookline/hook-runtime"
import { saveVariables, syncTeamPolicy } from "@hookline/record"
import * as Effect from "effect/Effect"
import type { Agent } from "../agents.ts"
import { surveyCommands, waitsFor } from "../policy/commands.ts"
import { saveAgentVariables } from "../team/agent-variables.ts"
import { advise, carryOut, forEachAgent, Reporter, reportOnInstall, type Setup } from "./steps.ts"

/** Where and how to install hooks. */
export interface Installation extends Site, Pick<InstallOptions, "recordOnly" | "options"> {
  /** What the hooks are to run. */
  readonly bundle: Bundle
  readonly dryRun: boolean
}

/** Broken settings are named, and keep no hook from being installed. */
const joinOutlets = Effect.gen(function* () {
  const saved = yield* saveVariables
  if (saved.length > 0)
    yield* advise(`Saved for hooks and later commands, in ${(yield* Home).variables}: ${saved.join(", ")}.`)
  // So that a CI job is under the team's policy from its first call.
  const unfetched = yield* syncTeamPolicy(yield* loadSettings)
  if (unfetched) yield* advise(`The team's policy could not be fetched. ${unfetched}`)
}).pipe(Effect.catchAll(({ message }) => advise(`${message} Then run \`hookline init\` again.`)))

const raisedIn = (changes: ReadonlyArray<Change>): ReadonlyArray<Finding> =>
  changes.flatMap(({ before = new Uint8Array(), after = before }) => {
    const [old, now] = [waitsIn(decodeText(before)), waitsIn(decodeText(after))]
    const raised = Object.entries(now).flatMap(([event, seconds]) =>
      old[event] === seconds ? [] : `${event} (${seconds} s)`
    )
    const message = `For the policy's commands, these hooks may now take longer: ${raised.join(", ")}.`
    return raised.length > 0 ? { level: "note" as const, message } : []
  })

/** Sets up the home, and installs hooks in some agents. */
export const installHooks = (agents: ReadonlyArray<Agent>, { bundle, dryRun, ...place }: Installation): Setup =>
  Effect.gen(function* () {
    if (!dryRun) yield* Effect.all([deploy(bundle), saveAgentVariables(agents, place.scope), joinOutlets])
    const survey = yield* surveyCommands()
    yield* forEachAgent(agents, (agent) =>
      Effect.gen(function* () {
        const [release, waits] = [yield* installedRelease(agent.installer), yield* waitsFor(agent, survey)]
        const site = { ...place, program: yield* hookProgram, release, waits }
        const changes = yield* planInstall(agent, site)
        const state = changes.length === 0 ? "already installed" : dryRun ? "would install hooks" : "installed hooks"
        yield* carryOut({ agent: agent.name, state, changes, dryRun })
        yield* Effect.forEach(raisedIn(changes), (yield* Reporter).finding)
        yield* reportOnInstall(agent, site, !dryRun)
      })
    )
    if (!dryRun && place.scope === "project" && place.home !== defaultHome({ ...(yield* Host), env: {} }))
      yield* (yield* Reporter).finding({
        level: "note",
        message: "A project's hooks look for hookline in $HOOKLINE_HOME, else in ~/.hookline.",
        fix: "Set HOOKLINE_HOME where the agent starts too."
      })
  })
