// Hooks in the settings that an administrator manages for all users.
import { accessSync, constants, existsSync } from "node:fs"
import { dirname, resolve } from "node:path"
import { Host, planInstall, planUninstall } from "@hookline/core"
import { asManaged, installedRelease, managedSite, plannedTexts, type Site } from "@hookline/core/install"
import { decodeText } from "@hookline/core/support"
import { Home } from "@hookline/home"
import { emptySpool } from "@hookline/record"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { Agent } from "../agents.ts"
import { surveyCommands, waitsFor } from "../policy/commands.ts"
import { advise, carryOut, forEachAgent, Reporter, reportOnInstall, type Setup, SetupError } from "./steps.ts"

/** Which managed settings to change. */
export interface ManagedRequest {
  /** A folder that stands for the top of the disk, to make a package for device management. */
  readonly root: string | undefined
  /** The system that the package is for. */
  readonly platform?: NodeJS.Platform | undefined
  readonly recordOnly?: boolean
  readonly dryRun: boolean
}

const mayWriteIn = (folder: string): boolean =>
  existsSync(folder)
    ? Either.isRight(Either.try(() => accessSync(folder, constants.W_OK)))
    : mayWriteIn(dirname(folder))

const forEachManaged = (
  agents: ReadonlyArray<Agent>,
  { root: given, recordOnly, platform }: ManagedRequest,
  step: (agent: Agent, site: Site) => Setup
): Setup =>
  Effect.gen(function* () {
    const root = given === undefined ? undefined : resolve(given)
    const [site, { home, env, platform: own }] = [managedSite((yield* Home).root, root), yield* Host]
    // Every user's agent must be able to read the files.
    process.umask(0o022)
    yield* forEachAgent(agents, (agent) => {
      const managed = asManaged(agent, { root, recordOnly })
      return managed ? step({ ...agent, ...managed }, site) : Effect.void
    }).pipe(Effect.provide(Host.layer({ home, env, platform: platform ?? own })))
  })

/** Writes the agents' managed settings or, where that takes rights that we lack, reports their text. */
export const installManaged = (agents: ReadonlyArray<Agent>, request: ManagedRequest): Setup =>
  Effect.gen(function* () {
    const [report, { dryRun }, isPackage] = [yield* Reporter, request, request.root !== undefined]
    const survey = yield* surveyCommands()
    yield* forEachManaged(agents, request, (agent, place) =>
      Effect.gen(function* () {
        const { name, installer } = agent
        const [release, waits] = [yield* installedRelease(installer), yield* waitsFor(agent, survey)]
        const site = { ...place, program: { launcher: "" }, release, waits }
        const changes = yield* planInstall(agent, site)
        const mayWrite = changes.every(({ path }) => mayWriteIn(dirname(path)))
        const state = changes.length === 0 ? "already managed" : dryRun ? "would manage hooks" : "managed hooks"
        if (dryRun || mayWrite) yield* carryOut({ agent: name, state, changes, dryRun })
        else {
          yield* advise(`${name}: not written, for lack of rights. Put this in place, or use sudo or --root DIR.`)
          for (const { path, after } of changes)
            yield* report.text(`==> ${path} <==\n${after ? decodeText(after) : ""}`)
        }
        const higher = installer.outranking && (yield* installer.outranking({}))
        if (higher) {
          const message = `${name} ignores that file wherever it has ${higher.source}.`
          yield* report.finding({
            level: isPackage ? "note" : "problem",
            message,
            fix: `Add this to ${higher.editor}:`
          })
          yield* Effect.forEach(yield* plannedTexts(agent, site), report.text)
        }
        yield* reportOnInstall(agent, site, mayWrite && !dryRun)
        // A package may be meant for machines that have no such settings.
        if (higher && !isPackage && !dryRun)
          return yield* new SetupError({ message: `${name} will not run these hooks until they are added there.` })
      })
    )
    yield* advise("\nThese hooks do nothing for a user until `hookline init --no-hooks` has run as that user.")
    for (const { id, name, installer } of agents) {
      const needed = isPackage && installer.releases?.tolerantSince
      if (!installer.managed)
        yield* advise(`${name} has no managed settings: each user runs \`hookline init --source ${id}\`.`)
      else if (needed)
        yield* advise(
          `Give this package only to machines with ${name} ${needed} or later: an older one ignores the whole file.`
        )
    }
  })

/** Takes the hooks out of the agents' managed settings. */
export const uninstallManaged = (agents: ReadonlyArray<Agent>, request: ManagedRequest): Setup =>
  forEachManaged(agents, request, (agent, site) =>
    Effect.flatMap(planUninstall(agent, site), (changes) => {
      const state = changes.length === 0 ? "no managed hooks" : request.dryRun ? "would remove hooks" : "removed hooks"
      return carryOut({ agent: agent.name, state, changes, dryRun: request.dryRun })
    })
  ).pipe(Effect.zipRight(request.dryRun || request.root ? Effect.void : emptySpool))
