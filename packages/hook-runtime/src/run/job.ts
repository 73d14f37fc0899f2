import { randomUUID } from "node:crypto"
import { mkdirSync } from "node:fs"
import type { FileSystem } from "@effect/platform/FileSystem"
import type { Event } from "@hookline/core"
import { toEvent } from "@hookline/core/adapter"
import { compact, currentInstant, unlessThrown } from "@hookline/core/support"
import { type Home, logError } from "@hookline/home"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import { spoolEvents } from "../spool/events.ts"
import { type Command, execute, type Result } from "./execute.ts"
import { endOf } from "./output.ts"

/** One run of a rule's command or of a hook. */
export interface Job extends Command {
  readonly rule: string
  /** The command as it is written. */
  readonly text: string
  readonly dataFolder?: string | undefined
}

/** How long the agent waits. */
export interface Patience {
  /** Why no command may go on, if that is so. */
  readonly cutOff: () => string | undefined
}

/** The fault of a command whose agent has gone. The user has interrupted it, so it is nothing for `doctor`. */
export const abandoned = "was ended because the agent stopped waiting"

/** Names the rules whose commands a process descends from. One that starts an agent would otherwise start itself. */
export const ancestryVariable = "HOOKLINE_RULES"

const recordedCharacters = 16_000

/** Runs a job, and records it. Without `patience`, no agent is waiting. */
export const runJob = (job: Job, event: Event, patience?: Patience): Effect.Effect<Result, never, FileSystem | Home> =>
  Effect.gen(function* () {
    const { rule, text: command, dataFolder } = job
    if (dataFolder) unlessThrown(() => mkdirSync(dataFolder, { recursive: true }))
    const env = { ...job.env, [ancestryVariable]: [process.env[ancestryVariable], rule].filter(Boolean).join("\n") }
    const time = yield* currentInstant
    const [took, result] = yield* Effect.timed(execute({ ...job, env }, patience?.cutOff))
    const { exitCode, fault, output } = result
    if (fault && fault !== abandoned) yield* logError(`Rule ${rule}: its command ${fault}.`)
    const { agent, session, parentSession, subagent, turn, cwd, type: on } = event
    const durationMs = Math.round(Duration.toMillis(took))
    const ran = toEvent(
      {
        ...{ type: "command.ran", time, session, parentSession, subagent, turn, cwd },
        status: fault === abandoned ? "cancelled" : exitCode === 0 && !fault ? "ok" : "failed",
        text: endOf(output, recordedCharacters) || undefined,
        error: fault && `The command ${fault}.`,
        run: compact({ rule, command, on, durationMs, exitCode, background: patience ? undefined : true })
      },
      { agent, via: "hook", receivedAt: yield* currentInstant, identity: randomUUID() }
    )
    yield* Effect.catchAll(spoolEvents([ran], process.env), ({ message }) => logError(message))
    return result
  })
