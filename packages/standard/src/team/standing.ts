// A machine's state, as its relay is told it. Files are looked at anew each time, and `doctor`'s checks only now and then.
import { hostname, userInfo } from "node:os"
import { type FileError, Host, Registry } from "@hookline/core"
import {
  type InstallStatus,
  installStatus,
  isRecordOnly,
  type LedgerEntry,
  managedStatus,
  readLedger
} from "@hookline/core/install"
import { compact, hashOf, unlessThrown } from "@hookline/core/support"
import { Home, type Services } from "@hookline/home"
import type { Bundle, Diagnosis } from "@hookline/hook-runtime"
import { canStop, makePolicyEngine, type PolicyLayer, pausedUntil, withheldGuards } from "@hookline/policy"
import { type AgentStanding, checkDelivery, type MachineReport, type ProblemCode, relayBacklog } from "@hookline/record"
import type { Store, StoreError } from "@hookline/store"
import * as Arr from "effect/Array"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Agent, agentsOf, siteOfMachine } from "../agents.ts"
import { examine } from "../doctor/health.ts"
import { otherProfiles, withVariables } from "../profiles.ts"
import { isBinding } from "./missing-guards.ts"

type Looking<A> = Effect.Effect<A, FileError | StoreError, Services | Store>

const Codes = Schema.Array(Schema.String)

/** The codes of the problems that `doctor` found. */
export const Examined = Schema.Struct({
  at: Schema.Number,
  /** Of the files that it rests on. */
  basis: Schema.String,
  problems: Codes,
  byAgent: Schema.Record({ key: Schema.String, value: Codes })
})
export type Examined = typeof Examined.Type

const codesOf = (findings: ReadonlyArray<Diagnosis>, otherwise: ProblemCode): ReadonlyArray<string> =>
  Arr.dedupe(findings.flatMap(({ level, code }) => (level === "problem" ? (code ?? otherwise) : [])))

/** What an agent's files lack. It may have several profiles, each in a folder of its own, and all must be guarded. */
const lackOf = (own: InstallStatus, managed: InstallStatus, installs: ReadonlyArray<LedgerEntry>) =>
  Effect.gen(function* () {
    const { exists, path } = yield* Host
    if (managed.files.length > 0 && !managed.files.some(isRecordOnly)) return undefined
    if ([...own.files, ...managed.files].some(isRecordOnly)) return "record-only"
    if (own.files.length === 0) return installs.some(({ scope }) => scope === "project") ? "project-only" : "no-hooks"
    const emptied = installs.filter(
      ({ scope, file }) => scope === "user" && !own.files.some((one) => one.path === file.path)
    )
    return (yield* Effect.exists(emptied, ({ file }) => exists(path.dirname(file.path)))) ? "hooks-changed" : undefined
  })

const hooksOf = (agent: Agent, ledger: ReadonlyArray<LedgerEntry>) =>
  Effect.gen(function* () {
    const site = yield* siteOfMachine
    const places = [yield* installStatus(agent, site), yield* managedStatus(agent, site.home)] as const
    const installs = ledger.filter((entry) => entry.agent === agent.id)
    const lack: ProblemCode | undefined = yield* lackOf(...places, installs)
    return { agent, isThere: lack !== "no-hooks" || (yield* agent.installer.detect), lack, places }
  })

const loadedAgents = Effect.map(Registry, ({ plugins }) => agentsOf(plugins))

const hooksHere = Effect.gen(function* () {
  const ledger = yield* readLedger((yield* siteOfMachine).home)
  const all = yield* Effect.forEach(yield* loadedAgents, (agent) => hooksOf(agent, ledger))
  return all.filter(({ isThere }) => isThere)
})

const layersHere = Effect.flatMap(Home, ({ root }) =>
  Effect.flatMap(makePolicyEngine({ home: root }), (engine) => engine.layers(undefined))
)

type Hooks = Effect.Effect.Success<ReturnType<typeof hooksOf>>

/** All that the files say of an agent's hooks, in each of its profiles. */
const settingsOf = ({ agent, lack, places }: Hooks) =>
  Effect.gen(function* () {
    const [site, { readText }] = [yield* siteOfMachine, yield* Host]
    const others = yield* Effect.forEach(yield* otherProfiles(agent, site), (variables) =>
      withVariables(variables, installStatus(agent, site))
    )
    const texts = yield* Effect.forEach(
      places.flatMap(({ files }) => files),
      ({ path }) => readText(path)
    )
    return [agent.id, lack, places, others, texts]
  })

const basisWith = (hooks: ReadonlyArray<Hooks>): Looking<string> =>
  Effect.gen(function* () {
    const [{ readText }, { launcher, config }] = [yield* Host, yield* Home]
    const policies = (yield* layersHere).map(({ hash, problems }) => [hash, problems.length])
    const files = [yield* readText(launcher), yield* readText(config)]
    return hashOf(
      yield* Effect.forEach(hooks, settingsOf),
      policies,
      files,
      codesOf(yield* checkDelivery, "undelivered")
    )
  })

/** Changes with all that a user may have broken or mended since `doctor`'s checks last ran. */
export const basisOfChecks: Looking<string> = Effect.flatMap(hooksHere, basisWith)

/** Runs `doctor`'s checks, which start each agent's hook. */
export const examineForRelay = (bundle: Bundle): Looking<Examined> =>
  Effect.gen(function* () {
    const here = yield* hooksHere
    const basis = yield* basisWith(here)
    const agents = here.map(({ agent }) => agent)
    const health = yield* examine(agents, bundle, { isRoutine: true })
    return {
      ...{ at: yield* Clock.currentTimeMillis, basis },
      // Each agent says that for itself.
      problems: codesOf(health.findings, "settings").filter((code) => code !== "no-hooks"),
      byAgent: Object.fromEntries(health.agents.map(({ id, findings }) => [id, codesOf(findings, "hooks-off")]))
    }
  })

/** An agent with these still runs its hooks. */
const harmless: ReadonlyArray<string> = ["timeouts", "mcp"] satisfies ReadonlyArray<ProblemCode>

/** Why the binding policies would not stop an agent, even with sound hooks. */
const gapOf = ({ translator }: Agent, binding: ReadonlyArray<PolicyLayer>): ProblemCode | undefined => {
  if (binding.some((layer) => withheldGuards(layer).length > 0)) return "untrusted-guards"
  return binding.some((layer) => canStop(layer, translator)) ? undefined : "no-policy"
}

const agentsHere = ({ byAgent }: Examined, binding: ReadonlyArray<PolicyLayer>) =>
  Effect.map(hooksHere, (here) =>
    here.map(({ agent, lack }): AgentStanding => {
      const { id } = agent
      const problems = Arr.dedupe([lack ?? [], byAgent[id] ?? [], gapOf(agent, binding) ?? []].flat())
      return { id, guarded: problems.every((code) => harmless.includes(code)), problems }
    })
  )

/** The machine's state now, with what an examination found. */
export const standingOf = (version: string, examined: Examined): Looking<MachineReport> =>
  Effect.gen(function* () {
    const [{ root }, layers] = [yield* Home, yield* layersHere]
    const binding = layers.filter(isBinding)
    return compact({
      ...{ sender: hashOf(hostname(), root), version, user: unlessThrown(() => userInfo().username) },
      agents: yield* agentsHere(examined, binding),
      policyHash: layers.find(({ name }) => name === "team")?.fileHash,
      enforces: binding.some((layer) => canStop(layer) || withheldGuards(layer).length > 0),
      pausedUntil: pausedUntil(root, yield* Clock.currentTimeMillis)?.toISOString(),
      backlog: yield* relayBacklog,
      problems: examined.problems
    })
  })
