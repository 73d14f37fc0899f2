import { homedir } from "node:os"
import { basename, dirname, isAbsolute, join, resolve } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import type { Origin } from "@hookline/core"
import { pathKey, repositoryOf, spellPath } from "@hookline/core/support"
import * as Effect from "effect/Effect"

/** `host/owner/name` from a git config, without any credentials. */
export const remoteIn = (config: string): string | undefined => {
  const url = /\[remote "origin"\][^[]*?\burl\s*=\s*(\S+)/.exec(config)?.[1]
  return url && repositoryOf(url)
}

/** The remote of a repository, and the main folder that its worktrees share. */
export type Repository = Pick<Origin, "repo" | "checkout">

const describe = (fs: FileSystem, gitFolder: string, checkout: string) =>
  Effect.map(fs.readFileString(join(gitFolder, "config")), (config) => ({ repo: remoteIn(config), checkout }))

/** In a submodule or a worktree, `.git` is a file that names git's folder, and a worktree's names the main one. */
const describeLinked = (fs: FileSystem, folder: string) =>
  Effect.gen(function* () {
    const link = yield* fs.readFileString(join(folder, ".git"))
    const own = resolve(folder, link.replace(/^gitdir:/, "").trim())
    const common = yield* Effect.orElseSucceed(fs.readFileString(join(own, "commondir")), () => "")
    const main = resolve(own, common.trim())
    // A bare repository is a hidden folder beside its worktrees, or one with a name of its own.
    return yield* describe(fs, main, main === own ? folder : basename(main).startsWith(".") ? dirname(main) : main)
  })

const isHome = (folder: string): boolean => pathKey(folder) === pathKey(homedir())

const search = (fs: FileSystem, folder: string): Effect.Effect<Repository> => {
  const parent = dirname(folder)
  // A home that is a repository, as of dotfiles, would make one project of all that lies in it.
  const isLast = parent === folder || isHome(parent)
  return describe(fs, join(folder, ".git"), folder).pipe(
    Effect.orElse(() => describeLinked(fs, folder)),
    Effect.orElse(() => (isLast ? Effect.succeed({}) : search(fs, parent)))
  )
}

const headIn = (fs: FileSystem, folder: string): Effect.Effect<string> => {
  const [git, parent] = [join(folder, ".git"), dirname(folder)]
  const linked = Effect.map(fs.readFileString(git), (link) => resolve(folder, link.replace(/^gitdir:/, "").trim()))
  return Effect.orElseSucceed(linked, () => git).pipe(
    Effect.flatMap((own) => fs.readFileString(join(own, "HEAD"))),
    Effect.orElse(() => (parent === folder || isHome(parent) ? Effect.succeed("") : headIn(fs, parent)))
  )
}

/** The branch that a folder is on now. A repository that keeps its refs in a table names none there. */
export const branchAt = (folder: string): Effect.Effect<string | undefined, never, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) =>
    folder.length <= 4096 && isAbsolute(spellPath(folder)) ? headIn(fs, spellPath(folder)) : Effect.succeed("")
  ).pipe(Effect.map((head) => /^ref: refs\/heads\/(?!\.invalid)(.+)/.exec(head)?.[1]?.trim()))

/** The repository that a folder is in, as the disk has it now. Each parent is tried, so a path that no system allows is not. */
export const repositoryAt = (folder: string): Effect.Effect<Repository, never, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) =>
    folder.length <= 4096 && isAbsolute(spellPath(folder)) ? search(fs, spellPath(folder)) : Effect.succeed({})
  )
