import * as Context from "effect/Context"
import type * as Either from "effect/Either"
import type * as Stream from "effect/Stream"
import type { PayloadError } from "./errors.ts"
import type { Event } from "./event.ts"
import type { History } from "./history.ts"

/** What the caller knows that the input may not say. */
export interface ReadOptions {
  /** The native event, for payloads that do not name theirs. */
  readonly event?: string | undefined
  readonly session?: string | undefined
  /** The agent, for a format that any may speak. */
  readonly agent?: string | undefined
}

/** Reads the records of one input in order, and may remember earlier ones. */
export interface Reader {
  readonly read: (record: unknown) => Either.Either<ReadonlyArray<Event>, PayloadError>
  /** What is still held back when the input ends. */
  readonly finish?: () => Either.Either<ReadonlyArray<Event>, PayloadError>
}

/** A kind of JSON record that can be piped in. */
export interface Format {
  readonly recognises: (record: unknown) => boolean
  /**
   * For output that looks like another agent's but for one line: the key under which every line names its run. Such a
   * format is asked first, and keeps all the lines of a run of which it has recognised one.
   */
  readonly runKey?: string | undefined
  readonly open: (options: ReadOptions) => Reader
}

/** An event, or a record that could not be read. One bad record does not end a stream. */
export type Reading = Either.Either<Event, PayloadError>

/** What a Source does: read an agent's output and its history. */
export interface SourceService {
  /** What the agent writes besides hook payloads. */
  readonly formats: ReadonlyArray<Format>
  readonly history?: History | undefined
  /** The events in some bytes: hook payloads, or any of `formats`. */
  readonly read: <E, R>(bytes: Stream.Stream<Uint8Array, E, R>, options?: ReadOptions) => Stream.Stream<Reading, E, R>
}

/** Bytes or files to events. */
export class Source extends Context.Tag("@hookline/core/Source")<Source, SourceService>() {}
