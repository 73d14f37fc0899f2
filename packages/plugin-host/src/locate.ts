import { existsSync, readFileSync, statSync } from "node:fs"
import { homedir } from "node:os"
import { join, resolve } from "node:path"
import { decodeText, parseJson, unlessThrown } from "@hookline/core/support"
import { homePaths } from "@hookline/home"
import * as Either from "effect/Either"
import { isRecord, isString } from "effect/Predicate"
import { exports as resolveExports } from "resolve.exports"

/** Whether an entry of the `plugins` setting is a path, and not the name of a package. */
export const isPluginPath = (entry: string): boolean => /^(\.\.?$|(\.\.?|~|[a-z]:)?[\\/])/i.test(entry)

/** The folder in which a package is installed. Each has its own, so that none can break another. */
export const packagePrefix = (home: string, name: string): string =>
  join(homePaths(home).plugins, name.replace(/[\\/]/g, "+"))

/** The file or folder that an entry names. It never depends on the working folder, which may be a stranger's repository. */
export const pluginLocation = (home: string, entry: string): string =>
  isPluginPath(entry)
    ? resolve(home, entry.replace(/^~(?=[\\/])/, homedir()))
    : join(packagePrefix(home, entry), "node_modules", entry)

/** A folder's `package.json`, or nothing if it has no readable one. */
export const manifestIn = (folder: string): Readonly<Record<string, unknown>> =>
  Either.try(() => decodeText(readFileSync(join(folder, "package.json")))).pipe(
    Either.flatMap(parseJson),
    Either.match({ onLeft: () => ({}), onRight: (manifest) => (isRecord(manifest) ? manifest : {}) })
  )

/** The module to import: a file itself, or the one that a folder's manifest names. */
export const moduleAt = (location: string): string => {
  if (!existsSync(location) || !statSync(location).isDirectory()) return location
  const manifest = manifestIn(location)
  // Node resolves a package for `import` only by its name, from a module that depends on it.
  const exported = unlessThrown(() => resolveExports({ name: "", ...manifest }, "."))
  const named = [exported?.[0], manifest.main].find(isString)
  const candidates = named ? [named, `${named}.js`] : ["index.js", "index.mjs", "index.ts", "index.mts"]
  return join(location, candidates.find((name) => existsSync(join(location, name))) ?? named ?? "index.js")
}

/** Changes whenever one of some files does, or comes or goes. */
export const revisionOf = (paths: ReadonlyArray<string>): string =>
  paths
    .map((path) => Either.getOrUndefined(Either.try(() => statSync(path, { throwIfNoEntry: false }))))
    .map((stats) => stats && `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`)
    .join()
