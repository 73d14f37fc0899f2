import * as Data from "effect/Data"

/** The store could not be opened, read or written. What was being written is rolled back. */
export class StoreError extends Data.TaggedError("StoreError")<{
  readonly message: string
  readonly cause?: unknown
}> {}
