import { dirname, join } from "node:path"
import { Host } from "@hookline/core"
import * as Effect from "effect/Effect"

/** The user's home as it is named, and without its links, which is how POSIX gives a working folder. */
export const homeFolders: Effect.Effect<ReadonlyArray<string>, never, Host> = Effect.flatMap(Host, (host) =>
  Effect.map(host.realPath(host.home), (real) => [host.home, real])
)

/** The repository that the user is standing in, else the working folder. A home that is a repository is not one. */
export const workingProject: Effect.Effect<string, never, Host> = Effect.gen(function* () {
  const host = yield* Host
  const homes = yield* homeFolders
  for (let folder = process.cwd(); folder !== dirname(folder) && !homes.includes(folder); folder = dirname(folder)) {
    if (yield* host.exists(join(folder, ".git"))) return folder
  }
  return process.cwd()
})
