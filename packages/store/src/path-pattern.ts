import { fitsWildcard, foldFor, isWindowsPath, pathKey, spellPath } from "@hookline/core/support"

const partsOf = (path: string): ReadonlyArray<string> => path.split("/").filter((part) => part !== "" && part !== ".")

const isRooted = (path: string): boolean => path.startsWith("/") || isWindowsPath(path)

/** A pattern without the drive, share or `/private` at its start, which a stored path may spell in another way. */
export const belowRoot = (pattern: string): string =>
  spellPath(pattern).replace(/^([A-Z]:\\|\\\\[^\\]+\\?[^\\]*|\/(private|mnt\/[a-z])(?=\/|$))/i, "")

/** Whether the first parts fit all of a pattern's. It keeps every place that it may have reached, and so never backtracks. */
const startsWith = (pattern: ReadonlyArray<string>, parts: ReadonlyArray<string>): boolean =>
  pattern.reduce(
    (places, wanted) =>
      wanted === "**"
        ? Array.from({ length: parts.length + 1 }, (_, place) => place).slice(places[0] ?? parts.length + 1)
        : places.flatMap((place) =>
            place < parts.length && fitsWildcard(wanted, parts[place] ?? "") ? place + 1 : []
          ),
    [0]
  ).length > 0

/** Whether a path is the file that a pattern names, or lies in that folder. A relative pattern fits at any depth. */
export const fitsPath = (pattern: string, path: string): boolean => {
  const parts = partsOf(pathKey(path))
  if (isRooted(pattern)) return startsWith(partsOf(pathKey(pattern)), parts)
  // A relative pattern is read as the path's own system would read it.
  const slashed = isWindowsPath(path) ? pattern.replaceAll("\\", "/") : pattern
  return startsWith(["**", ...partsOf(foldFor(spellPath(path))?.(slashed) ?? slashed)], parts)
}
