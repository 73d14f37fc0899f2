import { isLoopback } from "@hookline/core/support"
import * as Context from "effect/Context"

/** The port that the relay listens on unless told otherwise. */
export const defaultPort = 7447

/** How a relay is run. */
export interface RelayOptions {
  /** What `/healthz` and the OpenAPI document report. */
  readonly version: string
  /** The default is 127.0.0.1. */
  readonly host?: string | undefined
  /** 0 picks a free one. */
  readonly port?: number | undefined
  /** Further names under which it is reached, as through a reverse proxy. */
  readonly allowedHosts?: ReadonlyArray<string> | undefined
  /** Where chats may work, besides the working folder. */
  readonly allowedFolders?: ReadonlyArray<string> | undefined
  /** Keeps chat on although other machines can reach the relay. */
  readonly chat?: boolean | undefined
  /** The file that is served as the team's policy. The default is the home's `policy.yaml`. */
  readonly policy?: string | undefined
  /** It is one person's view, so its retention spares what other machines sent to a shared database. */
  readonly personal?: boolean | undefined
  /** For a bundled program: the arguments that start Node as a process that reads or writes. See `Reader.layer`. */
  readonly reader?: ReadonlyArray<string> | undefined
  /** The same for one that has the relay's plugins too. Without it, a large hook holds up the others. */
  readonly decider?: ReadonlyArray<string> | undefined
  /** For a bundled program: the arguments that start Node as `hookline doctor --json`. */
  readonly doctor?: ReadonlyArray<string> | undefined
  /** How many hooks of one token may wait to write, and how many batches. The next gets 429. */
  readonly maxPending?: number | undefined
}

export class Options extends Context.Tag("@hookline/relay/Options")<Options, RelayOptions>() {}

/** Whether other machines can reach the relay, directly or through a proxy. */
export const isShared = ({ host = "127.0.0.1", allowedHosts = [] }: RelayOptions): boolean =>
  !isLoopback(host) || allowedHosts.length > 0

/** Whether the relay serves chat. One that other machines can reach does so only when asked. */
export const isChatOn = (options: RelayOptions): boolean => options.chat === true || !isShared(options)

const mebibyte = 1024 * 1024

export const inMebibytes = (bytes: number): string => `${bytes / mebibyte} MiB`

/** What the relay refuses to go beyond. */
export const limits = {
  /** A hook's payload or a batch, after inflating. */
  bodyBytes: 64 * mebibyte,
  chatBodyBytes: 16 * mebibyte,
  reportBytes: mebibyte,
  /** A hook's payload that is read and decided in another process. */
  largeHookBytes: mebibyte / 4,
  /** The bodies of the waiting hooks together, and likewise of the batches. */
  pendingBytes: { each: 128 * mebibyte, all: 256 * mebibyte, assured: 4 * mebibyte },
  slowestUpload: { bytes: 1024, seconds: 30 },
  /** These three are for each token. */
  pendingWrites: 64,
  pendingQueries: 64,
  liveReaders: 64,
  pageRows: 10_000
} as const
