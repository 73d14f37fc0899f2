// hookline's and the agents' own files are often links into a folder of dotfiles, where they can be changed as well.
import { posix } from "node:path"
import { memo } from "../memo.ts"
import { absolute } from "../shell/command.ts"
import { braces } from "../shell/expand.ts"
import type { Place } from "./place.ts"

const mostEntries = 64

const rooted = (pattern: string, home: string) =>
  pattern.startsWith(`${home}/`) ? { start: home, rest: pattern.slice(home.length) } : { start: "", rest: pattern }

/** Each of those files and folders that is really somewhere else, with where that is. */
export const guardedLinks = (place: Place): ReadonlyArray<readonly [link: string, real: string]> => {
  const { disk, home, hooklineHome, project, roots, cwd } = place
  const starts = [...new Set([home, project, cwd, ...roots])]
  const namesIn = memo((folder) => disk.list(folder).map((name) => name.toLowerCase()))
  // Few agents are in any one folder. Listing it once is far quicker than looking for every file of every agent.
  const mayHold = (start: string, rest: string): boolean => {
    const first = /^\/([\w.-]+)\//.exec(rest)?.[1]?.toLowerCase()
    return !start || !first || namesIn(start).length === 0 || namesIn(start).includes(first)
  }
  const patterns = [`${hooklineHome}/**`, "**/.hookline/**", "/etc/hookline/**", ...place.agentFiles()]
    .map((pattern) => pattern.replaceAll("\\", "/"))
    .flatMap((pattern) =>
      pattern.startsWith("**/") ? starts.map((start) => ({ start, rest: pattern.slice(2) })) : rooted(pattern, home)
    )
    .filter(({ start, rest }) => mayHold(start, rest))
    .flatMap(({ start, rest }) => braces(rest).map((one) => start + one))
  const paths = [...new Set(patterns)].flatMap((pattern) => {
    const path = absolute(pattern.replace(/\/\*\*$/, ""), project)
    if (!disk.exists(path)) return []
    const entries = pattern.endsWith("/**") ? disk.list(path).slice(0, mostEntries) : []
    return [path, ...entries.map((name) => posix.join(path, name))]
  })
  return paths.map((path) => [path, disk.real(path)] as const).filter(([path, real]) => path !== real)
}
