import { accessSync, constants, existsSync } from "node:fs"
import { dirname, resolve } from "node:path"
import { asManaged, type Change, decodeText, Host, managedSite, planInstall, planUninstall } from "@hookline/core"
import { Home } from "@hookline/hook-runtime"
import type { Agent, Services } from "@hookline/standard"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { carryOut, forEachReporting } from "./changes.ts"
import type { Failure } from "./errors.ts"
import { print, say } from "./output/print.ts"
import { style } from "./output/style.ts"

export interface ManagedRequest {
  readonly root: string | undefined
  readonly dryRun: boolean
  readonly recordOnly?: boolean
  readonly platform?: NodeJS.Platform | undefined
}

const mayWriteIn = (folder: string): boolean =>
  existsSync(folder)
    ? Either.isRight(Either.try(() => accessSync(folder, constants.W_OK)))
    : mayWriteIn(dirname(folder))

const printWhole = ({ path, after = new Uint8Array() }: Change) =>
  print(`==> ${path} <==\n${decodeText(after).trimEnd()}`)

const forEachManaged = <E extends { readonly message: string }>(
  agents: ReadonlyArray<Agent>,
  { root: given, recordOnly, platform }: ManagedRequest,
  step: (name: string, ...target: Parameters<typeof planUninstall>) => Effect.Effect<void, E, Services>
): Effect.Effect<ReadonlyArray<Agent>, Failure, Services> =>
  Effect.gen(function* () {
    const root = given === undefined ? undefined : resolve(given)
    const site = managedSite((yield* Home).root, root)
    // Every user's agent must be able to read the files.
    process.umask(0o022)
    yield* forEachReporting(agents, (agent) => {
      const managed = asManaged(agent, { root, recordOnly })
      return managed ? step(style.bold(agent.name), managed, site) : Effect.void
    })
    return agents.filter(({ installer }) => !installer.managed)
  }).pipe(Effect.provide(Host.layer(platform && { platform })))

/** Writes the agents' managed settings or, where that takes rights that we lack, prints them. */
export const installManaged = (
  agents: ReadonlyArray<Agent>,
  request: ManagedRequest
): Effect.Effect<void, Failure, Services> =>
  Effect.gen(function* () {
    const { dryRun } = request
    const without = yield* forEachManaged(agents, request, (name, agent, site) =>
      Effect.flatMap(planInstall(agent, { ...site, program: { launcher: "" } }), (changes) => {
        if (dryRun || changes.every(({ path }) => mayWriteIn(dirname(path))))
          return carryOut(
            `${name}: ${changes.length === 0 ? "already managed" : dryRun ? "would manage hooks" : "managed hooks"}`,
            changes,
            dryRun
          )
        const note = `${name}: not written, for lack of rights. Put this in place, or use sudo or --root DIR.`
        return Effect.zipRight(say(note), Effect.forEach(changes, printWhole, { discard: true }))
      })
    )
    if (dryRun) yield* say("This was a dry run: nothing was changed.")
    yield* say("\nThese hooks do nothing for a user until `hookline init --no-hooks` has run as that user.")
    for (const { id, name } of without)
      yield* say(`${name} has no managed settings: each user runs \`hookline init --source ${id}\`.`)
  })

export const uninstallManaged = (
  agents: ReadonlyArray<Agent>,
  request: ManagedRequest
): Effect.Effect<unknown, Failure, Services> =>
  forEachManaged(agents, request, (name, agent, site) =>
    Effect.flatMap(planUninstall(agent, site), (changes) =>
      carryOut(
        `${name}: ${changes.length === 0 ? "no managed hooks" : request.dryRun ? "would remove hooks" : "removed hooks"}`,
        changes,
        request.dryRun
      )
    )
  )
