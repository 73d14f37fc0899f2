// Which projects' policy files speak for a folder.
import { join, resolve } from "node:path"
import { isEntry, yamlFiles } from "@hookline/core/support"
import { type CheckoutFinder, inMain, knownPart } from "../match/checkout.ts"
import { type Disk, localDisk, native, parentOf } from "../match/place.ts"
import { absolute } from "../shell/command.ts"
import { volumeOf } from "../spelling.ts"

/** The policy files in one `.hookline`: one, or one with each ending. */
export interface ProjectFiles {
  readonly paths: ReadonlyArray<string>
  /** What their relative paths start from. For a worktree, that may be another folder than the one that holds them. */
  readonly root: string
}

export const policiesIn = (folder: string): ReturnType<typeof yamlFiles> => yamlFiles(join(folder, "policy.yaml"))

/** Where a folder's own policy is, or would be. */
export const projectPolicyPath = (folder: string): string => policiesIn(join(folder, ".hookline"))[0]

/**
 * Gives the policies from a folder up to its repository's root, outermost first. Those above the root count where it
 * has none of its own. It remembers its answers, so make one for each call.
 */
export const projectFileFinder = (
  hooklineHome: string,
  checkoutOf: CheckoutFinder,
  endDeleted: (folder: string) => void,
  disk: Disk
): ((folder: string) => ReadonlyArray<ProjectFiles>) => {
  const known = new Map<string, ReadonlyArray<ProjectFiles>>()
  const isHome = (folder: string) =>
    localDisk.real(absolute(folder, "/")) === localDisk.real(absolute(hooklineHome, "/"))
  const filesIn = (folder: string, root: string): ReadonlyArray<ProjectFiles> => {
    const holder = resolve(native(folder), ".hookline")
    endDeleted(holder)
    if (!isEntry(holder) || isHome(holder)) return []
    const paths = policiesIn(holder)
    // A folder that cannot be entered may hold one.
    return isEntry(paths[0]) || !localDisk.exists(`${absolute(holder, "/")}/.`) ? [{ paths, root }] : []
  }
  const find = (folder: string): ReadonlyArray<ProjectFiles> => {
    const remembered = known.get(folder)
    if (remembered) return remembered
    const checkout = checkoutOf(folder)
    const main = inMain(folder, checkout)
    const own = [...(main ? filesIn(main, folder) : []), ...filesIn(folder, folder)]
    const isTop = folder === (volumeOf(folder) ?? "/") || (checkout?.root === folder && own.length > 0)
    const found = isTop ? own : [...find(parentOf(folder)), ...own]
    known.set(folder, found)
    return found
  }
  const isThere = (volume: string | undefined) => volume === undefined || disk.exists(volume)
  return (folder) => (isThere(volumeOf(folder)) ? find(knownPart(folder)) : [])
}
