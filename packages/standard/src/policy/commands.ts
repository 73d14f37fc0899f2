// The commands that the policies of the working folder would run, and what the agents' hooks need for them.
import { join } from "node:path"
import { type Finding, Host } from "@hookline/core"
import {
  hookTimeoutSeconds,
  installStatus,
  managedStatus,
  onlyRecords,
  type Waits,
  waitsIn
} from "@hookline/core/install"
import { pathKey } from "@hookline/core/support"
import { Home, type Services, workingProject } from "@hookline/home"
import { type LentHooks, type LongHook, lentHooks, longHooks, permittedHooks } from "@hookline/hook-runtime"
import { makePolicyEngine, needsOf, type PolicyLayer } from "@hookline/policy"
import { outward } from "@hookline/policy/shell"
import * as Effect from "effect/Effect"
import { type Agent, bothSites } from "../agents.ts"

/** The policies that apply here, with the hooks that they take from agents. */
export interface CommandSurvey {
  readonly layers: ReadonlyArray<PolicyLayer>
  /** The project's root, as a hook would find it. */
  readonly root: string
  readonly lent: ReadonlyArray<LentHooks>
}

/** Looks at some layers, or else at those of the working folder. */
export const surveyCommands = (given?: ReadonlyArray<PolicyLayer>): Effect.Effect<CommandSurvey, never, Services> =>
  Effect.gen(function* () {
    const layers = given ?? (yield* (yield* makePolicyEngine({ home: (yield* Home).root })).layers(process.cwd()))
    const [host, project] = [yield* Host, yield* workingProject]
    const roots = layers.flatMap(({ root }) => (root ? outward(root) : []))
    const policyRoot = roots.findLast((root) => pathKey(root) !== pathKey(host.home))
    const root = (yield* host.exists(join(project, ".git"))) ? project : (policyRoot ?? project)
    return { layers, root, lent: yield* lentHooks([...new Set(layers.flatMap(({ hooksFrom }) => hooksFrom))], root) }
  })

/** Whether a policy that may run commands names an agent under `hooks_from`. */
export const isLending = ({ layers }: CommandSurvey, agent: string): boolean =>
  layers.some(({ commands, hooksFrom }) => commands === "allowed" && hooksFrom.includes(agent))

const longHooksOf = (
  { id, translator, installer }: Agent,
  survey: CommandSurvey
): Effect.Effect<ReadonlyArray<LongHook>, never, Host> =>
  Effect.gen(function* () {
    const lent = survey.lent.filter(({ agent }) => agent !== id && isLending(survey, agent)).flatMap(permittedHooks)
    const native = lent.length > 0 && installer.borrowedFiles ? yield* installer.borrowedFiles(survey.root) : []
    return longHooks(
      translator,
      needsOf(survey.layers, id),
      lent.filter(({ file }) => !native.includes(file))
    )
  })

/** The timeouts that an agent's hooks should be installed with. */
export const waitsFor = (agent: Agent, survey: CommandSurvey): Effect.Effect<Waits, never, Host> =>
  Effect.map(longHooksOf(agent, survey), (hooks) =>
    Object.fromEntries(hooks.map(({ event, waitSeconds }) => [event, waitSeconds]))
  )

/** The installed hooks of an agent that would be cut off before a rule's timeout. */
export const checkWaits = (
  agent: Agent,
  survey: CommandSurvey
): Effect.Effect<ReadonlyArray<Finding>, never, Services> =>
  Effect.gen(function* () {
    const wanted = yield* longHooksOf(agent, survey)
    if (wanted.length === 0) return []
    const own = yield* Effect.forEach(yield* bothSites, (site) =>
      Effect.map(installStatus(agent, site), ({ files }) => ({
        files,
        flag: site.scope === "project" ? " --project" : ""
      }))
    )
    const managed = { ...(yield* managedStatus(agent, (yield* Home).root)), flag: " --system" }
    return [...own, managed].flatMap(({ files, flag }) =>
      files.flatMap(({ path, commands }): ReadonlyArray<Finding> => {
        const text = commands.filter((command) => !onlyRecords(command)).join("\n")
        const waits = waitsIn(text)
        const short = wanted.filter(
          ({ event, neededSeconds }) => text.includes(` ${event} `) && (waits[event] ?? 0) < neededSeconds
        )
        if (!short[0]) return []
        const seconds = waits[short[0].event] ?? hookTimeoutSeconds
        const rules = [...new Set(short.flatMap((hook) => hook.rules))].join(", ")
        return [
          {
            level: "problem",
            message: `${agent.name} waits only ${seconds} s for the hooks in ${path}, and these may take longer: ${rules}.`,
            fix: `Run \`hookline init --source ${agent.id}${flag}\` here, and start a new session.`
          }
        ]
      })
    )
  })
