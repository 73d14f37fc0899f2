import { exec } from "node:child_process"
import { randomUUID } from "node:crypto"
import { basename } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { type ExampleCall, Host, type RecordedDecision, type TranslatorService } from "@hookline/core"
import { hookTimeoutSeconds } from "@hookline/core/install"
import { currentInstant } from "@hookline/core/support"
import { Home } from "@hookline/home"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { decodeVerdict } from "../spool/drain.ts"
import { probePrefix } from "../spool/files.ts"
import { decodeSpoolRecord, toEnvelope } from "../spool/record.ts"
import { inSystem32 } from "../system32.ts"

interface Ran {
  readonly failure: string | undefined
  readonly stdout: string
}

/** By its whole path, since a probe has no `PATH`. */
export const windowsPowerShell = (env: NodeJS.ProcessEnv): string =>
  inSystem32("WindowsPowerShell/v1.0/powershell.exe", env)

const runShell = (command: string, input: string, cwd: string, env: NodeJS.ProcessEnv): Effect.Effect<Ran> =>
  Effect.async((resume) => {
    // On Windows a command is a quoted program for any shell, or else PowerShell's own text.
    const shell = /^(([a-z]:|\/)?"|\/bin\/sh )/i.test(command) ? {} : { shell: windowsPowerShell(env) }
    const child = exec(command, { cwd, env, ...shell, timeout: hookTimeoutSeconds * 1000 }, (error, stdout) =>
      resume(
        Effect.succeed({ failure: error ? `ended with ${error.signal ?? `exit ${error.code}`}` : undefined, stdout })
      )
    )
    child.stdin?.on("error", () => {}).end(input)
  })

/** What an installed command did with a test call. */
export interface Trial {
  /** What went wrong, if anything. */
  readonly failure: string | undefined
  /** What it recorded as its verdict. */
  readonly decision?: RecordedDecision | undefined
  /** Its agent would have heard no opinion. */
  readonly isNeutral: boolean
}

type Probing<A> = Effect.Effect<A, never, FileSystem | Home | Host>

/**
 * Runs an installed command as an editor might, with a test payload and a bare environment. The call itself is never
 * run. The record that it leaves is read back and removed, and never reaches the store.
 */
export const tryCall = (translator: TranslatorService, command: string, call: ExampleCall): Probing<Trial> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const host = yield* Host
    const name = probePrefix + randomUUID()
    const { event, payload } = translator.example(call)
    // Without PATHEXT, PowerShell takes no file for a program. Not every command on Windows can set NODE_OPTIONS aside.
    const { HOOKLINE_HOME, USERPROFILE, SystemRoot, PATHEXT, NODE_OPTIONS } = host.env
    const windows = { USERPROFILE, SystemRoot, PATHEXT, NODE_OPTIONS }
    const env = { HOME: host.home, PATH: "", HOOKLINE_PROBE: name, HOOKLINE_HOME, ...windows }
    const { failure, stdout } = yield* runShell(command, JSON.stringify(payload), call.cwd, env)
    const isNeutral = failure === undefined && stdout.trim() === translator.neutral

    const path = (yield* host.list((yield* Home).spool)).find((file) => basename(file).startsWith(name))
    const bytes = path && (yield* Effect.orElseSucceed(fs.readFile(path), () => undefined))
    if (path) yield* Effect.ignore(fs.remove(path))
    const record = bytes ? decodeSpoolRecord(bytes) : undefined
    if (!record?.complete) return { isNeutral, failure: failure ?? "recorded nothing in this hookline home" }
    const events = Either.flatMap(toEnvelope({ ...record, event }, name, yield* currentInstant), translator.translate)
    if (Either.isLeft(events)) return { isNeutral, failure: `recorded a payload that ${events.left.reason}` }
    if (record.verdict) return { isNeutral, failure: undefined, decision: decodeVerdict(record.verdict)?.decision }
    return { isNeutral, failure: isNeutral ? undefined : (failure ?? `printed ${JSON.stringify(stdout.slice(0, 80))}`) }
  })

/** Says what went wrong with a harmless call, if anything. A policy may have an opinion even about that. */
export const probeCommand = (
  translator: TranslatorService,
  command: string,
  cwd: string
): Probing<string | undefined> =>
  Effect.map(
    tryCall(translator, command, { kind: "shell", command: "echo hookline doctor", cwd }),
    ({ failure }) => failure
  )
