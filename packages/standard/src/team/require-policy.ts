// `init --require-policy`: the proof, for a job that no one watches, that its agents are under the team's policy.
import { type ExampleCall, Host } from "@hookline/core"
import { installedRelease, type Site } from "@hookline/core/install"
import { Home, loadSettings } from "@hookline/home"
import { checkHooks, checkManagedHooks, guardingCommand, tryCall } from "@hookline/hook-runtime"
import { callsNamedIn, canStop, exampleEvent, type PolicyLayer } from "@hookline/policy"
import { forwardingOf } from "@hookline/record"
import * as Effect from "effect/Effect"
import type { Agent } from "../agents.ts"
import { type OpenPolicy, openPolicy } from "../policy/layers.ts"
import { advise, forEachAgent, type Setup, SetupError } from "../setup/steps.ts"

const refuse = (why: string) => new SetupError({ message: `The team's policy is required, but ${why}` })

/** A copy from an earlier fetch, as in a cached home, may be out of date. */
const fetchedLayer = ({ layers }: OpenPolicy): Setup<PolicyLayer> =>
  Effect.gen(function* () {
    if (!(yield* forwardingOf(yield* loadSettings)))
      return yield* refuse("no relay is set. Set HOOKLINE_FORWARD_URL and HOOKLINE_FORWARD_TOKEN.")
    const failure = yield* (yield* Host).readText((yield* Home).teamPolicyFetch)
    if (failure !== "") return yield* refuse(`it could not be fetched. ${failure ?? "Run `hookline doctor`."}`)
    const team = layers.find(({ name }) => name === "team")
    if (!team) return yield* refuse("the relay has none. Start the relay with --policy FILE.")
    if (canStop(team)) return team
    const fix =
      team.commands === "withheld" ? "Its commands run only after `hookline trust --team`." : "Enforce a rule."
    return yield* refuse(`it can stop nothing here, since it only audits or has no rule that denies or asks. ${fix}`)
  })

/** Judging takes a moment, and the first calls of a policy nearly always do. */
const mostCandidates = 200

/** A call that the team's own rules stop. Where they name none, it is one that every policy denies. */
const probeFor = ({ id, translator }: Agent, team: PolicyLayer, policy: OpenPolicy, cwd: string) =>
  Effect.gen(function* () {
    const { engine, layers: _, ...known } = policy
    const isStopped = (call: ExampleCall) =>
      Effect.map(
        engine.judge(exampleEvent({ ...call, agent: id }, cwd), { project: cwd, ...known }, [team]),
        (judged) => {
          const { enforces = [] } = translator.hooks[translator.example(call).event] ?? {}
          // A question that a later hook puts leaves nothing to see at this one.
          const stopping = enforces.includes("ask-later") ? ["deny"] : ["deny", "ask"]
          return enforces.includes("deny") && !judged.decision.opaque && stopping.includes(judged.decision.action)
        }
      )
    const found = yield* Effect.findFirst(callsNamedIn(team, cwd).slice(0, mostCandidates), isStopped)
    return found._tag === "Some" ? found.value : ({ kind: "shell", command: "hookline allow", cwd } as const)
  })

const prove = (agent: Agent, site: Site, team: PolicyLayer, policy: OpenPolicy): Setup =>
  Effect.gen(function* () {
    const unguarded = (why: string) => refuse(`${agent.name} is not under it. ${why}`)
    const release = yield* installedRelease(agent.installer)
    const checked = [yield* checkHooks(agent, site, release), yield* checkManagedHooks(agent, site, release)]
    const problem = checked.flatMap(({ diagnoses }) => diagnoses).find(({ level }) => level === "problem")
    if (problem) return yield* unguarded([problem.message, problem.fix].filter(Boolean).join(" "))
    const call = yield* probeFor(agent, team, policy, site.project)
    const command = yield* guardingCommand(agent, site, release, call)
    if (command === undefined)
      return yield* unguarded(
        checked.some(({ files }) => files.length > 0)
          ? "Its hooks only record. Leave --record-only out."
          : "It has no hooks. Leave --no-hooks out, or run `hookline init --system` first."
      )
    const { decision, isNeutral, failure } = yield* tryCall(agent.translator, command, call)
    const subject = `\`${call.kind === "shell" ? call.command : `${call.kind} ${call.path}`}\``
    const told = decision?.applied === "deny" ? "denied" : decision?.applied === "ask" && "questioned"
    if (!told || isNeutral || decision?.teamPolicyHash !== team.fileHash || decision?.rule === "on_error")
      return yield* unguarded(
        `Run with the test call ${subject}, its hook ${failure ?? "did not decide by that policy"}. \`hookline doctor\` says more.`
      )
    yield* advise(
      `${agent.name} is under the team's policy: the test call ${subject} was ${told} by ${decision?.rule}.`
    )
  })

/** Fails unless `init` has just fetched the team's policy, and each agent's installed hook stops a call by it. */
export const requirePolicy = (agents: ReadonlyArray<Agent>, site: Site): Setup =>
  Effect.gen(function* () {
    const policy = yield* openPolicy()
    const team = yield* fetchedLayer(policy)
    yield* forEachAgent(agents, (agent) => prove(agent, site, team, policy))
  })
