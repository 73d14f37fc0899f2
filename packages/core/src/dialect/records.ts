// The ways in which agents' records differ in form alone.
import type { Usage } from "../event.ts"
import { type Fields, fieldsOf, numberOf } from "../input/values.ts"

/** An agent's keys for its counts of tokens. */
export interface TokenKeys {
  readonly input: string
  readonly output: string
  readonly cacheRead: string
  readonly cacheWrite?: string
  /** Its count of the input takes in the cached tokens. */
  readonly isInclusive?: boolean
}

/** Reads the counts of tokens in an object. */
export const tokenReader =
  (keys: TokenKeys) =>
  (counts: unknown): Pick<Usage, "input" | "output" | "cacheRead" | "cacheWrite"> => {
    const [all, output, cacheRead, cacheWrite] = [keys.input, keys.output, keys.cacheRead, keys.cacheWrite].map(
      (key) => (key === undefined ? undefined : numberOf(fieldsOf(counts)[key]))
    )
    const cached = keys.isInclusive ? (cacheRead ?? 0) + (cacheWrite ?? 0) : 0
    return { input: all && Math.max(0, all - cached), output, cacheRead, cacheWrite }
  }

/** A payload whose camelCase keys are also there in the dialect's spelling, unless it has that already. */
export const snakeCased = (payload: unknown): Fields => {
  const entries = Object.entries(fieldsOf(payload))
  const renamed = entries.map(([key, value]) => [key.replace(/[A-Z]/g, "_$&").toLowerCase(), value])
  return Object.fromEntries([...renamed, ...entries])
}

const asText = (key: string, value: unknown): unknown =>
  /^(output|stdout|stderr)$/.test(key) && Array.isArray(value) && value.every(Number.isInteger)
    ? Buffer.from(value).toString()
    : value

/** A record with text in place of any output that is a list of bytes, in which no secret would be found and redacted. */
export const withoutBytes = (record: unknown): Fields => fieldsOf(JSON.parse(JSON.stringify(record ?? null, asText)))
