import * as Data from "effect/Data"

/** The command line was wrong: exit 2. */
export class UsageError extends Data.TaggedError("UsageError")<{ readonly message: string }> {}

/** The command could not do all that was asked: exit 1. Without a message, it has already said why. */
export class Failure extends Data.TaggedError("Failure")<{ readonly message: string }> {}
