// Which of a project's files have changed. The disk is asked, since a script or a generator edits without naming any.
import { spawnSync } from "node:child_process"
import { lstatSync, readdirSync } from "node:fs"
import { dirname, join, parse } from "node:path"
import { unlessThrown } from "@hookline/core/support"

const mostWalked = 50_000

/** With those that were deleted since the last commit, and without those that git ignores. */
const listedByGit = (root: string): ReadonlyArray<string> | undefined => {
  const args = ["-C", root, "-c", "core.fsmonitor=", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
  for (const more of [["--with-tree=HEAD"], []]) {
    const { status, stdout } = spawnSync("git", [...args, ...more], {
      // Windows looks for a program in the working folder first, and a project may hold one named git.
      cwd: parse(process.execPath).root,
      maxBuffer: 2 ** 28,
      timeout: 4000,
      windowsHide: true
    })
    if (status === 0)
      return stdout
        .toString()
        .split("\0")
        .filter(Boolean)
        .map((name) => join(root, name))
  }
  return undefined
}

const walked = (root: string): ReadonlyArray<string> => {
  const [folders, files] = [[root], [] as Array<string>]
  for (const folder of folders) {
    if (folders.length + files.length > mostWalked) break
    for (const entry of unlessThrown(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      if (!entry.isDirectory()) files.push(join(folder, entry.name))
      else if (!/^(\.|node_modules$)/.test(entry.name)) folders.push(join(folder, entry.name))
    }
  }
  return files
}

/** Not `mtime`, which a move keeps. A file that has gone has the time of the folder that lost it. */
const changedAt = (path: string): number =>
  unlessThrown(() => lstatSync(path, { throwIfNoEntry: false })?.ctimeMs) ??
  (dirname(path) === path ? 0 : changedAt(dirname(path)))

/** When each file of a project last changed, in whole milliseconds. */
export const changeTimes = (root: string): ReadonlyMap<string, number> =>
  new Map((listedByGit(root) ?? walked(root)).map((path) => [path, Math.floor(changedAt(path))]))
