import { existsSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import type { Envelope } from "@hookline/core"
import { parsePayload } from "@hookline/core/adapter"
import type { UsageTotals } from "@hookline/core/derive"
import * as Either from "effect/Either"

/** One native payload, and the events that it must give. */
export interface HookFixture {
  readonly name: string
  readonly bytes: Uint8Array
  readonly envelope: Envelope
  /** Each holds some of an event's fields. Null says that a field is absent. */
  readonly events: ReadonlyArray<unknown>
}

/** A session's hooks in order, and what really happened in it. */
export interface SessionFixture {
  readonly name: string
  readonly envelopes: ReadonlyArray<Envelope>
  readonly expected: {
    /** Each as "<native tool name> <outcome>". */
    readonly calls: ReadonlyArray<string>
    readonly prompts: number
    readonly messages: number
  }
  /** The folder of the same session's history, and the figures that differ with it. `expected.json` asks for this. */
  readonly history?: Partial<SessionFixture["expected"]> & {
    readonly folder: string
    readonly usage?: Partial<UsageTotals>
  }
}

const readJson = (path: string) => JSON.parse(readFileSync(path, "utf8"))

/** The nth delivery of a test, a second after the one before. */
export const envelopeOf = (agent: string, payload: unknown, rest: Partial<Envelope> = {}, nth = 0): Envelope => ({
  agent,
  payload,
  env: {},
  receipt: `receipt-${nth}`,
  receivedAt: new Date(Date.UTC(2026, 0, 1, 0, 0, nth)).toISOString(),
  ...rest
})

/** Reads `hooks/<name>.json`, with `hooks/expected.json`: by name, `events` and any fields of the envelope. */
export const hookFixtures = (folder: string, agent: string): ReadonlyArray<HookFixture> => {
  const expected = readJson(join(folder, "hooks", "expected.json"))
  const files = readdirSync(join(folder, "hooks")).filter((file) => file.endsWith(".json") && file !== "expected.json")
  const names = new Set([...files.map((file) => file.slice(0, -".json".length)), ...Object.keys(expected)])
  return Array.from(names, (name) => {
    if (!expected[name]) throw new Error(`hooks/expected.json has no entry for ${name}`)
    const { events, ...rest } = expected[name]
    const bytes = readFileSync(join(folder, "hooks", `${name}.json`))
    return { name, bytes, events, envelope: envelopeOf(agent, Either.getOrThrow(parsePayload(bytes)), rest) }
  })
}

const truthIn = (session: string): Pick<SessionFixture, "expected" | "history"> => {
  const [{ history, ...expected }, folder] = [readJson(join(session, "expected.json")), join(session, "history")]
  return { expected, ...(history && { history: { ...history, folder } }) }
}

/** Reads each `sessions/<name>/`: `hooks.jsonl`, with lines of `{ hook, payload }`, `expected.json` and any `history/`. */
export const sessionFixtures = (folder: string, agent: string): ReadonlyArray<SessionFixture> => {
  const sessions = join(folder, "sessions")
  return (existsSync(sessions) ? readdirSync(sessions) : []).map((name) => ({
    name,
    ...truthIn(join(sessions, name)),
    envelopes: readFileSync(join(sessions, name, "hooks.jsonl"), "utf8")
      .split("\n")
      .filter(Boolean)
      .map((line, nth) => {
        const { hook, payload, ...rest } = JSON.parse(line)
        return envelopeOf(agent, payload, { event: hook, ...rest }, nth)
      })
  }))
}
