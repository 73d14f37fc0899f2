// Vendors send null, "" or another type for fields at will. These read such a value as absent, which loses nothing:
// the whole record stays in `raw`.
import * as Schema from "effect/Schema"
import { asAbsent } from "./input/decoder.ts"

/** A field that may be absent. */
export type Maybe<S extends Schema.Schema.Any> = Schema.optional<Schema.UndefinedOr<S>>

/** An optional field that is absent unless it fits the schema. */
export const maybe = <S extends Schema.Schema.Any>(schema: S): Maybe<S> =>
  Schema.optional(Schema.UndefinedOr(schema).annotations({ decodingFallback: asAbsent }))

/** Text that is not empty. */
export const text = maybe(Schema.NonEmptyString)
/** A finite number, or nothing. */
export const number = maybe(Schema.Finite)
/** True or false, or nothing. */
export const flag = maybe(Schema.Boolean)
/** Any value, or nothing. */
export const unknown = Schema.optional(Schema.Unknown)

/** An object with these fields, or nothing. */
export const struct = <Fields extends Schema.Struct.Fields>(fields: Fields): Maybe<Schema.Struct<Fields>> =>
  maybe(Schema.Struct(fields))

/** A list of like items, or nothing. */
export const list = <S extends Schema.Schema.Any>(item: S): Maybe<Schema.Array$<S>> => maybe(Schema.Array(item))

/** An object with any keys and like values, or nothing. */
export const record = <S extends Schema.Schema.Any>(value: S): Maybe<Schema.Record$<typeof Schema.String, S>> =>
  maybe(Schema.Record({ key: Schema.String, value }))

export { decoder } from "./input/decoder.ts"
