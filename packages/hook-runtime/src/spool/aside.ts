import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import {
  type CaptureSettings,
  type FileError,
  limits,
  redactBrokenJson,
  redactText,
  writeAtomically
} from "@hookline/core"
import * as Effect from "effect/Effect"
import { Home } from "../home.ts"

/** A payload that gave no events, and why. */
export interface Unreadable {
  readonly receipt: string
  readonly receivedAt: string
  readonly agent?: string | undefined
  readonly event?: string | undefined
  readonly reason: string
  /** What the agent was told, if not the neutral reply. */
  readonly told?: string | undefined
  readonly text: string
}

/** Keeps a payload in the home, redacted. Keeping it again changes nothing. */
export const keepAside = (
  { receipt, text, reason, ...facts }: Unreadable,
  settings: CaptureSettings
): Effect.Effect<void, FileError, FileSystem | Home> =>
  Effect.flatMap(Home, ({ aside }) => {
    const content = settings.capture === "metadata" ? undefined : redactBrokenJson(text.slice(0, limits.bytes))
    const kept = { ...facts, reason: redactText(reason), text: content }
    return writeAtomically(join(aside, `${receipt}.json`), `${JSON.stringify(kept, null, 2)}\n`, 0o600)
  })

/** How many payloads are kept aside. */
export const countAside: Effect.Effect<number, never, FileSystem | Home> = Effect.gen(function* () {
  const names = yield* Effect.orElseSucceed((yield* FileSystem).readDirectory((yield* Home).aside), () => [])
  return names.filter((name) => name.endsWith(".json")).length
})
