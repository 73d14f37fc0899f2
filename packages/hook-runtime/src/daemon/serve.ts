import { statSync, watch } from "node:fs"
import type { Readable } from "node:stream"
import { FileSystem } from "@effect/platform/FileSystem"
import { messageOf } from "@hookline/core"
import { writeAtomically } from "@hookline/core/support"
import { Home, logError } from "@hookline/home"
import { OutsidePlugins } from "@hookline/plugin-host"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Runtime from "effect/Runtime"
import { startInBackground } from "../background.ts"
import { toAnswer } from "../decide/answer.ts"
import type { Apart } from "../decide/apart.ts"
import type { Decider } from "../decide/decider.ts"
import type { DecideContext } from "../decide/guards.ts"
import { socketName } from "../launcher.ts"
import { stopDaemon } from "./control.ts"

const idleMs = 10 * 60 * 1000
const drainAfterMs = 30_000
/** Below the time that the launcher waits. */
const limits = { loadingMs: 300, totalMs: 3600 }

const inodeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.ino

/** Node's own `buffer` goes by way of a Blob, which takes a tenth of a decision. */
const bodyOf = (request: Readable): Promise<Buffer> =>
  new Promise((resolve, reject) => {
    const chunks: Array<Buffer> = []
    request.on("data", (chunk: Buffer) => chunks.push(chunk))
    request.on("end", () => resolve(Buffer.concat(chunks))).on("error", reject)
  })

const isAnswering = (socketPath: string): Effect.Effect<boolean> =>
  Effect.promise(async () => {
    const { get } = await import("node:http")
    return new Promise((resolve) => {
      const request = get({ socketPath, agent: false, signal: AbortSignal.timeout(1000) }, (response) => {
        response.resume()
        resolve(true)
      })
      request.on("error", () => resolve(false))
    })
  })

/**
 * Answers the launcher on a unix socket until it has been idle for ten minutes, is told to stop, loses its socket, or
 * finds that the plugins have changed.
 * It waits on events alone, so it costs nothing meanwhile. Draining is left to another process, which can be slow.
 */
export const serveDaemon = (options: {
  readonly build: string
  readonly script: string
  readonly apart: Apart
}): Effect.Effect<void, never, DecideContext | Decider> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const { root, daemonPid, daemonStarting } = yield* Home
    const run = Runtime.runPromise(yield* Effect.runtime<DecideContext | Decider>())
    const removeFile = (path: string) => Effect.ignore(fs.remove(path))
    // Paths are relative from here on, since Node cuts a long socket path short.
    process.chdir(root)
    process.umask(0o077)
    const socket = socketName(options.build)
    if (yield* isAnswering(socket)) return yield* removeFile(daemonStarting)
    yield* stopDaemon

    const finished = yield* Effect.makeLatch()
    const finish = () => finished.unsafeOpen()
    const idle = setTimeout(finish, idleMs)
    let drainTimer: NodeJS.Timeout | undefined
    const drain = () => {
      drainTimer = undefined
      void run(startInBackground([options.script, "--drain"]))
    }
    const { createServer } = yield* Effect.promise(() => import("node:http"))
    const { isOutdated } = yield* OutsidePlugins
    options.apart.warmUp()
    const server = createServer(async (request, response) => {
      idle.refresh()
      if (!drainTimer) drainTimer = setTimeout(drain, drainAfterMs)
      // Another daemon asks whether this one answers.
      if (request.method !== "POST") return void response.end()
      const decide = async () => run(options.apart.decide({ bytes: await bodyOf(request) }, limits))
      const ruling = isOutdated() ? "outdated" : await decide().catch(() => "failed")
      // With no answer, the launcher has a new process decide, and that starts the next daemon.
      if (typeof ruling === "string") response.destroy()
      else response.end(toAnswer(ruling))
      if (ruling === "outdated") finish()
    })

    // Renamed into place, so that a hook finds either the old socket or one that is listening.
    const fresh = `daemon-${process.pid}.new`
    yield* removeFile(fresh)
    yield* Effect.async<void, Error>((resume) => {
      server.on("error", (error) => resume(Effect.fail(error))).listen(fresh, () => resume(Effect.void))
    })
    const inode = inodeOf(fresh)
    const isOurs = () => inodeOf(socket) === inode
    yield* writeAtomically(daemonPid, String(process.pid), 0o600)
    yield* fs.rename(fresh, socket)
    yield* removeFile(daemonStarting)
    process.on("SIGTERM", finish)
    // Without a watch, a daemon whose home is deleted still ends when idle.
    yield* Effect.ignore(Effect.try(() => watch(".", () => isOurs() || finish()).on("error", finish)))
    yield* finished.await
    if (isOurs()) yield* Effect.forEach([socket, daemonPid], removeFile)
  }).pipe(Effect.catchAllCause((cause) => logError(`The daemon failed: ${messageOf(Cause.squash(cause))}`)))
