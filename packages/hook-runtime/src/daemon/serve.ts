import { watch } from "node:fs"
import { FileSystem } from "@effect/platform/FileSystem"
import { messageOf } from "@hookline/core"
import { Home, logError } from "@hookline/home"
import { OutsidePlugins } from "@hookline/plugin-host"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Runtime from "effect/Runtime"
import { startInBackground } from "../background.ts"
import type { Apart } from "../decide/apart.ts"
import type { Decider } from "../decide/decider.ts"
import type { DecideContext } from "../decide/guards.ts"
import { pipeListener } from "../pipe/serve.ts"
import { stopDaemon } from "./control.ts"
import { socketListener } from "./socket.ts"

const idleMs = 10 * 60 * 1000
const drainAfterMs = 30_000
/** Below the time that a hook waits. */
const limits = { loadingMs: 300, totalMs: 3600 }
/** Below the time after which another hook starts another daemon. */
const pluginsMs = 6000

/**
 * Answers hooks until it has been idle for ten minutes, is told to stop, loses its files in the home, or finds that the
 * plugins have changed.
 * It waits on events alone, so it costs nothing meanwhile. Draining is left to another process, which can be slow.
 */
export const serveDaemon = (options: {
  readonly build: string
  readonly script: string
  readonly apart: Apart
}): Effect.Effect<void, never, DecideContext | Decider> =>
  Effect.gen(function* () {
    const [fs, { root, daemonStarting }, { build, script, apart }] = [yield* FileSystem, yield* Home, options]
    const run = Runtime.runPromise(yield* Effect.runtime<DecideContext | Decider>())
    const removeFile = (path: string) => Effect.ignore(fs.remove(path))
    const listener = process.platform === "win32" ? pipeListener() : socketListener
    process.umask(0o077)
    if (yield* listener.isTaken({ build })) return yield* removeFile(daemonStarting)
    yield* stopDaemon

    const finished = yield* Effect.makeLatch()
    const finish = () => finished.unsafeOpen()
    const idle = setTimeout(finish, idleMs)
    let drainTimer: NodeJS.Timeout | undefined
    const drain = () => {
      drainTimer = undefined
      void run(startInBackground([script, "--drain"]))
    }
    const { isOutdated } = yield* OutsidePlugins
    const warm = apart.warmUp(pluginsMs)
    const { isOurs, files } = yield* listener.listen({
      ...{ build, script, variables: async () => (await warm)?.variables },
      noteWork: () => {
        idle.refresh()
        if (!drainTimer) drainTimer = setTimeout(drain, drainAfterMs)
      },
      decide: async (bytes) => {
        const ruling = isOutdated() ? "outdated" : await run(apart.decide({ bytes }, limits)).catch(() => "failed")
        if (ruling === "outdated") finish()
        return typeof ruling === "string" ? undefined : ruling
      }
    })
    yield* removeFile(daemonStarting)
    process.on("SIGTERM", finish)
    // Without a watch, a daemon whose home is deleted still ends when idle.
    yield* Effect.ignore(Effect.try(() => watch(root, () => isOurs() || finish()).on("error", finish)))
    yield* finished.await
    if (isOurs()) yield* Effect.forEach(files, removeFile)
  }).pipe(Effect.catchAllCause((cause) => logError(`The daemon failed: ${messageOf(Cause.squash(cause))}`)))
