import * as Data from "effect/Data"

/** A question that cannot be answered as it was asked. */
export class QueryError extends Data.TaggedError("QueryError")<{
  /** A value is wrong in itself, fits several things, or names none. */
  readonly reason: "invalid" | "ambiguous" | "missing"
  /** The one at fault. `problem` then goes on from its name, which each app spells in its own way. */
  readonly parameter?: string | undefined
  readonly problem: string
}> {
  override get message(): string {
    return this.parameter === undefined ? this.problem : `The parameter ${this.parameter} ${this.problem}`
  }
}

/** A relay could not be read. The message has the cause and the fix. */
export class RemoteError extends Data.TaggedError("RemoteError")<{
  readonly message: string
  /** The relay is away or busy, and may be back soon. */
  readonly mayPass: boolean
}> {}

/** For some text that fits several things. The first 20 of them are listed. */
export const ambiguous = (text: string, things: string, fix: string, candidates: ReadonlyArray<string>): QueryError =>
  new QueryError({
    reason: "ambiguous",
    problem: [`"${text}" fits ${candidates.length} ${things}. ${fix}:`, ...candidates.slice(0, 20)].join("\n  ")
  })
