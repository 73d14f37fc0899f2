// What the entries of `track_tools` mean.
import { toolKinds } from "../event.ts"
import { editDistance, plain } from "../suggest.ts"
import { fitsWildcard } from "../wildcard.ts"

/** The names in a list whose entries may hold several, as `shell, Write` and Claude Code's `Edit|Write` do. */
export const trackedNames = (entries: ReadonlyArray<string>): ReadonlyArray<string> =>
  entries.flatMap((entry) => entry.split(/[\s,;|]+/)).filter(Boolean)

/** Whether a name stands for every tool. */
export const isEveryTool = (name: string): boolean => /^(all|any|everything|true|yes|on|\.?\*+)$/i.test(name)

/** Whether an entry is a tool's name or kind, or a pattern for it. Letter case and separators make no difference. */
export const namesTool = (entry: string, name: string): boolean =>
  fitsWildcard(plain(entry).replaceAll(".*", "*"), plain(name))

/** Whether an entry is one slip away from a name. Among a server's tools, one letter tells `get` from `set`. */
export const isSlipFor = (entry: string, name: string): boolean => {
  const [typed, meant] = [plain(entry), plain(name)]
  const isExact = toolKinds.some((kind) => kind === typed) || /^mcp[_:]|^@|\*/i.test(entry) || typed.length < 3
  return !isExact && Math.abs(typed.length - meant.length) <= 1 && editDistance(typed, meant) === 1
}

/** Whether a list keeps a tool. A misspelt entry keeps what it probably meant, since a dropped call cannot be had again. */
export const tracksTool = (
  entries: ReadonlyArray<string> = []
): ((tool: Readonly<Record<"name" | "kind", string>>) => boolean) => {
  const names = trackedNames(entries)
  if (names.length === 0 || names.some(isEveryTool)) return () => true
  // A tool that is named by its title has spaces.
  const wanted = [...new Set([...names, ...entries])]
  return ({ name, kind }) =>
    wanted.some((entry) => [name, kind].some((each) => namesTool(entry, each) || isSlipFor(entry, each)))
}
