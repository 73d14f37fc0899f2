// Vendors send null, "" or another type for fields at will. These read such a value as absent, which loses nothing:
// the whole record stays in `raw`.
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"

/** An optional field that is absent unless it fits the schema. */
export const maybe = <A, I>(schema: Schema.Schema<A, I>): Schema.optional<Schema.UndefinedOr<Schema.Schema<A, I>>> =>
  Schema.optional(Schema.UndefinedOr(schema).annotations({ decodingFallback: () => Either.right(undefined) }))

/** Text that is not empty. */
export const text = maybe(Schema.NonEmptyString)
/** A finite number, or nothing. */
export const number = maybe(Schema.Finite)
/** True or false, or nothing. */
export const flag = maybe(Schema.Boolean)
/** Any value, or nothing. */
export const unknown = Schema.optional(Schema.Unknown)
