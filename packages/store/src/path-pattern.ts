import { fitsWildcard } from "@hookline/core/support"

/** Windows takes either slash, and any letter case. */
const partsOf = (path: string, isWindows: boolean): ReadonlyArray<string> =>
  (isWindows ? path.toLowerCase() : path).split(/[\\/]/).filter((part) => part !== "" && part !== ".")

const isRooted = (path: string): boolean => /^([\\/]|[a-z]:[\\/])/i.test(path)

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
  const isWindows = /^([a-z]:[\\/]|\\\\)/i.test(path)
  return startsWith([...(isRooted(pattern) ? [] : ["**"]), ...partsOf(pattern, isWindows)], partsOf(path, isWindows))
}
