import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import { isRecord } from "effect/Predicate"
import * as Stream from "effect/Stream"
import { FileError, messageOf, PayloadError } from "../errors.ts"
import type { Event } from "../event.ts"
import { fileError } from "../files.ts"
import { hashText } from "../hash.ts"
import type { History, HistoryBatch, HistoryUnit } from "../history.ts"
import type { Host, PluginContext } from "../host.ts"
import { type Awaitable, type Roots, toRoots } from "../plain/roots.ts"
import { withShortcut } from "./each-batch.ts"
import { findUnits } from "./find-units.ts"
import { parseJson } from "./json.ts"
import { lineSplitter, type Splitter, splitStream, withoutEnd } from "./lines.ts"
import { makeStamper, type RecordParser, type VendorRecord } from "./parser.ts"
import { repairText } from "./text.ts"
import { makeUnknownCounter, type NoteUnknown } from "./unknown-kinds.ts"

/** How to find and read a history that is kept as JSON lines. */
export interface JsonlHistoryDefinition extends Pick<History, "agent" | "version"> {
  readonly roots: Roots
  /** Which files below a root hold history. */
  readonly isHistoryFile: (path: string) => boolean
  /** For a file that is named on its own: the other files or folders that hold the rest of its session. */
  readonly companions?: (path: string) => ReadonlyArray<string>
  /** A file in which no record is recognised is in an unknown layout, which is an error. */
  readonly recognises: (record: VendorRecord) => boolean
  /** A file is always parsed from its start, so the parser can rely on what it has seen. */
  readonly open: (
    path: string,
    noteUnknown: NoteUnknown
  ) => Awaitable<RecordParser> | Effect.Effect<RecordParser, never, Host>
  /** For files that are compressed: turns a file's bytes into those of its lines. */
  readonly decode?: (path: string, bytes: Stream.Stream<Uint8Array, FileError>) => Stream.Stream<Uint8Array, FileError>
}

const chunkSize = 1024 * 1024

interface Lines {
  readonly lines: ReadonlyArray<Buffer>
  readonly isLast?: true
}

/** Gives each piece's whole lines together, and at last the line that has no end. */
const lineBatches = (): Splitter<Uint8Array, Lines> => {
  const { push, finish } = lineSplitter()
  return {
    push: (bytes) => [{ lines: push(bytes).map(withoutEnd) }],
    finish: () => [{ lines: finish(), isLast: true }]
  }
}

/** The record on a line, if one can be had, and what is wrong with the line. */
export const readLine = (bytes: Buffer): { readonly record?: VendorRecord; readonly damage?: string | undefined } => {
  const { text, damage } = repairText(bytes)
  if (text.trim() === "") return { damage }
  return Either.match(parseJson(text), {
    onLeft: ({ reason }) => ({ damage: reason }),
    onRight: (record) => (isRecord(record) ? { record, damage } : { damage: "is not a JSON object" })
  })
}

/** A checkpoint is the number and hash of the last good line, so a half-written one is read again. */
const markOf = (number: number, line: Buffer): string => `${number} ${hashText(line)}`

const openFile = (definition: JsonlHistoryDefinition, unit: HistoryUnit, checkpoint: string | undefined) =>
  Effect.gen(function* () {
    const { agent, recognises, open } = definition
    const { path } = unit
    const fs = yield* FileSystem
    const unknown = makeUnknownCounter()
    // An earlier run has counted the records before the checkpoint.
    let isNew = false
    const opened = open(path, (kind, version) => void (isNew && unknown.note(kind, version)))
    const parser = Effect.isEffect(opened)
      ? yield* opened as Effect.Effect<RecordParser, never, Host>
      : yield* Effect.promise(async () => opened)
    const modified = Option.getOrUndefined((yield* fs.stat(path)).mtime)
    const { stamp, skip } = makeStamper(agent, "history", modified?.toISOString())
    const resumeAfter = Number.parseInt(checkpoint ?? "0", 10)
    const seen = { lines: 0, bytes: 0, records: 0, recognised: 0, resumed: checkpoint === undefined }

    const toBatch = ({ lines, isLast }: Lines): HistoryBatch => {
      const [events, skipped]: [Array<Event>, Array<string>] = [[], []]
      const thrown: Array<string> = []
      let last: readonly [number, Buffer] | undefined
      for (const line of lines) {
        const number = ++seen.lines
        isNew = seen.resumed
        if (number === resumeAfter) seen.resumed = markOf(number, line) === checkpoint
        const { record, damage } = readLine(line)
        if (damage && isNew) skipped.push(`line ${number}: ${damage}`)
        if (!record) continue
        seen.records++
        if (recognises(record)) seen.recognised++
        if (seen.recognised === 0) continue
        try {
          const observations = parser.read(record)
          if (isNew) for (const event of stamp(observations, record)) events.push(event)
          else skip(observations)
        } catch (cause) {
          const why = `line ${number}: ${messageOf(cause)}`
          if (isNew) skipped.push(why)
          if (isNew && !(cause instanceof PayloadError)) thrown.push(why)
        }
        if (isNew) last = [number, line]
      }
      return {
        events,
        skipped,
        ...(thrown.length > 0 && { thrown }),
        ...(isLast && !last && skipped.length > 0 && { isUnfinished: true }),
        unknown: unknown.take(),
        checkpoint: last && markOf(...last),
        progress: Math.min(1, seen.bytes / (unit.bytes || 1))
      }
    }

    /** The last batch, or nothing if the file was rewritten, so that the checkpoint means nothing. */
    const ending = Effect.suspend((): Effect.Effect<HistoryBatch | undefined, FileError> => {
      if (!seen.resumed) return Effect.succeed(undefined)
      if (seen.records === 0 || seen.recognised > 0)
        return Effect.succeed({ events: stamp(parser.finish?.() ?? []), skipped: [], progress: 1 })
      return new FileError({ path, reason: `is in no layout of ${agent}'s history that this hookline knows` })
    })
    return { fs, toBatch, ending, noteRead: ({ length }: Uint8Array) => (seen.bytes += length) }
  }).pipe(Effect.mapError(fileError(unit.path, "read")))

const readFile = (
  definition: JsonlHistoryDefinition,
  unit: HistoryUnit,
  checkpoint?: string
): Stream.Stream<HistoryBatch, FileError, PluginContext> =>
  Effect.map(openFile(definition, unit, checkpoint), ({ fs, toBatch, ending, noteRead }) => {
    const stored = fs.stream(unit.path, { chunkSize, bufferSize: 1 }).pipe(
      Stream.mapError(fileError(unit.path, "read")),
      Stream.tap((bytes) => Effect.sync(() => noteRead(bytes)))
    )
    return Stream.concat(
      Stream.map(splitStream(definition.decode?.(unit.path, stored) ?? stored, lineBatches), toBatch),
      Stream.flatMap(ending, (last) => (last ? Stream.make(last) : readFile(definition, unit)))
    )
  }).pipe(Stream.unwrap)

/** The same batches, all at once. */
const readSmallFile = (
  definition: JsonlHistoryDefinition,
  unit: HistoryUnit,
  checkpoint?: string
): Effect.Effect<ReadonlyArray<HistoryBatch>, FileError, PluginContext> =>
  Effect.gen(function* () {
    const { fs, toBatch, ending, noteRead } = yield* openFile(definition, unit, checkpoint)
    const bytes = yield* Effect.mapError(fs.readFile(unit.path), fileError(unit.path, "read"))
    noteRead(bytes)
    const { push, finish } = lineBatches()
    const [batches, last] = [[...push(bytes), ...finish()].map(toBatch), yield* ending]
    return last ? [...batches, last] : yield* readSmallFile(definition, unit)
  })

/** Builds the History of an agent that appends JSON lines to files. */
export const defineJsonlHistory = (definition: JsonlHistoryDefinition): History => {
  const isPlain = ({ path }: HistoryUnit) => (definition.decode?.(path, Stream.empty) ?? Stream.empty) === Stream.empty
  return {
    agent: definition.agent,
    version: definition.version,
    roots: toRoots(definition.agent, definition.roots),
    find: (root) => {
      const places = [root, ...((definition.isHistoryFile(root) && definition.companions?.(root)) || [])]
      return Effect.map(
        Effect.forEach(places, (place) => findUnits(place, definition.isHistoryFile)),
        (found) => found.flat()
      )
    },
    read: withShortcut(
      (unit, checkpoint) => readFile(definition, unit, checkpoint),
      (unit, checkpoint) =>
        unit.bytes <= chunkSize && isPlain(unit) ? readSmallFile(definition, unit, checkpoint) : undefined
    )
  }
}
