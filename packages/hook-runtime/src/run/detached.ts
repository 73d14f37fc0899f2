// Commands for which no agent waits run in a process of their own, which outlives the hook.
import { spawn } from "node:child_process"
import { readFileSync } from "node:fs"
import type { FileSystem } from "@effect/platform/FileSystem"
import type { Event } from "@hookline/core"
import { Home, logError } from "@hookline/home"
import * as Effect from "effect/Effect"
import { backgroundFolder, startInBackground } from "../background.ts"
import { keepingNodeVariables } from "./environment.ts"
import { type Job, runJob } from "./job.ts"
import { addNote } from "./notes.ts"

/** Some jobs for one event, each with the key under which its passing is noted, if it is. */
export interface Errand {
  readonly event: Event
  readonly jobs: ReadonlyArray<Job & { readonly key?: string | undefined }>
}

/** Starts `script --run --detached` with the agent's environment, and hands it the jobs. */
export const sendOff = (errand: Errand, script: string): Effect.Effect<void, never, FileSystem | Home> =>
  Effect.flatMap(Home, ({ root }) =>
    Effect.async<void, Error>((resume) => {
      const env = { ...keepingNodeVariables(), HOOKLINE_HOME: root }
      const child = spawn(process.execPath, [script, "--run", "--detached"], {
        ...{ cwd: backgroundFolder(root), env, detached: true, windowsHide: true },
        stdio: ["pipe", "ignore", "ignore"]
      })
      const fail = (error: Error) => resume(Effect.fail(error))
      child.on("error", fail).unref()
      child.stdin.on("error", fail).end(JSON.stringify(errand), () => resume(Effect.void))
    })
  ).pipe(
    Effect.catchAll(({ message }) =>
      Effect.forEach(errand.jobs, ({ rule }) => logError(`Rule ${rule}: its command did not start: ${message}.`))
    ),
    Effect.asVoid
  )

/** The turn's own drain may have come and gone by then, and the output is not yet redacted. */
const drainAfterMs = 10_000

/** Runs as that process. */
export const runErrand = (script: string): Effect.Effect<void, never, FileSystem | Home> =>
  Effect.gen(function* () {
    const { event, jobs }: Errand = JSON.parse(readFileSync(0, "utf8"))
    const [{ runs }, clock] = [yield* Home, yield* Effect.clock]
    for (const { key, ...job } of jobs) {
      const { exitCode } = yield* runJob(job, event)
      if (key) addNote(runs, event, { is: exitCode === 0 ? "passed" : "failed", key }, clock.unsafeCurrentTimeMillis())
    }
    if (event.type.endsWith(".ended") || performance.now() > drainAfterMs) yield* startInBackground([script, "--drain"])
  })
