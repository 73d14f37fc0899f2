// The spool may hold very many small files, and an asynchronous call costs several times the work that it asks for. So
// they are read by Node's synchronous calls, with pauses in which a relay or a daemon can answer.
// Another drain may take a file at any moment, so a read that fails gives nothing.
import { closeSync, openSync, readFileSync, readSync, statSync, unlink } from "node:fs"
import { join, sep } from "node:path"
import type { FileSystem } from "@effect/platform/FileSystem"
import type { FileError } from "@hookline/core"
import { limits } from "@hookline/core/adapter"
import { letOthersRun, namesInFolder, removeFile, unlessThrown, uptimeMs } from "@hookline/core/support"
import { Home, spoolName } from "@hookline/home"
import * as Effect from "effect/Effect"
import type { SpoolHeader } from "./encode.ts"
import { decodeSpoolRecord, readyEvents, startsAsRecord } from "./record.ts"

/** The start of the names that `doctor` gives its test records. */
export const probePrefix = "probe-"

/** A record that waits for the drain. */
export interface SpoolFile {
  readonly name: string
  readonly size: number
  /** In epoch milliseconds. */
  readonly modified: number
}

const pauseEveryMs = 10

/** Does some synchronous work for each item, and gives the results that it has. */
export const inSlices = <A, B>(items: ReadonlyArray<A>, work: (item: A) => B | undefined): Effect.Effect<Array<B>> =>
  Effect.gen(function* () {
    const results: Array<B> = []
    let since = uptimeMs()
    for (const item of items) {
      if (uptimeMs() - since > pauseEveryMs) {
        yield* letOthersRun
        since = uptimeMs()
      }
      const result = work(item)
      if (result !== undefined) results.push(result)
    }
    return results
  })

const readStart = (path: string, bytes: number): Uint8Array => {
  const [descriptor, buffer] = [openSync(path, "r"), Buffer.allocUnsafe(bytes)]
  try {
    return buffer.subarray(0, readSync(descriptor, buffer))
  } finally {
    closeSync(descriptor)
  }
}

const describe = (spool: string, name: string): SpoolFile | undefined => {
  if (name.startsWith(probePrefix)) return undefined
  const path = spool + sep + name
  const stats = statSync(path)
  // The folder may hold files of the user's too.
  const isRecord = stats.isFile() && (spoolName.test(name) || startsAsRecord(readStart(path, 64)))
  return isRecord ? { name, size: stats.size, modified: stats.mtime.getTime() } : undefined
}

/** Oldest first. Where a coarse clock ties, process ids are the next best order. */
export const listSpool: Effect.Effect<ReadonlyArray<SpoolFile>, never, FileSystem | Home> = Effect.gen(function* () {
  const { spool } = yield* Home
  const files = yield* inSlices(yield* namesInFolder(spool), (name) => unlessThrown(() => describe(spool, name)))
  return files.sort((a, b) => a.modified - b.modified || Number.parseFloat(a.name) - Number.parseFloat(b.name))
})

export const holdsEvents = (record: SpoolHeader | undefined): boolean =>
  record?.agent === "" && record.event === readyEvents

/** Of a payload, never more than a little past the size limit, which is enough to refuse it. Events repeat their text. */
export const readCapped = (spool: string, { name, size }: SpoolFile): Uint8Array | undefined =>
  unlessThrown(() => {
    const path = spool + sep + name
    if (size > 2 * limits.bytes)
      return holdsEvents(decodeSpoolRecord(readStart(path, 4096)))
        ? readFileSync(path)
        : readStart(path, 2 * limits.bytes)
    // One byte more tells whether it has grown since it was listed.
    const bytes = readStart(path, size + 1)
    return bytes.length === size ? bytes : readFileSync(path)
  })

/** Gives the names of those that are still there. */
const unlinkAll = (spool: string, files: ReadonlyArray<SpoolFile>): Promise<ReadonlyArray<string>> =>
  new Promise((resolve) => {
    const left: Array<string> = []
    let waiting = files.length
    if (waiting === 0) resolve(left)
    for (const { name } of files)
      unlink(spool + sep + name, (error) => {
        if (error && error.code !== "ENOENT") left.push(name)
        if (--waiting === 0) resolve(left)
      })
  })

/**
 * Starts to remove some files, and gives what waits for that. Each removal may wait a millisecond for the disk, so they
 * run side by side. What resists is tried again in the way that explains a failure.
 */
export const startRemoving = (
  spool: string,
  files: ReadonlyArray<SpoolFile>
): Effect.Effect<void, FileError, FileSystem> => {
  const left = unlinkAll(spool, files)
  return Effect.flatMap(
    Effect.promise(() => left),
    Effect.forEach((name) => removeFile(join(spool, name)), { discard: true })
  )
}
