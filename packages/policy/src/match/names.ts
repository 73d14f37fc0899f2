// The names that one file has on a machine without any link of the user's.
import { foldFor, type PathSystem, privateTwin, spellPath, wslServer } from "@hookline/core/support"
import { fromWindows, toWindows, volumeOf } from "../spelling.ts"
import type { Place } from "./place.ts"

/** What makes equal names equal text where a path is. Undefined where every letter counts. */
export const foldAt = (path: string, system: PathSystem): ReturnType<typeof foldFor> => foldFor(toWindows(path), system)

/** In WSL, the name by which Linux opens a path that was written for Windows. */
export const localName = (path: string, system: PathSystem): string =>
  system.distribution && volumeOf(path) ? fromWindows(spellPath(toWindows(path), system)) : path

/** Another name for a path, by which a pattern that starts at the root may know it. */
export const otherName = (path: string, { system, cwd, project }: Place): string | undefined => {
  const volume = volumeOf(path)
  // A path without a drive is on the one in use.
  if (volume) return [cwd, project].map(volumeOf).includes(volume) ? path.slice(volume.length) || "/" : undefined
  if (system.platform === "darwin") return privateTwin(path)
  if (!system.distribution) return undefined
  return fromWindows(spellPath(`//${wslServer}/${system.distribution}${path}`, { platform: "win32" }))
}

/** A path with as much of its start as it shares with a known folder spelled as that is, so that plain text can compare them. */
export const spelledLike = (path: string, known: ReadonlyArray<string>, system: PathSystem): string => {
  const fold = foldAt(path, system)
  if (!fold) return path
  const twin = system.platform === "darwin" ? privateTwin(path) : undefined
  let best = { path, left: Infinity }
  for (const names of (twin ? [path, twin] : [path]).map((each) => each.split("/"))) {
    for (const start of known.map((folder) => folder.split("/"))) {
      const other = start.findIndex((name, at) => fold(name) !== fold(names[at] ?? "/"))
      const shared = other < 0 ? start.length : other
      const left = names.length - shared
      if (shared > 1 && left < best.left)
        best = { path: [...start.slice(0, shared), ...names.slice(shared)].join("/"), left }
    }
  }
  return best.path
}
