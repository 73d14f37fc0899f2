import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { Event, type FileError, Registry, type RegistryService } from "@hookline/core"
import { limits } from "@hookline/core/adapter"
import { decodeText, namesInFolder, removeFile } from "@hookline/core/support"
import { Home, spoolName } from "@hookline/home"
import { OutsidePlugins } from "@hookline/plugin-host"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { sweepDenials } from "../decide/allowance.ts"
import { readHook, type Spooled, Verdict } from "./read.ts"
import { decodeSpoolRecord, readyEvents, receiptOf, type SpoolHeader, startsAsRecord } from "./record.ts"

/** Well past a hook's own deadline, so a record that is still unfinished then has lost its writer. */
const abandonedAfterMs = 30_000
const batchLimits = { files: 200, bytes: 16 * 1024 * 1024 }

/** The start of the names that `doctor` gives its test records. */
export const probePrefix = "probe-"

/** A record that waits for the drain. */
export interface SpoolFile {
  readonly name: string
  readonly path: string
  readonly size: number
  readonly modified: Date
}

const readStart = (fs: FileSystem, path: string, bytes: number) =>
  Effect.scoped(Effect.flatten(Effect.flatMap(fs.open(path), (file) => file.readAlloc(bytes))))

/** Oldest first. Where a coarse clock ties, process ids are the next best order. */
export const listSpool: Effect.Effect<ReadonlyArray<SpoolFile>, never, FileSystem | Home> = Effect.gen(function* () {
  const fs = yield* FileSystem
  const { spool } = yield* Home
  const names = yield* namesInFolder(spool)
  const describe = (name: string, path = join(spool, name)) =>
    Effect.flatMap(fs.stat(path), ({ type, size, mtime }) =>
      Option.map(type === "File" ? mtime : Option.none(), (modified) => ({ name, path, size: Number(size), modified }))
    )
  // The folder may hold files of the user's too.
  const isRecord = (name: string) =>
    spoolName.test(name) || name.startsWith(probePrefix)
      ? Effect.succeed(spoolName.test(name))
      : Effect.orElseSucceed(Effect.map(readStart(fs, join(spool, name), 64), startsAsRecord), () => false)
  const waiting = yield* Effect.filter(names, isRecord)
  const files = yield* Effect.allSuccesses(
    waiting.map((name) => describe(name)),
    { concurrency: 8 }
  )
  return files.sort((a, b) => +a.modified - +b.modified || Number.parseFloat(a.name) - Number.parseFloat(b.name))
})

const decodeJson = <A, I>(schema: Schema.Schema<A, I>, text: string | undefined): A | undefined =>
  text ? Option.getOrUndefined(Schema.decodeOption(Schema.parseJson(schema))(text)) : undefined

const holdsEvents = (record: SpoolHeader | undefined): boolean => record?.agent === "" && record.event === readyEvents

/** Of a payload, never more than a little past the size limit, which is enough to refuse it. Events repeat their text. */
const readCapped = (fs: FileSystem, { path, size }: SpoolFile) =>
  size <= 2 * limits.bytes
    ? fs.readFile(path)
    : Effect.flatMap(readStart(fs, path, 4096), (start) =>
        holdsEvents(decodeSpoolRecord(start)) ? fs.readFile(path) : readStart(fs, path, 2 * limits.bytes)
      )

/** Whether a hook is still writing a record, or was killed before it had finished one. */
export const hasUnfinishedRecord: Effect.Effect<boolean, never, FileSystem | Home> = Effect.gen(function* () {
  const fs = yield* FileSystem
  return yield* Effect.exists(yield* listSpool, (file) =>
    Effect.match(readCapped(fs, file), {
      onSuccess: (bytes) => !decodeSpoolRecord(bytes)?.complete,
      onFailure: () => false
    })
  )
})

/** Undefined while the file is not ready, or if another drain has taken it. */
const readFile = (file: SpoolFile, patienceMs: number) =>
  Effect.gen(function* () {
    const bytes = Option.getOrUndefined(yield* Effect.option(readCapped(yield* FileSystem, file)))
    const record = bytes && decodeSpoolRecord(bytes)
    // Either way round, since the clock may have stepped back.
    const mayGrow = !record?.complete && Math.abs((yield* Clock.currentTimeMillis) - +file.modified) < patienceMs
    if (!bytes || mayGrow) return undefined
    const found = record ?? { agent: "", env: {}, payload: bytes, complete: false }
    const events = holdsEvents(found) && decodeJson(Schema.Array(Event), decodeText(found.payload))
    if (events) return { events, env: found.env }
    const [loaded, { withAgents, isOutdated }] = [yield* Registry, yield* OutsidePlugins]
    const lacksAgent = ({ translators }: RegistryService) =>
      found.agent !== "" && !translators.some(({ agent }) => agent === found.agent)
    const registry = withAgents && lacksAgent(loaded) ? yield* withAgents : loaded
    const { translators, failures } = registry
    // Its plugin may load later, or in another process.
    if (lacksAgent(registry) && (failures.length > 0 || isOutdated())) return undefined
    const receivedAt = file.modified.toISOString()
    const receipt = receiptOf(found, file.name, receivedAt)
    return readHook(found, { receipt, receivedAt, verdict: decodeJson(Verdict, found.verdict) }, translators)
  })

/**
 * Hands the spool's records to `keep` in batches, and says how many it took. A file is removed only after `keep` has
 * succeeded, and always gives the same ids, so drains may run side by side or be killed at any point. An unfinished
 * record is left to its hook for `patienceMs`.
 */
export const takeSpool = <E, R>(
  keep: (batch: ReadonlyArray<Spooled>) => Effect.Effect<unknown, E, R>,
  patienceMs: number = abandonedAfterMs
): Effect.Effect<number, E | FileError, R | FileSystem | Home | Registry> =>
  Effect.gen(function* () {
    let taken = 0
    let batch = { files: [] as Array<SpoolFile>, records: [] as Array<Spooled>, bytes: 0 }
    const commit = Effect.gen(function* () {
      if (batch.records.length > 0) yield* keep(batch.records)
      for (const { path } of batch.files) yield* removeFile(path)
      taken += batch.files.length
      batch = { files: [], records: [], bytes: 0 }
    })
    for (const file of yield* listSpool) {
      const record = yield* readFile(file, patienceMs)
      if (!record) continue
      batch.files.push(file)
      batch.records.push(record)
      batch.bytes += file.size
      if (batch.files.length >= batchLimits.files || batch.bytes >= batchLimits.bytes) yield* commit
    }
    yield* commit
    yield* sweepDenials
    return taken
  })
