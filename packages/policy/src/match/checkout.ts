// Git's own files, read without git, which takes longer to start than a whole decision.
import { posix } from "node:path"
import { absolute, isComputed, unknown } from "../shell/command.ts"
import { below, type Disk, parentOf } from "./place.ts"

/** A repository's working tree. */
export interface Checkout {
  readonly root: string
  /** The root of the repository's first working tree, or a bare repository's folder. All its worktrees share it. */
  readonly main: string
  /** The folder that holds its `HEAD`. */
  readonly gitFolder: string
}

const checkoutAt = (root: string, disk: Disk): Checkout | undefined => {
  const marker = posix.join(root, ".git")
  if (!disk.exists(marker)) return undefined
  const named = /^gitdir: *(.+?)\s*$/m.exec(disk.read(marker) ?? "")?.[1]
  const gitFolder = named ? absolute(named, root) : marker
  const pointed = (name: string) => {
    const text = named && disk.read(posix.join(gitFolder, name))?.trim()
    return text ? absolute(text, gitFolder) : undefined
  }
  const [common, back] = [pointed("commondir"), pointed("gitdir")]
  // Any folder can claim to be a worktree. It is one only if the repository says so too.
  const isWorktree = common && back && disk.real(back) === disk.real(marker)
  return { root, gitFolder, main: isWorktree ? common.replace(/\/\.git$/, "") : root }
}

/** Finds the working tree that holds a folder. */
export type CheckoutFinder = (folder: string) => Checkout | undefined

/** It remembers its answers, so make one for each call. A home that is a repository is not taken for one. */
export const checkoutFinder = (disk: Disk, home: string): CheckoutFinder => {
  const known = new Map<string, Checkout | undefined>()
  const find: CheckoutFinder = (folder) => {
    if (folder === "/" || folder === home) return undefined
    if (!known.has(folder)) known.set(folder, checkoutAt(folder, disk) ?? find(parentOf(folder)))
    return known.get(folder)
  }
  return (folder) => find(knownPart(folder))
}

/** No system opens a longer path, and each level costs a look at the disk. */
const longestPath = 1024

/** As much of a folder as can be looked up. */
export const knownPart = (folder: string): string => {
  const end = Math.min(
    isComputed(folder) ? folder.indexOf(unknown) : Infinity,
    folder.length > longestPath ? longestPath : Infinity
  )
  return end === Infinity ? folder : folder.slice(0, folder.lastIndexOf("/", end)) || "/"
}

/** Where a folder of a worktree is in the repository's first working tree. */
export const inMain = (folder: string, checkout: Checkout | undefined): string | undefined =>
  checkout && checkout.main !== checkout.root
    ? posix.join(checkout.main, below(checkout.root, folder) ?? "")
    : undefined

/** Whether a repository has a reference, such as `heads/main`. */
export const hasRef = ({ main }: Checkout, ref: string, disk: Disk): boolean =>
  disk.read(`${main}/.git/refs/${ref}`) !== undefined ||
  (disk.read(`${main}/.git/packed-refs`)?.includes(` refs/${ref}\n`) ?? false)

/** Whether a repository has a branch, of its own or at `origin`. `git checkout` prefers that to a folder. */
export const hasBranch = (checkout: Checkout, name: string, disk: Disk): boolean =>
  hasRef(checkout, `heads/${name}`, disk) || hasRef(checkout, `remotes/origin/${name}`, disk)

/** Undefined on no branch. It is computed where git keeps its references in tables. */
export const branchOf = ({ gitFolder }: Checkout, disk: Disk): string | undefined => {
  const name = /^ref: refs\/heads\/(.+?)\s*$/.exec(disk.read(posix.join(gitFolder, "HEAD")) ?? "")?.[1]
  return name === ".invalid" ? unknown : name
}
