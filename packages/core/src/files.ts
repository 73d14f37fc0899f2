import { randomUUID } from "node:crypto"
import nodePath, { basename, dirname, join, type PlatformPath, resolve } from "node:path"
import type { PlatformError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schedule from "effect/Schedule"
import { FileError, messageOf } from "./errors.ts"

const fixes: Readonly<Record<string, string>> = {
  EACCES: "Check its owner and permissions.",
  EPERM: `Check its owner and permissions${process.platform === "win32" ? ", and close any program that uses it" : ""}.`,
  EROFS: "Its file system is read-only.",
  ENOSPC: "Free some disk space.",
  EBUSY: "Close the program that is using it."
}

const codeIn = (cause: PlatformError): ReadonlyArray<string | undefined> =>
  /\b(E[A-Z]+): ([^,]+)/.exec(messageOf(cause.cause ?? cause))?.slice(1) ?? []

/** Windows does not replace or remove a file while a program has it open, as a virus scanner has each new one. */
const onceFree = <A, R>(change: Effect.Effect<A, PlatformError, R>): Effect.Effect<A, PlatformError, R> =>
  process.platform === "win32"
    ? Effect.retry(change, {
        while: (error) => /^E(PERM|BUSY|ACCES)$/.test(codeIn(error)[0] ?? ""),
        schedule: Schedule.upTo(Schedule.spaced("40 millis"), "2 seconds")
      })
    : change

/** Turns a failure of the file system into an error that names the file, the cause and the fix. */
export const fileError =
  (path: string, verb: "read" | "written" | "removed") =>
  (cause: PlatformError): FileError => {
    const [code = "", description] = codeIn(cause)
    return new FileError({
      path,
      reason: `cannot be ${verb}: ${description ?? cause.message}`,
      fix: fixes[code],
      cause
    })
  }

/** A file's bytes, or undefined if there is no such file. */
export const readOptional = (path: string): Effect.Effect<Uint8Array | undefined, FileError, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) => fs.readFile(path)).pipe(
    Effect.catchIf(
      (error) => error._tag === "SystemError" && error.reason === "NotFound",
      () => Effect.succeed(undefined)
    ),
    Effect.mapError(fileError(path, "read"))
  )

/** The names in a folder; none where it is missing or cannot be read. */
export const namesInFolder = (folder: string): Effect.Effect<Array<string>, never, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) => Effect.orElseSucceed(fs.readDirectory(folder), () => []))

/** Removes a file, or with `recursive` a folder. One that is gone already is no error. */
export const removeFile = (path: string, { recursive = false } = {}): Effect.Effect<void, FileError, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) =>
    Effect.mapError(onceFree(fs.remove(path, { recursive, force: true })), fileError(path, "removed"))
  )

/** Whether a path is a folder or lies below it, by the rules of this system or of another. */
export const isWithin = (path: string, folder: string, rules: PlatformPath = nodePath): boolean => {
  const way = rules.relative(folder, path)
  return !rules.isAbsolute(way) && way.split(rules.sep)[0] !== ".."
}

/** Where writing to a path ends up: through symbolic links, even one whose target does not exist yet. */
export const linkTarget = (path: string, hops = 40): Effect.Effect<string, never, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const link = yield* Effect.option(fs.readLink(path))
    if (Option.isNone(link) || hops === 0) return path
    const folder = yield* Effect.orElseSucceed(fs.realPath(dirname(path)), () => dirname(path))
    return yield* linkTarget(resolve(folder, link.value), hops - 1)
  })

/** Replaces a file in one step, keeping its links, owner and mode. `mode` is for a new file. */
export const writeAtomically = (
  path: string,
  content: Uint8Array | string,
  mode?: number
): Effect.Effect<void, FileError, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const target = yield* linkTarget(path)
    const temporary = join(dirname(target), `.${basename(target)}.${randomUUID().slice(0, 8)}.tmp`)
    const existing = Option.getOrUndefined(yield* Effect.option(fs.stat(target)))
    const bytes = typeof content === "string" ? Buffer.from(content) : content
    const isPrivate = mode !== undefined && (mode & 0o077) === 0
    yield* fs.makeDirectory(dirname(target), { recursive: true, mode: isPrivate ? 0o700 : 0o777 })
    yield* Effect.gen(function* () {
      const file = yield* fs.open(temporary, { flag: "wx", mode: existing ? 0o600 : (mode ?? 0o666) })
      if (bytes.length > 0) yield* file.writeAll(bytes)
      yield* file.sync
      if (!existing) return
      const owner = Option.all([existing.uid, existing.gid])
      if (Option.isSome(owner)) yield* Effect.ignore(fs.chown(temporary, ...owner.value))
      yield* fs.chmod(temporary, existing.mode & 0o7777)
    }).pipe(
      Effect.scoped,
      Effect.andThen(onceFree(fs.rename(temporary, target))),
      Effect.onError(() => Effect.ignore(fs.remove(temporary)))
    )
  }).pipe(Effect.mapError(fileError(path, "written")))
