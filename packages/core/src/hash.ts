import { hash } from "node:crypto"

/** A replacer would do the same, and take twice as long. */
const sorted = (given: unknown): unknown => {
  if (typeof given !== "object" || given === null) return given
  if (Array.isArray(given)) return given.map(sorted)
  const fields = given as Readonly<Record<string, unknown>>
  if (typeof fields.toJSON === "function") return sorted(fields.toJSON())
  const result: Record<string, unknown> = Object.hasOwn(fields, "__proto__") ? Object.create(null) : {}
  for (const key of Object.keys(fields).sort()) result[key] = sorted(fields[key])
  return result
}

/** JSON with sorted keys, so that equal values give equal text. */
export const canonicalJson = (value: unknown): string => JSON.stringify(sorted(value))

/** 96 bits of SHA-256 over some text, as hex. */
export const hashText = (text: string | Uint8Array): string => hash("sha256", text).slice(0, 24)

/** A short hash of some values. Key order plays no part. */
export const hashOf = (...values: ReadonlyArray<unknown>): string => hashText(canonicalJson(values))

/** The length of a {@link shortHash}. */
export const shortHashLength = 11

/** 66 bits of SHA-256, for keeping very many. */
export const shortHash = (text: string): string => hash("sha256", text, "base64url").slice(0, shortHashLength)
