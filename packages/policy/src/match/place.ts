import { existsSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs"
import { posix } from "node:path"
import type { Event } from "@hookline/core"
import { type PathSystem, unlessThrown } from "@hookline/core/support"
import { absolute, type Folders } from "../shell/command.ts"
import { toWindows, volumeOf } from "../spelling.ts"

/** What matching asks of the file system. It is synchronous, since a decision takes less time than one hop to a thread. */
export interface Disk {
  readonly exists: (path: string) => boolean
  readonly isFolder: (path: string) => boolean
  /** With symbolic links resolved, as far as the path exists. */
  readonly real: (path: string) => string
  readonly list: (folder: string) => ReadonlyArray<string>
  /** The text of a small file. */
  readonly read: (path: string) => string | undefined
}

/** What a condition reads as `spend`, in dollars. */
export type Spend = Readonly<Record<(typeof spendKeys)[number], number>>
export const spendKeys = ["day", "session"] as const

/** Where a call happens. Every folder is spelled as `absolute` spells it. */
export interface Place extends Folders {
  readonly system: PathSystem
  readonly disk: Disk
  /** The folders besides `project` that count as the project: a workspace's roots, and the worktree that the call is in. */
  readonly roots: ReadonlyArray<string>
  /** What `$AGENT_FILES` stands for. */
  readonly agentFiles: () => ReadonlyArray<string>
  /** One of the agent's variables: `""` if it is not set, undefined if that cannot be known. */
  readonly variable: (name: string) => string | undefined
  /** The dollars spent today and in an event's session. Absent where they cannot be known. */
  readonly spend?: ((event: Event) => Spend) | undefined
}

/** A path as this system spells it. */
export const native = (path: string): string => (process.platform === "win32" ? toWindows(path) : path)

/** The folder above. A drive or a share has only the root of all above it. */
export const parentOf = (path: string): string => (volumeOf(path) === path ? "/" : posix.dirname(path))

const real = (path: string, hops = 8): string => {
  // On Windows, finding that a file exists costs more than the error for one that does not.
  const found = process.platform === "win32" && path !== "/" && unlessThrown(() => realpathSync.native(native(path)))
  if (found) return absolute(found, "/")
  let known = path
  while (known !== "/" && !existsSync(native(known))) known = parentOf(known)
  const below = path.slice(known.length).split("/").filter(Boolean)
  const folder = known === "/" ? known : absolute(unlessThrown(() => realpathSync.native(native(known))) ?? known, "/")
  // Writing through a link whose target is missing creates that target.
  const link = below.length === 1 && hops > 0 ? unlessThrown(() => readlinkSync(native(path))) : undefined
  return link ? real(absolute(link, folder), hops - 1) : posix.join(folder, ...below)
}

export const localDisk: Disk = {
  exists: (path) => existsSync(native(path)),
  isFolder: (path) => unlessThrown(() => statSync(native(path), { throwIfNoEntry: false })?.isDirectory()) ?? false,
  real: (path) => (path.length > 4096 ? path : real(path)),
  list: (folder) => unlessThrown(() => readdirSync(native(folder))) ?? [],
  read: (path) =>
    unlessThrown(() => {
      const stats = statSync(native(path), { throwIfNoEntry: false })
      return stats?.isFile() && stats.size < 65_536 ? readFileSync(native(path), "utf8") : undefined
    })
}

/** For examples, which must give the same result on every machine. */
export const emptyDisk: Disk = {
  exists: () => false,
  isFolder: () => false,
  real: (path) => path,
  list: () => [],
  read: () => undefined
}

/** A path as it is typed, with the home folder in place of a leading `~`. */
export const withHome = (path: string, { home }: Folders): string => path.replace(/^~(?=[\\/]|$)/, () => home)

/** The part of a path below a folder: empty for the folder itself, undefined for what is elsewhere. */
export const below = (folder: string, path: string): string | undefined => {
  if (folder === "/") return path.slice(1)
  if (!path.startsWith(folder)) return undefined
  return path.length === folder.length ? "" : path[folder.length] === "/" ? path.slice(folder.length + 1) : undefined
}
