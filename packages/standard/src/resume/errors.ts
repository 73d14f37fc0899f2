import * as Data from "effect/Data"

/** A session cannot be taken up as was asked. The message says why, and what to do. */
export class ResumeError extends Data.TaggedError("ResumeError")<{ readonly message: string }> {}
