import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Stream from "effect/Stream"
import { FileError, messageOf, type PayloadError } from "../errors.ts"
import type { Event } from "../event.ts"
import type { ReadOptions, SourceService } from "../source.ts"
import { fromAsync, toFlow } from "./iterable.ts"
import { type HistoryOptions, streamHistory } from "./read-history.ts"

/** JSON or NDJSON as text, as bytes or as a stream such as stdin, or else one payload that is already parsed. */
export type Input = string | Uint8Array | AsyncIterable<string | Uint8Array> | Readonly<Record<string, unknown>>

/** How to read payloads or a headless run. */
export interface EventOptions extends ReadOptions {
  /** Told of each record that cannot be read, which is then skipped. Without it, the first one ends the reading. */
  readonly onUnreadable?: ((error: PayloadError) => void) | undefined
}

const toBytes = (piece: string | Uint8Array): Uint8Array => (typeof piece === "string" ? Buffer.from(piece) : piece)

const bytesOf = (input: Input): Stream.Stream<Uint8Array, FileError> => {
  if (typeof input === "string" || input instanceof Uint8Array) return Stream.succeed(toBytes(input))
  if (!(Symbol.asyncIterator in input)) return Stream.succeed(toBytes(JSON.stringify(input)))
  const unreadable = (cause: unknown) =>
    new FileError({ path: "The input", reason: `cannot be read (${messageOf(cause)})`, cause })
  return Stream.map(fromAsync(input, unreadable), toBytes)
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

/** A Source that can also be read with `for await`. What it gives is not redacted. */
export interface ReadableSource extends SourceService {
  /** The events in hook payloads, or in a headless run's output as it arrives. */
  readonly readEvents: (input: Input, options?: EventOptions) => AsyncIterable<Event>
  /** The events in the agent's history on this machine or at a path, file by file. Pass them through `countOnce` to count them. */
  readonly readHistory: (options?: HistoryOptions | string) => AsyncIterable<Event>
}

/** Adds the methods for those who do not use Effect. */
export const toReadable = (source: SourceService): ReadableSource => ({
  ...source,
  readEvents: (input, options) => toFlow(streamEvents(source, input, options)),
  readHistory: (options) => toFlow(streamHistory(source, typeof options === "string" ? { path: options } : options))
})
