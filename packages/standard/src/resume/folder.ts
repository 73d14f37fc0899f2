// The folder in which an agent is started.
import { posix, win32 } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { Host } from "@hookline/core"
import { inert } from "@hookline/core/support"
import type { RecordedSession } from "@hookline/share"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { asking, type KnownAgent } from "./agent.ts"
import type { ResumeError } from "./errors.ts"

/** A relative path could be taken for a flag, and a control character would act when the command is printed. */
const isUsable = (path: string | undefined): path is string =>
  path !== undefined &&
  (posix.isAbsolute(path) || win32.isAbsolute(path)) &&
  inert(path) === path &&
  !/[\t\n]/.test(path)

/** The folders in which a session worked, its first one first. */
export const foldersOf = ({ cwd, events }: RecordedSession): ReadonlyArray<string> =>
  [...new Set([cwd, ...events.map((event) => (event.subagent ? undefined : event.cwd))])].filter(isUsable)

export const isFolder = (path: string): Effect.Effect<boolean, never, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) => fs.stat(path)).pipe(
    Effect.map(({ type }) => type === "Directory"),
    Effect.orElseSucceed(() => false)
  )

/**
 * The folder from which an agent finds a session, or none if it finds it from no folder. Where hooks came in late, the
 * record may know only folders below that one. An agent that cannot tell is started in the first.
 */
export const folderForAgent = (
  agent: KnownAgent,
  session: RecordedSession
): Effect.Effect<Option.Option<string | undefined>, ResumeError, Host> =>
  Effect.gen(function* () {
    const [host, folders] = [yield* Host, foldersOf(session)]
    const pathsFrom = (folder: string) =>
      asking(agent, () => [...(agent.terminal?.sessionPaths?.(session.session, folder, host) ?? [])])
    const above = (folder: string): ReadonlyArray<string> => {
      const parent = host.path.dirname(folder)
      return parent === folder ? [] : [parent, ...above(parent)]
    }
    const [first] = folders
    if (first === undefined) return Option.some(undefined)
    const real = yield* Effect.forEach(folders, host.realPath)
    const found = yield* Effect.findFirst(Arr.dedupe([...folders, ...real, ...folders.flatMap(above)]), (folder) =>
      Effect.flatMap(pathsFrom(folder), (paths) => Effect.exists(paths, host.exists))
    )
    return Option.isNone(found) && (yield* pathsFrom(first)).length === 0 ? Option.some(first) : found
  })
