import type { FileSystem } from "@effect/platform/FileSystem"
import { Event, type FileError, Registry, type RegistryService } from "@hookline/core"
import { decodeText, withProgress } from "@hookline/core/support"
import { Home } from "@hookline/home"
import { OutsidePlugins } from "@hookline/plugin-host"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { sweepDenials } from "../decide/allowance.ts"
import { holdsEvents, inSlices, listSpool, readCapped, type SpoolFile, startRemoving } from "./files.ts"
import { readHook, type Spooled, Verdict } from "./read.ts"
import { decodeSpoolRecord, receiptOf, type SpoolRecord } from "./record.ts"

/** Well past a hook's own deadline, so a record that is still unfinished then has lost its writer. */
const abandonedAfterMs = 30_000
const batchLimits = { files: 1000, bytes: 16 * 1024 * 1024 }

/** Its parser is made once, and only if it is needed. */
const jsonDecoder = <A, I>(schema: Schema.Schema<A, I>): ((text: string | undefined) => A | undefined) => {
  let decode: ((text: string) => Option.Option<A>) | undefined
  return (text) => {
    if (!text) return undefined
    decode ??= Schema.decodeOption(Schema.parseJson(schema))
    return Option.getOrUndefined(decode(text))
  }
}
const decodeEvents = jsonDecoder(Schema.Array(Event))
export const decodeVerdict: (json: string | undefined) => Verdict | undefined = jsonDecoder(Verdict)

/** Whether a hook is still writing a record, or was killed before it had finished one. */
export const hasUnfinishedRecord: Effect.Effect<boolean, never, FileSystem | Home> = Effect.gen(function* () {
  const { spool } = yield* Home
  const unfinished = yield* inSlices(yield* listSpool, (file) => {
    const bytes = readCapped(spool, file)
    return bytes && !decodeSpoolRecord(bytes)?.complete ? file : undefined
  })
  return unfinished.length > 0
})

interface Found {
  readonly file: SpoolFile
  readonly record: SpoolRecord
}

/** The records that are ready, and that no other drain has taken. */
const readRecords = (files: ReadonlyArray<SpoolFile>, patienceMs: number) =>
  Effect.flatMap(Effect.all([Home, Clock.currentTimeMillis]), ([{ spool }, now]) =>
    inSlices(files, (file): Found | undefined => {
      const bytes = readCapped(spool, file)
      const record = bytes && decodeSpoolRecord(bytes)
      // Either way round, since the clock may have stepped back.
      const mayGrow = !record?.complete && Math.abs(now - file.modified) < patienceMs
      if (!bytes || mayGrow) return undefined
      return { file, record: record ?? { agent: "", env: {}, payload: bytes, complete: false } }
    })
  )

const lacks = ({ translators }: RegistryService, { agent }: SpoolRecord): boolean =>
  agent !== "" && !translators.some((translator) => translator.agent === agent)

const translate = (found: ReadonlyArray<Found>) =>
  Effect.gen(function* () {
    const [loaded, { withAgents, isOutdated }] = [yield* Registry, yield* OutsidePlugins]
    const wider = withAgents && found.some(({ record }) => lacks(loaded, record)) ? yield* withAgents : loaded
    return yield* inSlices(found, ({ file, record }): readonly [SpoolFile, Spooled] | undefined => {
      const events = holdsEvents(record) && decodeEvents(decodeText(record.payload))
      if (events) return [file, { events, env: record.env }]
      const registry = lacks(loaded, record) ? wider : loaded
      // Its plugin may load later, or in another process.
      if (lacks(registry, record) && (registry.failures.length > 0 || isOutdated())) return undefined
      const receivedAt = new Date(file.modified).toISOString()
      const arrival = {
        receipt: receiptOf(record, file.name, receivedAt),
        receivedAt,
        verdict: decodeVerdict(record.verdict)
      }
      return [file, readHook(record, arrival, registry.translators)]
    })
  })

function* batchesOf(files: ReadonlyArray<SpoolFile>): Generator<ReadonlyArray<SpoolFile>> {
  let [start, bytes] = [0, 0]
  for (const [index, { size }] of files.entries()) {
    bytes += size
    const end = index + 1
    if (end < files.length && end - start < batchLimits.files && bytes < batchLimits.bytes) continue
    yield files.slice(start, end)
    start = end
    bytes = 0
  }
}

/**
 * Hands the spool's records to `keep` in batches, and says how many it took. A file is removed only after `keep` has
 * succeeded, and always gives the same ids, so drains may run side by side or be killed at any point. An unfinished
 * record is left to its hook for `patienceMs`.
 */
export const takeSpool = <E, R>(
  keep: (batch: ReadonlyArray<Spooled>) => Effect.Effect<unknown, E, R>,
  patienceMs: number = abandonedAfterMs
): Effect.Effect<number, E | FileError, R | FileSystem | Home | Registry> =>
  withProgress("Storing what hooks saw", (onProgress) =>
    Effect.gen(function* () {
      const [{ spool }, files] = [yield* Home, yield* listSpool]
      let [taken, done] = [0, 0]
      let removed: Effect.Effect<void, FileError, FileSystem> = Effect.void
      for (const batch of batchesOf(files)) {
        const ready = yield* translate(yield* readRecords(batch, patienceMs))
        // The batch before is being removed meanwhile.
        if (ready.length > 0)
          yield* Effect.onError(keep(ready.map(([, record]) => record)), () => Effect.ignore(removed))
        yield* removed
        removed = startRemoving(
          spool,
          ready.map(([file]) => file)
        )
        taken += ready.length
        done += batch.length
        if (done < files.length) yield* onProgress(done, files.length)
      }
      yield* removed
      yield* sweepDenials
      return taken
    })
  )
