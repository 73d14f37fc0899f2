import { posix } from "node:path"
import { Host } from "@hookline/core"
import { isInFolder } from "@hookline/core/support"
import { absolute, outward } from "@hookline/policy/shell"
import * as Effect from "effect/Effect"

/** A folder with one of these has its own tools, also inside a larger repository. */
const marks = [".git", "package.json", "pyproject.toml", "Pipfile", "Gemfile"]

/** Whether a path is a folder or lies below it. */
export const isInside = (path: string, folder: string): boolean =>
  isInFolder(outward(absolute(path, "/")), outward(absolute(folder, "/")))

/** The project that a folder belongs to, or else the folder itself. The home and what is above it are no project. */
export const projectOf = (folder: string): Effect.Effect<string | undefined, never, Host> =>
  Effect.gen(function* () {
    const { home, exists } = yield* Host
    const start = folder.replace(/^\/~(?=\/|$)/, () => absolute(home, "/"))
    const isAboveHome = (path: string) => path === "/" || isInside(home, path)
    for (let path = start; !isAboveHome(path); path = posix.dirname(path)) {
      if (yield* Effect.exists(marks, (mark) => exists(outward(posix.join(path, mark))))) return outward(path)
    }
    return isAboveHome(start) ? undefined : outward(start)
  })

/** Whether a path lies in another repository below a folder. A worktree has only a file named `.git`, and does not count. */
export const isInNested = (path: string, folder: string): Effect.Effect<boolean, never, Host> =>
  Effect.gen(function* () {
    const { exists } = yield* Host
    for (let each = path; isInside(each, folder) && !isInside(folder, each); each = posix.dirname(each)) {
      if (yield* exists(posix.join(each, ".git", "HEAD"))) return true
    }
    return false
  })
