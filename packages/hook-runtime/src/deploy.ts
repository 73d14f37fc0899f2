import { existsSync, realpathSync, rmdirSync } from "node:fs"
import { dirname, join, relative } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { FileError, Host, Registry } from "@hookline/core"
import type { HookProgram } from "@hookline/core/install"
import { decodeText, fileError, readOptional, writeAtomically } from "@hookline/core/support"
import { Home, type HomePaths, homeFiles, purgeFiles } from "@hookline/home"
import { OutsidePlugins } from "@hookline/plugin-host"
import * as Effect from "effect/Effect"
import { stopDaemon } from "./daemon/control.ts"
import { renderLauncher } from "./launcher.ts"

/** A self-contained build of the program that hooks run. */
export interface Bundle {
  /** Holds `lib/hookline.cjs` and all that it needs. */
  readonly folder: string
  /** Changes whenever the code does. */
  readonly build: string
}

/** fnm links Node into a folder for each shell, which goes with that shell. Other managers' links outlast their targets. */
const lastingNode = (): string =>
  /fnm_multishells/i.test(process.execPath) ? realpathSync(process.execPath) : process.execPath

/** What the installed commands start on this system. */
export const hookProgram: Effect.Effect<HookProgram, never, Home | Host> = Effect.zipWith(Home, Host, (home, host) =>
  host.platform === "win32" ? { node: lastingNode(), script: home.script } : { launcher: home.launcher }
)

/** Creates the home, private to the user. */
export const ensureHome: Effect.Effect<HomePaths, FileError, FileSystem | Home> = Effect.tap(Home, ({ root, spool }) =>
  Effect.flatMap(FileSystem, (fs) => fs.makeDirectory(spool, { recursive: true, mode: 0o700 })).pipe(
    Effect.mapError(fileError(root, "written"))
  )
)

const isForThisSystem = (file: string): boolean =>
  !/^prebuilds[\\/]/.test(file) || file.includes(`${process.platform}-`)

interface DeployedFile {
  readonly path: string
  readonly content: Uint8Array
}

const launcherFor = (build: string, node: string) =>
  Effect.flatMap(Effect.all([Home, Registry, OutsidePlugins]), ([{ root }, { translators }, { all }]) =>
    renderLauncher({ home: root, node, build, translators, plugins: all })
  )

const outdatedFiles = ({ folder, build }: Bundle, node: string) =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const home = yield* Home
    const names = yield* Effect.mapError(fs.readDirectory(folder, { recursive: true }), fileError(folder, "read"))
    const files: Array<DeployedFile> = yield* Effect.allSuccesses(
      names
        .filter(isForThisSystem)
        // Reading fails for a folder, which leaves it out.
        .map((name) =>
          Effect.map(fs.readFile(join(folder, name)), (content) => ({ path: join(home.runtime, name), content }))
        )
    )
    const launcher = yield* launcherFor(build, node)
    // The launcher comes last, so that it never names a runtime that is not there yet.
    return yield* Effect.filter(
      [...files, { path: home.launcher, content: Buffer.from(launcher) }],
      ({ path, content }) =>
        Effect.map(readOptional(path), (current) => !current || Buffer.compare(current, content) !== 0)
    )
  })

type Deployment<A> = Effect.Effect<A, FileError, FileSystem | Home | Registry>

/** Whether the home holds this bundle, and the launcher that goes with it and that Node. */
export const isDeployed = (bundle: Bundle, node: string = process.execPath): Deployment<boolean> =>
  Effect.map(outdatedFiles(bundle, node), (files) => files.length === 0)

/** What a copy without a list has, and this bundle has not. The page's files have another name in every build. */
const retiredFile = /^(lib\/core\.mjs|assets\/web\/assets\/index-[\w-]{8}\.(js|css))$/

const filesOf = ({ folder }: Pick<Bundle, "folder">): Effect.Effect<ReadonlyArray<string>, never, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const names = yield* fs.readDirectory(folder, { recursive: true })
    const files = yield* Effect.filter(names, (name) =>
      Effect.map(fs.stat(join(folder, name)), ({ type }) => type === "File")
    )
    return files.map((name) => name.replaceAll("\\", "/")).sort()
  }).pipe(Effect.orElseSucceed(() => []))

/** The paths in `runtime/` of the files that hookline put there. A copy without a list is taken to be like this bundle. */
const deployedFiles = (bundle: Bundle): Effect.Effect<ReadonlyArray<string>, never, FileSystem | Home> =>
  Effect.gen(function* () {
    const [fs, home] = [yield* FileSystem, yield* Home]
    const listed = yield* Effect.orElseSucceed(fs.readFileString(home.runtimeList), () => undefined)
    if (listed !== undefined) return listed.split("\n").filter((name) => name && !name.includes(".."))
    if (!(yield* Effect.orElseSucceed(fs.exists(home.script), () => false))) return []
    const built = yield* filesOf(bundle)
    return (yield* filesOf({ folder: home.runtime })).filter((name) => built.includes(name) || retiredFile.test(name))
  })

const refuseToOverwrite = (paths: ReadonlyArray<string>, deployed: ReadonlyArray<string>) =>
  Effect.gen(function* () {
    const { runtime, launcher } = yield* Home
    const own = new Set(deployed.map((name) => join(runtime, name)))
    for (const path of paths.filter((one) => !own.has(one))) {
      const found = yield* readOptional(path)
      // A damaged launcher beside our own runtime is ours too.
      if (!found || (path === launcher && (deployed.length > 0 || homeFiles.launcher.looksOurs(decodeText(found)))))
        continue
      const fix = "Move it, or set HOOKLINE_HOME to another folder."
      return yield* new FileError({ path, reason: "is not hookline's, and would be overwritten", fix })
    }
  })

/** Windows lets a library that a process has loaded be renamed, but not replaced. A later `init` removes the old one. */
const mayBeLoaded = (path: string): boolean => process.platform === "win32" && path.endsWith(".node")

/** Copies the bundle into the home and writes the launcher, so that hooks depend on no cache or version manager. */
export const deploy = (bundle: Bundle): Deployment<void> =>
  Effect.gen(function* () {
    const [fs, home] = [yield* FileSystem, yield* ensureHome]
    const [before, current] = [yield* deployedFiles(bundle), yield* filesOf(bundle)]
    const outdated = yield* outdatedFiles(bundle, process.execPath)
    yield* refuseToOverwrite(
      outdated.map(({ path }) => path),
      before
    )
    const aside = outdated
      .filter(({ path }) => mayBeLoaded(path))
      .map(({ path }) => [path, `${path}.${bundle.build}.old`] as const)
    const leftovers = [...before, ...aside.map(([, old]) => relative(home.runtime, old).replaceAll("\\", "/"))].filter(
      (name) => !current.includes(name)
    )
    const list = (names: ReadonlyArray<string>) => writeAtomically(home.runtimeList, names.join("\n"), 0o600)
    // First, so that what an interrupted copy leaves is known for ours.
    yield* list([...current, ...leftovers])
    for (const [path, old] of aside) yield* Effect.ignore(fs.rename(path, old))
    for (const { path, content } of outdated) yield* writeAtomically(path, content, 0o600)
    // A daemon of the old build would never be asked again.
    if (outdated.length > 0) yield* stopDaemon
    for (const path of leftovers.map((name) => join(home.runtime, name))) {
      yield* Effect.ignore(fs.remove(path))
      // This fails unless the folder is now empty.
      yield* Effect.ignore(Effect.try(() => rmdirSync(dirname(path))))
    }
    const kept = leftovers.filter((name) => existsSync(join(home.runtime, name)))
    if (leftovers.length > 0) yield* list([...current, ...kept])
  })

/** Deletes hookline's own files from the home, and the home if that empties it. Gives the paths of what it left. */
export const purgeHome = (bundle: Bundle): Effect.Effect<ReadonlyArray<string>, FileError, FileSystem | Home | Host> =>
  Effect.flatMap(deployedFiles(bundle), purgeFiles)

/** Tells the launcher what the plugins now are. While one does not load, the launcher goes on asking. */
export const refreshLauncher = (build: string): Effect.Effect<void, never, FileSystem | Home | Registry> =>
  Effect.gen(function* () {
    const { launcher } = yield* Home
    if ((yield* Registry).failures.length > 0) return
    yield* writeAtomically(launcher, yield* launcherFor(build, process.execPath), 0o600)
    // Dated before the plugins were read, so that an edit made since is still newer.
    const started = new Date(performance.timeOrigin)
    yield* (yield* FileSystem).utimes(launcher, started, started)
  }).pipe(Effect.ignore)
