// `init --require-policy`: the proof, for a job that no one watches, that its agents are under the team's policy.
import { type ExampleCall, Host } from "@hookline/core"
import { installedRelease, type Release, type Site } from "@hookline/core/install"
import { Home, loadSettings } from "@hookline/home"
import { checkHooks, checkManagedHooks, guardingCommand, tryCall } from "@hookline/hook-runtime"
import { callsNamedIn, canStop, exampleEvent, type PolicyLayer, withheldGuards } from "@hookline/policy"
import { forwardingOf } from "@hookline/record"
import * as Effect from "effect/Effect"
import type { Agent } from "../agents.ts"
import { type OpenPolicy, openPolicy } from "../policy/layers.ts"
import { advise, forEachAgent, type Setup, SetupError } from "../setup/steps.ts"
import { checkGuardPrograms } from "./missing-guards.ts"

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
    const withheld = withheldGuards(team).join(", ")
    if (withheld)
      return yield* refuse(
        `this home does not let its commands guard calls: ${withheld}. Run \`hookline trust --team\` first.`
      )
    return canStop(team) ? team : yield* refuse("it only audits, or has no rule that denies or asks. Enforce a rule.")
  })

/** Judging takes a moment, and the first calls of a policy nearly always do. */
const mostCandidates = 200

/** A call that the team's own rules deny or else ask about, if they name one. */
const namedCallFor = ({ id, translator }: Agent, team: PolicyLayer, policy: OpenPolicy, cwd: string) =>
  Effect.gen(function* () {
    const { engine, layers: _, ...known } = policy
    let asked: ExampleCall | undefined
    for (const call of callsNamedIn(team, cwd).slice(0, mostCandidates)) {
      if (!translator.hooks[translator.example(call).event]?.enforces.includes("deny")) continue
      const { decision } = yield* engine.judge(exampleEvent({ ...call, agent: id }, cwd), { project: cwd, ...known }, [
        team
      ])
      if (decision.opaque) continue
      if (decision.action === "deny") return call
      if (decision.action === "ask") asked ??= call
    }
    return asked
  })

const notUnderIt = ({ name }: Agent, why: string) => refuse(`${name} is not under it. ${why}`)

/** Runs an agent's installed hook with a call, and says how the policy stopped that. It gives nothing for a question that a later hook puts. */
const tryOn = (
  agent: Agent,
  site: Site,
  release: Release,
  team: PolicyLayer,
  call: ExampleCall
): Setup<string | undefined> =>
  Effect.gen(function* () {
    const command = yield* guardingCommand(agent, site, release, call)
    if (command === undefined) return yield* notUnderIt(agent, "Its hooks only record. Leave --record-only out.")
    const { decision, isNeutral, failure } = yield* tryCall(agent.translator, command, call)
    const { action, applied, rule, audit, teamPolicyHash } = decision ?? {}
    const subject = `the test call \`${call.kind === "shell" ? call.command : `${call.kind} ${call.path}`}\``
    if (teamPolicyHash === team.fileHash && rule !== "on_error") {
      if (applied === "deny" && !isNeutral) return `${subject} was denied by ${rule}`
      if (applied === "ask" && !isNeutral) return `${subject} was questioned by ${rule}`
      if (action === "ask" && !audit) return undefined
    }
    const what = failure ?? "did not decide by that policy"
    return yield* notUnderIt(agent, `Run with ${subject}, its hook ${what}. \`hookline doctor\` says more.`)
  })

const prove = (agent: Agent, site: Site, team: PolicyLayer, policy: OpenPolicy): Setup =>
  Effect.gen(function* () {
    const release = yield* installedRelease(agent.installer)
    const checked = [yield* checkHooks(agent, site, release), yield* checkManagedHooks(agent, site, release)]
    const diagnoses = [...checked.flatMap((place) => place.diagnoses), ...(yield* checkGuardPrograms(agent, [team]))]
    const problem = diagnoses.find(({ level, skipsHeadless }) => level === "problem" || skipsHeadless)
    if (problem) return yield* notUnderIt(agent, [problem.message, problem.fix].filter(Boolean).join(" "))
    if (checked.every(({ files }) => files.length === 0))
      return yield* notUnderIt(agent, "It has no hooks. Leave --no-hooks out, or run `hookline init --system` first.")
    if (!canStop(team, agent.translator))
      return yield* notUnderIt(
        agent,
        "No rule that is enforced is about this agent, and about what its hooks can stop."
      )
    const named = yield* namedCallFor(agent, team, policy, site.project)
    const proof = named && (yield* tryOn(agent, site, release, team, named))
    if (proof) return yield* advise(`${agent.name} is under the team's policy: ${proof}.`)
    // Every policy denies this, and the decision names the team's copy that the hook has read.
    yield* tryOn(agent, site, release, team, { kind: "shell", command: "hookline allow", cwd: site.project })
    yield* advise(
      `${agent.name} is under the team's policy: its hook read that policy to deny a test call. The policy's own rules name no call that can be tried here.`
    )
  })

/** Fails unless `init` has just fetched the team's policy, and each agent's installed hook stops a call by it. */
export const requirePolicy = (agents: ReadonlyArray<Agent>, site: Site): Setup =>
  Effect.gen(function* () {
    const policy = yield* openPolicy()
    const team = yield* fetchedLayer(policy)
    yield* forEachAgent(agents, (agent) => prove(agent, site, team, policy))
  })
