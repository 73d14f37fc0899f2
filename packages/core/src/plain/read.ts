import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Stream from "effect/Stream"
import { FileError, messageOf, type PayloadError } from "../errors.ts"
import type { Event } from "../event.ts"
import type { History, HistoryUnit } from "../history.ts"
import { Host } from "../host.ts"
import type { ReadOptions, SourceService } from "../source.ts"
import { localMachine } from "./local-files.ts"

/** JSON or NDJSON as text, as bytes or as a stream such as stdin, or else one payload that is already parsed. */
export type Input = string | Uint8Array | AsyncIterable<string | Uint8Array> | Readonly<Record<string, unknown>>

/** How to read payloads or a headless run. */
export interface EventOptions extends ReadOptions {
  /** Told of each record that cannot be read, which is then skipped. Without it, the first one ends the reading. */
  readonly onUnreadable?: ((error: PayloadError) => void) | undefined
}

/** How to read history. */
export interface HistoryOptions {
  /** A file or folder to read, in place of those where the agent keeps its history. */
  readonly path?: string | undefined
  /** Told of each damaged record or file, which is then skipped. The default is a warning on stderr. */
  readonly onUnreadable?: ((error: FileError) => void) | undefined
}

const toBytes = (piece: string | Uint8Array): Uint8Array => (typeof piece === "string" ? Buffer.from(piece) : piece)

const bytesOf = (input: Input): Stream.Stream<Uint8Array, FileError> => {
  if (typeof input === "string" || input instanceof Uint8Array) return Stream.succeed(toBytes(input))
  if (!(Symbol.asyncIterator in input)) return Stream.succeed(toBytes(JSON.stringify(input)))
  const unreadable = (cause: unknown) =>
    new FileError({ path: "The input", reason: `cannot be read (${messageOf(cause)})`, cause })
  return Stream.map(Stream.fromAsyncIterable(input, unreadable), toBytes)
}

/** The events in hook payloads or in a headless run's output, as a Stream. They are not redacted. */
export const streamEvents = (
  source: SourceService,
  input: Input,
  { onUnreadable, ...options }: EventOptions = {}
): Stream.Stream<Event, PayloadError | FileError> =>
  Stream.flatMap(
    source.read(bytesOf(input), options),
    Either.match({
      onRight: (event): Stream.Stream<Event, PayloadError> => Stream.succeed(event),
      onLeft: (error) => (onUnreadable ? Stream.execute(Effect.sync(() => onUnreadable(error))) : Stream.fail(error))
    })
  )

const unitsOf = (history: History | undefined, path: string | undefined) =>
  Effect.gen(function* () {
    if (!history)
      return yield* new FileError({ path: path ?? "History", reason: "is not among what this source reads" })
    if (path !== undefined && !(yield* (yield* Host).exists(path)))
      return yield* new FileError({ path, reason: "does not exist" })
    const found = yield* Effect.forEach(path === undefined ? yield* history.roots : [path], history.find)
    return Array.from(new Map(found.flat().map((unit) => [unit.path, unit])).values(), (unit) => ({ history, unit }))
  })

/** The events in an agent's history on this machine, as a Stream that needs no services. They are not redacted. */
export const streamHistory = (
  source: SourceService,
  { path, onUnreadable = ({ message }) => process.emitWarning(message) }: HistoryOptions = {}
): Stream.Stream<Event, FileError> => {
  const eventsIn = (history: History, unit: HistoryUnit) =>
    history.read(unit).pipe(
      Stream.mapConcat(({ events, skipped }) => {
        for (const why of skipped) onUnreadable(new FileError({ path: unit.path, reason: `is damaged: ${why}` }))
        return events
      }),
      Stream.catchAll((error) => Stream.execute(Effect.sync(() => onUnreadable(error))))
    )
  return Stream.fromIterableEffect(unitsOf(source.history, path)).pipe(
    Stream.flatMap(({ history, unit }) => eventsIn(history, unit)),
    Stream.provideLayer(localMachine())
  )
}

/** A Source that can also be read with `for await`. What it gives is not redacted. */
export interface ReadableSource extends SourceService {
  /** The events in hook payloads, or in a headless run's output as it arrives. */
  readonly readEvents: (input: Input, options?: EventOptions) => AsyncIterable<Event>
  /** The events in the agent's history on this machine or at a path, file by file. */
  readonly readHistory: (options?: HistoryOptions | string) => AsyncIterable<Event>
}

/** Adds the methods for those who do not use Effect. */
export const toReadable = (source: SourceService): ReadableSource => ({
  ...source,
  readEvents: (input, options) => Stream.toAsyncIterable(streamEvents(source, input, options)),
  readHistory: (options) =>
    Stream.toAsyncIterable(streamHistory(source, typeof options === "string" ? { path: options } : options))
})
