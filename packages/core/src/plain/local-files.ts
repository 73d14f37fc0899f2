// The part of FileSystem that history needs, so that reading it does not take @effect/platform-node and its native addons.
// Its calls block: for a small file, each trip through Node's pool of threads would take longer than the reading.
import * as fs from "node:fs"
import { SystemError, type SystemErrorReason } from "@effect/platform/Error"
import * as FileSystem from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { letOthersRun } from "../clock.ts"
import { messageOf } from "../errors.ts"
import type { PluginContext } from "../host.ts"
import { Host } from "../host.ts"

const reasons: Readonly<Record<string, SystemErrorReason>> = {
  ENOENT: "NotFound",
  EACCES: "PermissionDenied",
  EISDIR: "BadResource",
  ENOTDIR: "BadResource",
  ELOOP: "BadResource"
}

const toError = (method: string, path: string) => (cause: unknown) =>
  new SystemError({
    module: "FileSystem",
    method,
    pathOrDescriptor: path,
    reason: reasons[Object(cause).code] ?? "Unknown",
    description: messageOf(cause),
    cause
  })

const lift =
  <A>(method: string, call: (path: string) => A) =>
  (path: string) =>
    Effect.try({ try: () => call(path), catch: toError(method, path) })

const toInfo = (stats: fs.Stats): FileSystem.File.Info => ({
  type: stats.isFile() ? "File" : stats.isDirectory() ? "Directory" : "Unknown",
  size: FileSystem.Size(stats.size),
  blksize: Option.some(FileSystem.Size(stats.blksize)),
  dev: stats.dev,
  mode: stats.mode,
  mtime: Option.some(stats.mtime),
  atime: Option.some(stats.atime),
  birthtime: Option.some(stats.birthtime),
  ino: Option.some(stats.ino),
  nlink: Option.some(stats.nlink),
  rdev: Option.some(stats.rdev),
  uid: Option.some(stats.uid),
  gid: Option.some(stats.gid),
  blocks: Option.some(stats.blocks)
})

const chunkBytes = 1024 * 1024

/** The file is opened for each piece, so that a stream which is dropped has nothing to close. */
const readPiece = (path: string, start: number, end: number): Buffer => {
  const file = fs.openSync(path, "r")
  try {
    const piece = Buffer.allocUnsafe(Math.max(0, Math.min(chunkBytes, end - start, fs.fstatSync(file).size - start)))
    return piece.subarray(0, fs.readSync(file, piece, 0, piece.length, start))
  } finally {
    fs.closeSync(file)
  }
}

const stream: FileSystem.FileSystem["stream"] = (path, { offset = 0, bytesToRead } = {}) => {
  const end = Number(offset) + Number(bytesToRead ?? Number.POSITIVE_INFINITY)
  return Stream.paginateEffect(Number(offset), (start) =>
    Effect.map(Effect.zipRight(letOthersRun, lift("stream", () => readPiece(path, start, end))(path)), (piece) => [
      piece,
      piece.length === chunkBytes ? Option.some(start + chunkBytes) : Option.none()
    ])
  )
}

/** For looking at thousands of files. */
export const blockingStat: FileSystem.FileSystem["stat"] = lift("stat", (path) => toInfo(fs.statSync(path)))

const readOnlyFiles = (): FileSystem.FileSystem =>
  FileSystem.makeNoop({
    exists: (path) => Effect.sync(() => fs.existsSync(path)),
    stat: blockingStat,
    realPath: lift("realPath", (path) => fs.realpathSync.native(path)),
    readDirectory: lift("readDirectory", (path) => fs.readdirSync(path)),
    readFile: (path) => Effect.zipRight(letOthersRun, lift("readFile", () => fs.readFileSync(path))(path)),
    readFileString: lift("readFileString", (path) => fs.readFileSync(path, "utf8")),
    stream
  })

/** This machine, for reading only. */
export const localMachine = (): Layer.Layer<PluginContext> =>
  Layer.provideMerge(Host.layer(), Layer.sync(FileSystem.FileSystem, readOnlyFiles))
