import { rmdir } from "node:fs/promises"
import { dirname } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { currentInstant } from "../clock.ts"
import { FileError, PluginError } from "../errors.ts"
import { fileError, isWithin, linkTarget, readOptional, writeAtomically } from "../files.ts"
import { Host } from "../host.ts"
import { decodeText } from "../input/text.ts"
import type { Edit, InstallerService, InstallRequest, Place, SettingsFile } from "../installer.ts"
import type { TranslatorService } from "../translator.ts"
import { type HookProgram, hookCommand, ownerMark, programFault, type Waits, waitsIn } from "./command.ts"
import { commandsOfEdit, installedContents, uninstalledContents } from "./contents.ts"
import { backupPath, forget, type LedgerEntry, readBackup, readLedger, remember } from "./ledger.ts"
import { installedRelease, type Release, tooOld } from "./releases.ts"

/** An agent whose hooks can be installed. */
export interface Installable {
  readonly translator: TranslatorService
  readonly installer: InstallerService
}

/** A place in which to install, and the hookline home that keeps the backups. */
export interface Site extends Place {
  readonly home: string
}

/** What the installed commands start, and the user's choices about them. */
export interface InstallOptions {
  readonly program: HookProgram
  readonly recordOnly?: boolean | undefined
  /** Values for the installer's declared options. */
  readonly options?: InstallRequest["options"]
  /** The timeouts that rules need. One that is installed already is never lowered, since other projects may need it. */
  readonly waits?: Waits | undefined
  /** The agent's version, for a caller that has asked already. */
  readonly release?: Release | undefined
}

/** A planned change to one file. Nothing is written until `apply` runs. Undefined bytes mean no file. */
export interface Change {
  readonly path: string
  readonly before: Uint8Array | undefined
  readonly after: Uint8Array | undefined
  readonly backup?: string | undefined
  readonly apply: Effect.Effect<void, FileError, FileSystem>
}

type Planning<A, R = never> = Effect.Effect<ReadonlyArray<A>, FileError | PluginError, Host | R>
type Plan = Planning<Change, FileSystem>

const sameBytes = (a: Uint8Array | undefined, b: Uint8Array | undefined): boolean =>
  a && b ? Buffer.compare(a, b) === 0 : a === b

const alters = (change: Change): boolean => !sameBytes(change.before, change.after)

/** Agents write their own settings at any time, so the file is read again just before it is replaced. */
export const swap = (
  path: string,
  before: Uint8Array | undefined,
  after: Uint8Array | undefined,
  mode?: number
): Effect.Effect<void, FileError, FileSystem> =>
  Effect.gen(function* () {
    if (!sameBytes(yield* readOptional(path), before)) {
      return yield* new FileError({ path, reason: "changed while it was being edited", fix: "Run the command again." })
    }
    if (after) return yield* writeAtomically(path, after, mode)
    const fs = yield* FileSystem
    yield* Effect.mapError(fs.remove(yield* linkTarget(path)), fileError(path, "removed"))
  })

/** The folders above a path that do not exist yet, innermost first. */
export const missingFolders = (path: string): Effect.Effect<ReadonlyArray<string>, never, FileSystem> =>
  Effect.gen(function* () {
    const folder = dirname(path)
    const exists = yield* Effect.orElseSucceed((yield* FileSystem).exists(folder), () => true)
    return exists || folder === path ? [] : [folder, ...(yield* missingFolders(folder))]
  })

/** The folders above a file that were made for it or for another of ours, innermost first. The last to go removes them. */
export const createdFor = (home: string, path: string): Effect.Effect<ReadonlyArray<string>, never, FileSystem> =>
  Effect.map(readLedger(home), (ledger) =>
    Arr.dedupe(ledger.flatMap(({ createdFolders }) => createdFolders))
      .filter((folder) => isWithin(path, folder))
      .sort((a, b) => b.length - a.length)
  )

/** A link can give one file two paths, and what is remembered of it goes by the one that it was installed under. */
export const asInstalled = <File extends { readonly path: string }>(
  file: File,
  installs: ReadonlyArray<{ readonly file: { readonly path: string } }>
): Effect.Effect<File, never, Host> =>
  Effect.gen(function* () {
    const paths = installs.map((install) => install.file.path)
    if (paths.includes(file.path)) return file
    const { realPath } = yield* Host
    const targets = yield* Effect.forEach(paths, realPath)
    return { ...file, path: paths[targets.indexOf(yield* realPath(file.path))] ?? file.path }
  })

const withoutEvents = (edit: Edit, events: ReadonlyArray<string>): Edit =>
  "entries" in edit ? { ...edit, entries: edit.entries.filter(({ at }) => !events.includes(at.at(-1) ?? "")) } : edit

/** What belongs in each of an agent's files. */
export const editsFor = ({ translator, installer }: Installable, site: Site & InstallOptions): Planning<Edit> =>
  Effect.gen(function* () {
    const { agent, neutral } = translator
    const { scope, project, program, options = {} } = site
    if (scope === "project" && (yield* Host).platform === "win32") {
      const reason =
        "on Windows a hook must name your own Node and home by absolute path, which would fail for everyone else " +
        "who checks the project out. Install for your user instead, without --project."
      return yield* new PluginError({ plugin: agent, reason })
    }
    const fault = programFault(program)
    if (fault) {
      const reason = `${fault}. Keep Node and HOOKLINE_HOME in folders whose names lack it.`
      return yield* new PluginError({ plugin: agent, reason })
    }
    const release = site.release ?? (yield* installedRelease(installer))
    const refusal = installer.releases && tooOld(installer.releases, release)
    if (refusal) return yield* new PluginError({ plugin: agent, reason: `${refusal.message} ${refusal.fix}` })
    const { readText } = yield* Host
    const texts = yield* Effect.forEach(yield* installer.files(site), ({ path }) => readText(path))
    const installed = waitsIn(texts.join("\n"))
    const command = (event: string) => {
      const wait = Math.max(installed[event] ?? 0, site.waits?.[event] ?? 0)
      return hookCommand(program, { agent, neutral, event, scope, recordOnly: site.recordOnly, wait })
    }
    const edits = yield* installer.plan({ scope, project, options, command })
    if (edits.length === 0) {
      const other = scope === "user" ? "with" : "without"
      return yield* new PluginError({
        plugin: agent,
        reason: `it has no ${scope} settings. Try it ${other} --project.`
      })
    }
    return edits.map((edit) => withoutEvents(edit, release.unknownEvents))
  })

/** What an install would write if the agent's files were empty, for settings that someone must fill in by hand. */
export const plannedTexts = (agent: Installable, site: Site & InstallOptions): Planning<string> =>
  Effect.flatMap(
    editsFor(agent, site),
    Effect.forEach((edit) => Either.map(installedContents(edit, undefined), decodeText))
  )

/** The commands that an install would put into an agent's settings. */
export const plannedCommands = (agent: Installable, site: Site & InstallOptions): Planning<string> =>
  Effect.flatMap(editsFor(agent, site), Effect.forEach(commandsOfEdit)).pipe(Effect.map((lists) => lists.flat()))

/** The changes that install an agent's hooks; none if they are there already. */
export const planInstall = (installable: Installable, site: Site & InstallOptions): Plan =>
  Effect.gen(function* () {
    const { agent } = installable.translator
    const { home, scope, project, options = {} } = site
    const changes = yield* Effect.forEach(yield* editsFor(installable, site), (edit) =>
      Effect.gen(function* () {
        const file = yield* asInstalled(edit.file, yield* installsAt(agent, site))
        const { path } = file
        const before = yield* readOptional(path)
        const after = yield* installedContents(edit, before)
        const original = yield* uninstalledContents(file, before, yield* readBackup(home, path))
        const apply = Effect.gen(function* () {
          // Another change to the same file may have come first, and made this one.
          if (sameBytes(yield* readOptional(path), after)) return
          const createdFolders = Arr.union(yield* missingFolders(path), yield* createdFor(home, path))
          const installedAt = yield* currentInstant
          yield* remember(home, { agent, scope, project, file, options, createdFolders, installedAt }, original)
          yield* swap(path, before, after)
        })
        return { path, before, after, apply, backup: original && backupPath(home, path) }
      })
    )
    return changes.filter(alters)
  })

/** The change that takes hookline's hooks out of one file and leaves everything else; none if it holds none. */
const planRemoval = (home: string, file: SettingsFile): Plan =>
  Effect.gen(function* () {
    const { path } = file
    const before = yield* readOptional(path)
    const after = yield* uninstalledContents(file, before, yield* readBackup(home, path))
    const apply = Effect.gen(function* () {
      yield* swap(path, before, after)
      // Only rmdir refuses a folder that has gained contents, and FileSystem has none.
      for (const folder of yield* createdFor(home, path)) yield* Effect.ignore(Effect.tryPromise(() => rmdir(folder)))
      yield* forget(home, path)
    })
    return [{ path, before, after, apply }].filter(alters)
  })

/** What is remembered of an agent's installations in a place. */
export const installsAt = (id: string, site: Site): Effect.Effect<ReadonlyArray<LedgerEntry>, never, FileSystem> =>
  Effect.map(readLedger(site.home), (ledger) =>
    ledger.filter(
      ({ agent, scope, project }) =>
        agent === id && scope === site.scope && (scope === "user" || project === site.project)
    )
  )

type Files = Effect.Effect<ReadonlyArray<SettingsFile>, never, FileSystem | Host>

const usualFiles = ({ installer }: Installable, site: Site, remembered: ReadonlyArray<LedgerEntry>): Files =>
  Effect.flatMap(
    installer.files(site),
    Effect.forEach((file) => asInstalled(file, remembered))
  )

/** The files of a place from which an agent would take its hooks, if it were started with this process's variables. */
export const filesInUse = (agent: Installable, site: Site): Files =>
  Effect.flatMap(installsAt(agent.translator.agent, site), (remembered) => usualFiles(agent, site, remembered))

/** The files of a place that may hold an agent's hooks, with any that were installed there under other variables. */
export const settingsFiles = (agent: Installable, site: Site): Files =>
  Effect.gen(function* () {
    const remembered = yield* installsAt(agent.translator.agent, site)
    const usual = yield* usualFiles(agent, site, remembered)
    return Arr.dedupeWith([...usual, ...remembered.map(({ file }) => file)], (a, b) => a.path === b.path)
  })

/** Whose a file is in the ledger while it holds an agent's status line, and none of its hooks. */
export const statusLineOwner = (agent: string): string => `${agent} statusline`

/** A file that never had our line is not read, so a mistake in it keeps no hook from being removed. */
const statusLineFiles = ({ translator, installer }: Installable, site: Site) =>
  Effect.gen(function* () {
    const remembered = yield* installsAt(statusLineOwner(translator.agent), site)
    const own = site.scope === "user" && installer.statusLine ? yield* installer.statusLine : undefined
    const isMarked = own && (yield* (yield* Host).readText(own.path))?.includes(ownerMark)
    const marked = isMarked ? [yield* asInstalled(own, yield* readLedger(site.home))] : []
    return [...remembered.map(({ file }) => file), ...marked]
  })

/** The changes that remove an agent's hooks and status line from a place. */
export const planUninstall = (agent: Installable, site: Site): Plan =>
  Effect.all([settingsFiles(agent, site), statusLineFiles(agent, site)]).pipe(
    Effect.map((lists) => Arr.dedupeWith(lists.flat(), (a, b) => a.path === b.path)),
    Effect.flatMap(Effect.forEach((file) => planRemoval(site.home, file))),
    Effect.map(Arr.flatten)
  )
