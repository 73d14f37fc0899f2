// Which of the files that are in a home are hookline's.
import { rmdir } from "node:fs/promises"
import { basename, join, posix, sep } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { type FileError, Host } from "@hookline/core"
import { namesInFolder, removeFile } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { type HomeFile, homeFiles } from "./files.ts"
import { Home } from "./home.ts"

const files: ReadonlyArray<HomeFile> = Object.values(homeFiles)

/** The file that a temporary one was to replace, or else the path itself. */
const targetOf = (path: string): string => path.replace(/(?<=^|\/)\.([^/]+)\.[\da-f]{8}\.tmp$/, "$1")

/** The kind of file that hookline makes at a path in the home, with `/` between its parts, if it makes any. */
export const homeFileAt = (path: string): HomeFile | undefined => {
  const target = targetOf(path)
  return files.find(({ path, matches }) =>
    matches === undefined ? path === target : matches && new RegExp(`^(${matches})$`).test(target)
  )
}

/** The folders that may hold hookline's files. */
const isOwnFolder = (folder: string): boolean =>
  /^(acp\/[^/]+|runtime(\/.+)?)$/.test(folder) ||
  files.some(({ path, matches }) => [path, matches || ""].some((each) => each.startsWith(`${folder}/`)))

type Sweeping = Effect.Effect<ReadonlyArray<string>, FileError, FileSystem | Home | Host>

/** The files beside the store that hold recorded text, each with the form in which it is written. */
export const recordedFiles: Effect.Effect<
  ReadonlyArray<{ readonly path: string; readonly form: "json" | "log" }>,
  never,
  FileSystem | Home
> = Effect.gen(function* () {
  const [fs, { root }] = [yield* FileSystem, yield* Home]
  const list = (folder: string) =>
    fs.readDirectory(join(root, folder), { recursive: folder !== "" }).pipe(
      Effect.map((names) => names.map((name) => posix.join(folder, name.split(sep).join("/")))),
      Effect.orElseSucceed(() => [])
    )
  const folders = ["", ...files.flatMap(({ path, scrubAs }) => (scrubAs === "json" ? path : []))]
  return (yield* Effect.forEach(folders, list)).flat().flatMap((path) => {
    const form = (homeFileAt(path) ?? homeFileAt(posix.dirname(path)))?.scrubAs
    return form === "log" || (form && path.endsWith(".json")) ? { path: join(root, path), form } : []
  })
})

/**
 * Deletes hookline's own files from the home, and the home if that empties it. Gives the paths of what it left.
 * `deployed` are the paths in `runtime/` of the files that hookline put there.
 */
export const purgeFiles = (deployed: ReadonlyArray<string>): Sweeping =>
  Effect.gen(function* () {
    const [fs, { root }, { exists, readText }] = [yield* FileSystem, yield* Home, yield* Host]
    const copied = new Set(deployed.map((name) => `${homeFiles.runtime.path}/${name}`))
    const isOurs = (path: string) =>
      Effect.gen(function* () {
        const file = homeFileAt(path)
        if (file)
          return !file.looksOurs || file.looksOurs((yield* readText(join(root, path))) ?? "") || path !== targetOf(path)
        if (posix.dirname(path) !== homeFiles.plugins.path) return copied.has(targetOf(path))
        // A folder into which `plugins add` had npm install a package, and not a plugin that the user keeps there.
        return yield* exists(join(root, path, "node_modules", basename(path).replace("+", "/")))
      })

    const sweep = (folder: string): Sweeping =>
      Effect.gen(function* () {
        const names = yield* Effect.orElseSucceed(fs.readDirectory(join(root, folder)), () => undefined)
        if (!names) return folder ? [folder] : []
        const left: Array<string> = []
        for (const path of names.sort().map((name) => posix.join(folder, name))) {
          if (yield* isOurs(path)) yield* removeFile(join(root, path), { recursive: true })
          else left.push(...(isOwnFolder(path) ? yield* sweep(path) : [path]))
        }
        // It fails for a folder that is not empty, and for a link to one.
        yield* Effect.ignore(Effect.tryPromise(() => rmdir(join(root, folder))))
        return left
      })

    // Twice, since a drain may still have been writing.
    return yield* Effect.zipRight(Effect.ignore(sweep("")), sweep(""))
  })

/** A store's schema is on its first page. */
const isStore = (path: string): Effect.Effect<boolean, never, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    if ((yield* fs.stat(path)).type !== "File") return false
    const start = Buffer.from(yield* Effect.flatten((yield* fs.open(path)).readAlloc(65_536)))
    return start.indexOf("SQLite format 3") === 0 && start.includes("CREATE TABLE originals")
  }).pipe(
    Effect.scoped,
    Effect.orElseSucceed(() => false)
  )

/** The files beside the store that are copies of it under any name, or are named like those that `recover` keeps. */
export const storeCopies: Effect.Effect<ReadonlyArray<string>, never, FileSystem | Home> = Effect.gen(function* () {
  const [fs, { root, database }] = [yield* FileSystem, yield* Home]
  const names = yield* namesInFolder(root)
  // Closing any descriptor of the store itself would release this process's locks on it.
  const real = (path: string) => Effect.orElseSucceed(fs.realPath(path), () => path)
  const own = yield* real(database)
  const paths = names.filter((name) => !/-(wal|shm|journal|open)$/.test(name)).map((name) => join(root, name))
  return yield* Effect.filter(paths.sort(), (path) =>
    Effect.flatMap(real(path), (target) =>
      target === own
        ? Effect.succeed(false)
        : /^hookline.*\.db/.test(basename(path))
          ? Effect.succeed(true)
          : isStore(path)
    )
  )
})
