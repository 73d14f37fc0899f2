import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import { isRecord } from "effect/Predicate"
import type * as Schema from "effect/Schema"
import { messageOf, PayloadError } from "../errors.ts"

/** A longer one may hold a secret. */
const withoutLongValue = (message = ""): string => message.replace(/, actual .{16,}/s, "")

const explain = (issue: ParseResult.ParseIssue): PayloadError => {
  const [first] = ParseResult.ArrayFormatter.formatIssueSync(issue)
  const name = first?.path.join(".") || "content"
  const reason =
    first?._tag === "Missing" ? `has no ${name}` : `has an unusable ${name}: ${withoutLongValue(first?.message)}`
  return new PayloadError({ reason: reason.slice(0, 300) })
}

/** A Schema, or a function that throws for what it cannot decode. */
export type Decoder<A, I> = Schema.Schema<A, I> | ((record: unknown) => A)

/** Decodes a vendor's JSON object, or says in a line what is wrong with it. */
export const decodeRecord = <A, I>(decoder: Decoder<A, I>, record: unknown): Either.Either<A, PayloadError> => {
  if (!isRecord(record)) return Either.left(new PayloadError({ reason: "is not a JSON object" }))
  if ("ast" in decoder) return Either.mapLeft(ParseResult.decodeUnknownEither(decoder)(record), explain)
  return Either.try({
    try: () => decoder(record),
    catch: (cause) => new PayloadError({ reason: `is unusable: ${messageOf(cause).replace(/\s+/g, " ").slice(-300)}` })
  })
}
