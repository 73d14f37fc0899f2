import { hash } from "node:crypto"
import { isRecord } from "effect/Predicate"

const sortKeys = (_key: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value

/** JSON with sorted keys, so that equal values give equal text. */
export const canonicalJson = (value: unknown): string => JSON.stringify(value, sortKeys)

/** 96 bits of SHA-256 over some text, as hex. */
export const hashText = (text: string | Uint8Array): string => hash("sha256", text).slice(0, 24)

/** A short hash of some values. Key order plays no part. */
export const hashOf = (...values: ReadonlyArray<unknown>): string => hashText(canonicalJson(values))

/** The length of a {@link shortHash}. */
export const shortHashLength = 11

/** 66 bits of SHA-256, for keeping very many. */
export const shortHash = (text: string): string => hash("sha256", text, "base64url").slice(0, shortHashLength)
