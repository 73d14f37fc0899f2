import { statSync } from "node:fs"
import type { Readable } from "node:stream"
import { FileSystem } from "@effect/platform/FileSystem"
import { writeAtomically } from "@hookline/core/support"
import { Home } from "@hookline/home"
import * as Effect from "effect/Effect"
import { toAnswer } from "../decide/answer.ts"
import { socketName } from "../launcher.ts"
import type { Listener } from "./listener.ts"

const inodeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.ino

/** Node's own `buffer` goes by way of a Blob, which takes a tenth of a decision. */
const bodyOf = (request: Readable): Promise<Buffer> =>
  new Promise((resolve, reject) => {
    const chunks: Array<Buffer> = []
    request.on("data", (chunk: Buffer) => chunks.push(chunk))
    request.on("end", () => resolve(Buffer.concat(chunks))).on("error", reject)
  })

/** Answers the launcher on a unix socket. Its path is relative to the home, since Node cuts a long one short. */
export const socketListener: Listener = {
  isTaken: ({ build }) =>
    Effect.flatMap(Home, ({ root }) =>
      Effect.promise(async () => {
        process.chdir(root)
        const { get } = await import("node:http")
        return new Promise((resolve) => {
          const options = { socketPath: socketName(build), agent: false, signal: AbortSignal.timeout(1000) }
          const request = get(options, (response) => {
            response.resume()
            resolve(true)
          })
          request.on("error", () => resolve(false))
        })
      })
    ),
  listen: (desk) =>
    Effect.gen(function* () {
      const [fs, { daemonPid }, socket] = [yield* FileSystem, yield* Home, socketName(desk.build)]
      const { createServer } = yield* Effect.promise(() => import("node:http"))
      const server = createServer(async (request, response) => {
        desk.noteWork()
        // Another daemon asks whether this one answers.
        if (request.method !== "POST") return void response.end()
        const ruling = await bodyOf(request).then(desk.decide, () => undefined)
        if (ruling) response.end(toAnswer(ruling))
        else response.destroy()
      })

      // Renamed into place, so that a hook finds either the old socket or one that is listening.
      const fresh = `daemon-${process.pid}.new`
      yield* Effect.ignore(fs.remove(fresh))
      yield* Effect.async<void, Error>((resume) => {
        server.on("error", (error) => resume(Effect.fail(error))).listen(fresh, () => resume(Effect.void))
      })
      const inode = inodeOf(fresh)
      yield* writeAtomically(daemonPid, String(process.pid), 0o600)
      yield* fs.rename(fresh, socket)
      return { isOurs: () => inodeOf(socket) === inode, files: [socket, daemonPid] }
    })
}
