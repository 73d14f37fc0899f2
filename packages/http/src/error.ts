import * as Data from "effect/Data"

/** A request that its receiver did not answer. The message names hosts, and never a path, a header or a password. */
export class HttpError extends Data.TaggedError("HttpError")<{
  readonly message: string
  /** Trying again is useless until a person changes something. */
  readonly needsAttention: boolean
  /** The receiver surely got nothing. */
  readonly isUnsent: boolean
}> {}
