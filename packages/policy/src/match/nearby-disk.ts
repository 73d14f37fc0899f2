// Looking at a share makes Windows call its server and sign in there, which can take many seconds. So a mere word in a
// call must not cause that.
import { once } from "../memo.ts"
import type { Disk } from "./place.ts"

const serverOf = (path: string): string | undefined => /^\/UNC:\/([^/?]+)/.exec(path)?.[1]?.toLowerCase()

/** A disk that has nothing on any server but those that hold some folders, under their own names or a drive's letter. */
export const nearbyDisk = (disk: Disk, folders: ReadonlyArray<string>): Disk => {
  const inUse = once(() => folders.flatMap((folder) => [serverOf(folder), serverOf(disk.real(folder))]))
  const isNear = (path: string) => serverOf(path) === undefined || inUse().includes(serverOf(path))
  return {
    exists: (path) => isNear(path) && disk.exists(path),
    isFolder: (path) => isNear(path) && disk.isFolder(path),
    real: (path) => (isNear(path) ? disk.real(path) : path),
    list: (folder) => (isNear(folder) ? disk.list(folder) : []),
    read: (path) => (isNear(path) ? disk.read(path) : undefined)
  }
}
