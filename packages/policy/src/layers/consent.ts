// What the user has agreed to: which project policies are trusted, and until when the rules are paused.
import { join } from "node:path"
import type { FileSystem } from "@effect/platform/FileSystem"
import type { FileError } from "@hookline/core"
import { hashText, isEntry, removeFile, writeAtomically } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { checkoutFinder, inMain } from "../match/checkout.ts"
import { localDisk } from "../match/place.ts"
import { absolute } from "../shell/command.ts"
import { readSmallText } from "./policy-file.ts"

/**
 * Bound to the folder and not to a link's target, so that a link cannot borrow another project's trust. In a worktree,
 * the same folder of the repository's first working tree comes second.
 */
const pathsFor = (home: string, project: string, subject = ""): ReadonlyArray<string> => {
  const folder = localDisk.real(absolute(project, "/"))
  const main = inMain(folder, checkoutFinder(localDisk, "/")(folder))
  return [folder, ...(main ? [localDisk.real(main)] : [])].map((each) =>
    join(home, "trusted", hashText(each + subject))
  )
}

const trustPaths = (home: string, policy: string) => pathsFor(home, join(policy, "..", ".."))
const hookTrustPaths = (home: string, project: string, agent: string) => pathsFor(home, project, `\0${agent}`)
const teamPath = (home: string): string => join(home, "trusted", hashText("\0team"))

const pausePath = (home: string): string => join(home, "paused-until")

const put = (path: string, line: string | undefined): Effect.Effect<void, FileError, FileSystem> =>
  line === undefined ? removeFile(path) : writeAtomically(path, `${line}\n`, 0o600)

export const isTrusted = (home: string, policy: string, hash: string): boolean =>
  trustPaths(home, policy).some((path) => readSmallText(path)?.trim() === hash)

/** Whether it was trusted once, with this or any other content. */
export const wasTrusted = (home: string, policy: string): boolean => trustPaths(home, policy).some(isEntry)

/** Trusts the project policy at a path while it has this hash. Without a hash, ends the trust. */
export const setTrust = (
  home: string,
  policy: string,
  hash: string | undefined
): Effect.Effect<void, FileError, FileSystem> =>
  Effect.forEach(trustPaths(home, policy).slice(0, hash ? 1 : undefined), (path) => put(path, hash), { discard: true })

/** Whether the user has trusted the hooks that a project has for an agent, as this hash stands for them. */
export const hookTrust = (
  home: string,
  project: string,
  agent: string,
  hash: string
): "trusted" | "changed" | "new" => {
  const known = hookTrustPaths(home, project, agent).flatMap((path) => readSmallText(path)?.trim() ?? [])
  return known.includes(hash) ? "trusted" : known.length > 0 ? "changed" : "new"
}

/** Trusts those hooks while they have this hash. Without a hash, ends the trust. */
export const setHookTrust = (
  home: string,
  project: string,
  agent: string,
  hash: string | undefined
): Effect.Effect<void, FileError, FileSystem> =>
  Effect.forEach(hookTrustPaths(home, project, agent).slice(0, hash ? 1 : undefined), (path) => put(path, hash), {
    discard: true
  })

export const mayTeamRun = (home: string): boolean => isEntry(teamPath(home))

/** Lets the team's policy run commands on this machine, whatever it comes to say, or ends that. */
export const setTeamTrust = (home: string, isTrusted: boolean): Effect.Effect<void, FileError, FileSystem> =>
  put(teamPath(home), isTrusted ? "team" : undefined)

/** The end of the pause that holds at a time, if one does. */
export const pausedUntil = (home: string, now: number): Date | undefined => {
  const until = new Date(readSmallText(pausePath(home))?.trim() ?? 0)
  return until.getTime() > now ? until : undefined
}

/** Pauses the user's and the projects' rules until a time. Without one, ends the pause. */
export const setPause = (home: string, until: Date | undefined): Effect.Effect<void, FileError, FileSystem> =>
  put(pausePath(home), until?.toISOString())
