import { type ExampleCall, Host, planInstall } from "@hookline/core"
import {
  asManaged,
  checkAlterations,
  type FileWithHooks,
  filesInUse,
  type Installable,
  type InstallOptions,
  installedRelease,
  installStatus,
  installsAt,
  isRecordOnly,
  managedSite,
  managedStatus,
  onlyRecords,
  plannedCommands,
  type Release,
  releaseNotes,
  type Site,
  tooOld
} from "@hookline/core/install"
import { homePaths } from "@hookline/home"
import * as Effect from "effect/Effect"
import { hookProgram } from "../deploy.ts"
import type { Diagnosis, HealthContext } from "./check.ts"
import { fitOfEvents } from "./events.ts"
import { probeCommand } from "./probe.ts"
import { changedAt, type HookedFile } from "./silence.ts"

/** The state of one agent's hooks in one place. */
export interface HookHealth {
  /** The files that hold them. */
  readonly files: ReadonlyArray<string>
  /** The same, each with the time from which the agent should have run them. */
  readonly hooked: ReadonlyArray<HookedFile>
  readonly diagnoses: ReadonlyArray<Diagnosis>
}

/** For hooks that this home did not install: they have worked at least since the file and the launcher last changed. */
const workingSince = (home: string, path: string) =>
  Effect.zipWith(changedAt(path), changedAt(homePaths(home).launcher), Math.max)

/** A file that `init` would refuse to write to, and what the user must do to it first. */
const unfitFile = (agent: Installable, install: Site & InstallOptions) =>
  Effect.gen(function* () {
    const error = yield* Effect.orElseSucceed(Effect.flip(planInstall(agent, install)), () => undefined)
    if (error?._tag !== "FileError") return undefined
    const { path, reason } = error
    const isOwned = (yield* agent.installer.files(install)).some(
      (file) => file.path === path && file.format === "owned"
    )
    return { path, reason, remedy: isOwned ? "Move the file away, or delete it." : "Correct the file." }
  })

const asChanged = (findings: ReadonlyArray<Diagnosis>): ReadonlyArray<Diagnosis> =>
  findings.map((finding) => ({ ...finding, code: "hooks-changed" }))

/** Leaves out the files of the agent's other profiles, each of which had an `init` of its own. */
const inThisProfile = (agent: Installable, site: Site, files: ReadonlyArray<FileWithHooks>) =>
  Effect.map(filesInUse(agent, site), (usual) => files.filter(({ path }) => usual.some((file) => file.path === path)))

/** What the last `init` for this profile was given. An option may name a file that is in use only while it has our hooks. */
const lastInstall = (agent: Installable, site: Site, release: Release) =>
  Effect.gen(function* () {
    const [usual, base] = [yield* filesInUse(agent, site), { ...site, program: yield* hookProgram, release }]
    for (const { file, options } of (yield* installsAt(agent.translator.agent, site)).toReversed()) {
      const isItsFile = ({ path }: { readonly path: string }) => path === file.path
      const repairs = Effect.orElseSucceed(planInstall(agent, { ...base, options }), () => [])
      if (usual.some(isItsFile) || (yield* repairs).some(isItsFile)) return { ...base, options }
    }
    return base
  })

/**
 * Checks that an agent's hooks are all there, known to its version and switched on, and really runs one from each file.
 * Give the `release` if it has been read already.
 */
export const checkHooks = (
  agent: Installable,
  site: Site,
  known?: Release
): Effect.Effect<HookHealth, never, HealthContext> =>
  Effect.gen(function* () {
    const { translator, installer } = agent
    const release = known ?? (yield* installedRelease(installer))
    const { files, findings } = yield* installStatus(agent, site, release.version)
    const remembered = (yield* installsAt(translator.agent, site)).at(-1)
    const diagnoses: Array<Diagnosis> = [...findings]
    const fix = `Run \`hookline init --source ${translator.agent}${site.scope === "project" ? " --project" : ""}\`.`
    const inUse = yield* inThisProfile(agent, site, files)
    for (const { path } of inUse.filter(isRecordOnly)) {
      const message = `The hooks in ${path} were installed with --record-only, so they apply no policy.`
      diagnoses.push({ level: "note", message, fix: `To change that: ${fix.replace("Run", "run")}` })
    }
    const recordOnly = inUse.some(isRecordOnly)
    const install = { ...(yield* lastInstall(agent, site, release)), recordOnly }
    const planWithout = (unknownEvents: ReadonlyArray<string>) =>
      Effect.orElseSucceed(planInstall(agent, { ...install, release: { ...release, unknownEvents } }), () => [])
    const { releases } = installer
    const fits = files.flatMap((file) => (releases ? { ...file, ...fitOfEvents(releases, release, file, fix) } : []))
    const omitted = fits.length > 0 ? fits.flatMap((fit) => fit.omitted) : release.unknownEvents
    const isInstalled = files.length > 0 || remembered !== undefined
    const refusal = isInstalled && releases && tooOld(releases, release)
    // Without a version to go by, a repair adds no event that `init` left out.
    const wanted = isInstalled ? yield* planWithout(release.version ? release.unknownEvents : omitted) : []
    // A project's file is shared, so only whoever installed it has it changed unasked.
    const repairOf = (file: string) => {
      const change = (site.scope === "user" || remembered) && wanted.find(({ path }) => path === file)
      return change && { repair: change.apply }
    }
    if (refusal) diagnoses.push(refusal)
    if (isInstalled) diagnoses.push(...asChanged(yield* checkAlterations(agent, install)))
    const unfit = isInstalled || site.scope === "user" ? yield* unfitFile(agent, install) : undefined
    if (unfit && !findings.some(({ message }) => message.startsWith(unfit.path)))
      diagnoses.push({
        level: isInstalled ? "problem" : "note",
        message: `${unfit.path} ${unfit.reason}.`,
        fix: `${unfit.remedy} Then ${fix.replace("Run", "run")}`
      })
    if (files.length > 0 && release.program && !release.version) diagnoses.push(...releaseNotes(installer, release))
    for (const { path, findings: own } of fits) diagnoses.push(...own.map((one) => ({ ...one, ...repairOf(path) })))
    for (const { path } of isInstalled ? yield* planWithout(omitted) : []) {
      const message = `The hooks in ${path} are missing or not those of this hookline.`
      diagnoses.push({ level: "problem", code: "hooks-changed", message, fix, ...repairOf(path) })
    }

    const { event: guarded } = translator.example({ kind: "shell", command: "true", cwd: site.project })
    // A cloned repository can put anything in its settings, so only a command that is exactly ours is run.
    for (const file of files) {
      const { path, commands } = file
      const asInstalled = { ...install, recordOnly: isRecordOnly(file) }
      const planned = yield* Effect.orElseSucceed(plannedCommands(agent, asInstalled), () => [])
      const ours = planned.filter((text) => commands.includes(text))
      const command = ours.find((text) => text.includes(` ${guarded} `)) ?? ours[0]
      const wrong = command && (yield* probeCommand(translator, command, site.project))
      if (!wrong) continue
      const { platform, env } = yield* Host
      const other =
        platform === "win32" && env.NODE_OPTIONS ? " If that does not help, start the agent without NODE_OPTIONS." : ""
      const message = `Run with a test payload, the hook in ${path} ${wrong}.`
      diagnoses.push({ level: "problem", code: "hooks-failed", message, fix: fix + other })
    }
    const hooked = yield* Effect.forEach(files, ({ path }) =>
      Effect.map(workingSince(site.home, path), (since) => ({
        path,
        installedAt: Date.parse(remembered?.installedAt ?? "") || since,
        project: site.scope === "project" ? site.project : undefined
      }))
    )
    return { files: files.map(({ path }) => path), hooked, diagnoses }
  })

/** The same for the hooks that an administrator manages, which are not the user's to repair. */
export const checkManagedHooks = (
  agent: Installable,
  { home, project }: Site,
  known?: Release
): Effect.Effect<HookHealth, never, HealthContext> =>
  Effect.gen(function* () {
    const { releases, outranking } = agent.installer
    const release = known ?? (yield* installedRelease(agent.installer))
    const { files, findings } = yield* managedStatus(agent, home, release.version)
    const again = `\`hookline init --system --source ${agent.translator.agent}\``
    const diagnoses: Array<Diagnosis> = [...findings]
    const managed = asManaged(agent, { recordOnly: files.some(isRecordOnly) })
    const install = { ...managedSite(home), program: { launcher: "" }, release }
    const altered = managed && files.length > 0 ? yield* checkAlterations(managed, install) : []
    const undo = `Have an administrator undo that edit, or delete the hook and run ${again}.`
    diagnoses.push(...asChanged(altered.map((finding) => ({ ...finding, fix: undo }))))
    const higher = files.length > 0 && outranking ? yield* outranking({ version: release.version }) : undefined
    for (const file of files) {
      const { path, commands } = file
      if (releases)
        diagnoses.push(...fitOfEvents(releases, release, file, `Have an administrator run ${again}.`).findings)
      if (higher) {
        const message = `It ignores the hooks in ${path}, because this machine has ${higher.source}.`
        const fix = `Add that file's "hooks" to ${higher.editor}. ${again} prints them.`
        diagnoses.push({ level: "problem", message, fix })
      }
      const wrong = commands[0] && (yield* probeCommand(agent.translator, commands[0], project))
      const fix = "Run `hookline init --no-hooks`."
      if (wrong)
        diagnoses.push({
          level: "problem",
          code: "hooks-failed",
          message: `Run with a test payload, the hook in ${path} ${wrong}.`,
          fix
        })
    }
    const hooked = yield* Effect.forEach(files, ({ path }) =>
      Effect.map(workingSince(home, path), (installedAt) => ({ path, installedAt }))
    )
    return { files: files.map(({ path }) => path), hooked, diagnoses }
  })

/** The installed command that decides about a call. In the agent's own settings, it must be exactly ours. */
export const guardingCommand = (
  agent: Installable,
  site: Site,
  release: Release,
  call: ExampleCall
): Effect.Effect<string | undefined, never, HealthContext> =>
  Effect.gen(function* () {
    const commandsIn = (files: ReadonlyArray<FileWithHooks>) => files.flatMap(({ commands }) => commands)
    const install = yield* lastInstall(agent, site, release)
    const planned = yield* Effect.orElseSucceed(plannedCommands(agent, install), (): ReadonlyArray<string> => [])
    const inUse = yield* inThisProfile(agent, site, (yield* installStatus(agent, site)).files)
    const own = commandsIn(inUse).filter((command) => planned.includes(command))
    const { event } = agent.translator.example(call)
    return [...own, ...commandsIn((yield* managedStatus(agent, site.home)).files)].find(
      (command) => command.includes(` ${event} `) && !onlyRecords(command)
    )
  })
