import { type Event, Registry } from "@hookline/core"
import { installedRelease, type Release, type Site } from "@hookline/core/install"
import type { Services } from "@hookline/home"
import { Home, isDiskNearlyFull, loadSettings } from "@hookline/home"
import {
  agentsContext,
  type Bundle,
  checkAside,
  checkBacklog,
  checkErrors,
  checkHooks,
  checkManagedHooks,
  checkRuntime,
  checkShapedTools,
  checkSilence,
  type Diagnosis
} from "@hookline/hook-runtime"
import { checkFixes } from "@hookline/insights"
import {
  checkDelivery,
  checkNotices,
  checkRetention,
  checkUnknownKinds,
  keptSince,
  oldStores,
  type ProblemCode,
  storeLayer,
  withRecord
} from "@hookline/record"
import { Store } from "@hookline/store"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import { type Agent, bothSites, siteOfMachine } from "../agents.ts"
import { type CommandSurvey, checkWaits, surveyCommands } from "../policy/commands.ts"
import { checkLenders } from "../policy/lent-hooks.ts"
import { otherProfiles, type Variables, withVariables } from "../profiles.ts"
import { checkServer } from "../setup/mcp.ts"
import { checkGuardPrograms } from "../team/missing-guards.ts"
import { checkDatabaseTls } from "./database-tls.ts"
import { checkPrices } from "./prices.ts"
import type { HealthReport } from "./report.ts"
import { checkTracking } from "./tracking.ts"
import { checkUnreadFiles } from "./unread-files.ts"

/** How one agent is recorded. */
export interface AgentHealth {
  readonly id: string
  readonly name: string
  readonly found: boolean
  /** The settings files that hold its hooks. */
  readonly files: ReadonlyArray<string>
  /** The settings files from which it starts the MCP server. */
  readonly mcpFiles: ReadonlyArray<string>
  readonly lastEvent: Pick<Event, "type" | "time"> | undefined
  readonly findings: ReadonlyArray<Diagnosis>
}

/** What `doctor` found. */
export interface Health {
  readonly home: string
  /** About hookline itself. */
  readonly findings: ReadonlyArray<Diagnosis>
  readonly agents: ReadonlyArray<AgentHealth>
}

/** Gives a kind to the findings that have none of their own. */
const coded = (code: ProblemCode, findings: ReadonlyArray<Diagnosis>): ReadonlyArray<Diagnosis> =>
  findings.map((finding) => (finding.level === "problem" ? { code, ...finding } : finding))

/** What holds for every agent in one examination. */
interface Circumstances {
  readonly sites: ReadonlyArray<Site>
  readonly readsHistory: boolean
  readonly survey: CommandSurvey
}

const namingProfile = (variables: Variables): string => {
  const set = Object.entries(variables).flatMap(([name, value]) => (value ? `${name}=${value}` : []))
  return `This is the profile ${set.length > 0 ? `with ${set.join(" ")}` : `without ${Object.keys(variables).join(" or ")}`}.`
}

/** None is repaired, since the user may have meant to take its hooks out. */
const checkOtherProfiles = (agent: Agent, site: Site, release: Release) =>
  Effect.gen(function* () {
    const found: Array<Diagnosis> = []
    for (const variables of yield* otherProfiles(agent, site)) {
      const { diagnoses } = yield* withVariables(variables, checkHooks(agent, site, release))
      for (const { repair: _, ...one } of diagnoses)
        found.push({ ...one, fix: `${one.fix ?? ""} ${namingProfile(variables)}`.trim() })
    }
    return found
  })

const agentHealth = (agent: Agent, last: Event | undefined, { sites, readsHistory, survey }: Circumstances) =>
  Effect.gen(function* () {
    const { id, name } = agent
    const release = yield* installedRelease(agent.installer)
    const places = [
      ...(yield* Effect.forEach(sites, (site) => checkHooks(agent, site, release))),
      yield* checkManagedHooks(agent, sites[0] as Site, release)
    ]
    const files = places.flatMap((place) => place.files)
    const found = yield* agent.installer.detect
    const own = [...new Map(places.flatMap((place) => place.diagnoses).map((one) => [one.message, one])).values()]
    const others = yield* checkOtherProfiles(agent, sites[0] as Site, release)
    const diagnoses = Arr.dedupeWith([...own, ...others], (a, b) => a.message === b.message)
    // Silence needs no mention where its cause is known.
    if (readsHistory && diagnoses.every(({ level }) => level !== "problem")) {
      const kept = yield* Effect.orElseSucceed(Effect.map(loadSettings, keptSince), () => undefined)
      const hooked = places.flatMap((place) => place.hooked)
      const silence = yield* checkSilence({ id, files: hooked, lastHookTime: last?.time, keptSince: kept })
      diagnoses.push(...coded("hooks-silent", silence))
    }
    const unhooked: Diagnosis = {
      level: "note",
      message: "It has no hooks.",
      fix: `Run \`hookline init --source ${id}\`.`
    }
    const findings: ReadonlyArray<Diagnosis> =
      found && files.length === 0 && diagnoses.length === 0
        ? [unhooked]
        : [...coded("hooks-off", diagnoses), ...coded("timeouts", yield* checkWaits(agent, survey))]
    const unguarded = files.length > 0 ? yield* checkGuardPrograms(agent, survey.layers) : []
    const [server, lastEvent] = [yield* checkServer(agent), last && { type: last.type, time: last.time }]
    return {
      id,
      name,
      found,
      files,
      mcpFiles: server.files,
      lastEvent,
      findings: [...findings, ...unguarded, ...coded("mcp", server.findings)]
    }
  })

const problem = (code: ProblemCode, message: string, fix: string): Diagnosis => ({
  level: "problem",
  code,
  message,
  fix
})

const checkRecord = Effect.gen(function* () {
  const copies = yield* oldStores
  const copied: Diagnosis = {
    level: "note",
    message: `No pruning, retention or redaction reaches these old copies of the store: ${copies.join(", ")}.`,
    fix: "Delete them once you no longer need them."
  }
  return [
    ...((yield* isDiskNearlyFull)
      ? [problem("disk-full", "The disk is full, so hooks cannot record.", "`hookline prune` frees space.")]
      : []),
    ...coded("undelivered", yield* checkDelivery),
    ...(yield* checkNotices),
    ...(yield* checkRetention),
    ...(yield* checkUnknownKinds),
    ...(copies.length > 0 ? [copied] : [])
  ]
})

/** A server has its store open already, and one that it opened here would do its work on the thread that decides. */
const inStore = <A, E, E2>(
  use: Effect.Effect<A, E, Services | Store>,
  open: (use: Effect.Effect<A, E, Services | Store>) => Effect.Effect<A, E2, Services>
) =>
  Effect.flatMap(
    Effect.serviceOption(Store),
    (store): Effect.Effect<A, E | E2, Services> =>
      Option.isSome(store) ? Effect.provideService(use, Store, store.value) : open(use)
  )

/** What is wrong in the files that the user writes. A store that cannot be read is among the other findings. */
const checkUserFiles = Effect.gen(function* () {
  const checks = Effect.all([checkTracking, checkPrices, checkFixes((yield* Home).root)])
  const byRecord = inStore(checks, (use) => Effect.provide(use, storeLayer))
  return [yield* checkUnreadFiles(process.cwd()), ...(yield* Effect.orElseSucceed(byRecord, () => []))].flat()
})

/** How to examine. */
export interface ExamineOptions {
  /** For a relay's report: it leaves out the working folder's hooks, and does not read the whole store for damage. */
  readonly isRoutine?: boolean
}

/** Everything that can keep hookline from recording, checked for real. Given a bundle, hooks should be running that one. */
export const examine = (
  agents: ReadonlyArray<Agent>,
  bundle?: Bundle,
  { isRoutine = false }: ExamineOptions = {}
): Effect.Effect<Health, never, Services> =>
  Effect.gen(function* () {
    const backlog = yield* checkBacklog
    const lastOfEach = Effect.flatMap(Store, (store) => Effect.forEach(agents, ({ id }) => store.lastHookEvent(id)))
    const sound = Effect.flatMap(Store, ({ verify }) => (isRoutine ? Effect.void : verify))
    const read = Effect.all({ sound, lastEvents: lastOfEach, findings: checkRecord })
    const stored = yield* Effect.either(inStore(read, (use) => withRecord(use)))
    const errors = yield* checkErrors
    const survey = yield* surveyCommands()
    const sites = isRoutine ? [yield* siteOfMachine] : yield* bothSites
    const examined = yield* Effect.forEach(agents, (agent, index) =>
      agentHealth(agent, Either.getOrUndefined(stored)?.lastEvents[index], {
        sites,
        survey,
        readsHistory: Either.isRight(stored)
      })
    )
    const context = { project: isRoutine ? undefined : process.cwd(), ...(yield* agentsContext()) }
    const guarded = yield* Effect.all((yield* Registry).plugins.flatMap(({ guard }) => guard?.check?.(context) ?? []))
    const isUsed = examined.some(({ files, findings }) => files.length > 0 || findings.some(({ repair }) => repair))
    const findings = [
      ...(isUsed
        ? []
        : [problem("no-hooks", "No hooks are installed, so nothing is recorded.", "Run `hookline init`.")]),
      ...(isUsed || examined.some(({ mcpFiles }) => mcpFiles.length > 0)
        ? coded("runtime", yield* checkRuntime(bundle))
        : []),
      ...(Either.isLeft(stored)
        ? [problem("store", stored.left.message, "Until then, hooks keep their payloads in the spool.")]
        : stored.right.findings),
      ...(yield* Registry).failures.map(({ message }) =>
        problem("plugin", `A plugin did not load: ${message}`, "Mend it, or run `hookline plugins remove`.")
      ),
      ...(yield* checkDatabaseTls),
      ...coded("policy", [...guarded.flat(), ...(yield* checkLenders(survey))]),
      ...(yield* checkShapedTools),
      ...backlog,
      ...coded("unreadable", yield* checkAside),
      ...coded("errors", errors),
      ...(yield* checkUserFiles)
    ]
    return { home: (yield* Home).root, findings: coded("settings", findings), agents: examined }
  })

const withoutRepairs = (findings: ReadonlyArray<Diagnosis>): HealthReport["findings"] =>
  findings.map(({ repair, ...finding }) => ({ ...finding, fixable: repair !== undefined }))

/** The findings about hookline itself and about every agent. */
export const allFindings = ({ findings, agents }: Health): ReadonlyArray<Diagnosis> => [
  ...findings,
  ...agents.flatMap((agent) => agent.findings)
]

/** Makes the repairs that are safe, and gives a line on how each went. */
export const repairAll = (health: Health): Effect.Effect<ReadonlyArray<string>, never, Services> =>
  Effect.all(
    allFindings(health).flatMap(({ repair, message }) =>
      repair
        ? Effect.match(repair, {
            onSuccess: () => `Fixed: ${message.split("\n")[0]}`,
            onFailure: (error) => `Could not fix it: ${error.message}`
          })
        : []
    )
  )

/** Replaces each repair with the fact that there is one. */
export const toReport = (health: Health): HealthReport => ({
  ok: allFindings(health).every(({ level }) => level !== "problem"),
  home: health.home,
  findings: withoutRepairs(health.findings),
  agents: health.agents.map((agent) => ({ ...agent, findings: withoutRepairs(agent.findings) }))
})
