// For records with no fixed shape, or too many for a Schema. Like `Field`, these read a value of the wrong type as absent.
import { isRecord } from "effect/Predicate"

/** An object of which nothing more is known. */
export type Fields = Readonly<Record<string, unknown>>

const none: Fields = {}

/** An object's fields. Anything else has none. */
export const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : none)

/** The objects in a list. */
export const recordsOf = (value: unknown): ReadonlyArray<Fields> => listOf(value).filter(isRecord)

/** Text that is not empty, or nothing. */
export const stringOf = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "" ? value : undefined

/** The items of a list. Anything else has none. */
export const listOf = (value: unknown): ReadonlyArray<unknown> => (Array.isArray(value) ? value : [])

/** A number, or nothing. */
export const numberOf = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined)

/** The fields of the object at a path of keys. */
export const fieldsAt = (value: unknown, ...keys: ReadonlyArray<string>): Fields =>
  keys.reduce((fields, key) => fieldsOf(fields[key]), fieldsOf(value))
