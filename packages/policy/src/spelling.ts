// Matching spells the paths of every system alike: absolute, with forward slashes, a drive as `/C:` and a share as `/UNC:/server/share`.
import { isWindowsPath } from "@hookline/core/support"

/** The drive or share that a path is on. Paths of other systems have none. */
export const volumeOf = (path: string): string | undefined =>
  /^\/(?:[A-Z]:|UNC:(?:\/[^/]+){0,2})(?=\/|$)/.exec(path)?.[0]

/** A path as Windows spells it. Those of other systems stay as they are. */
export const toWindows = (path: string): string =>
  volumeOf(path)
    ? path.replace(/^\/(?:UNC:|([A-Z]:)\/?)/, (_, drive) => (drive ? `${drive}/` : "/")).replaceAll("/", "\\")
    : path

/** The reverse. */
export const fromWindows = (path: string): string =>
  isWindowsPath(path) ? `/${path.replace(/^\\(?=\\)/, "UNC:").replaceAll("\\", "/")}`.replace(/\/$/, "") : path

/** A path as people and programs take it. Windows takes forward slashes too, and they need no quoting. */
export const outward = (path: string): string => (volumeOf(path) ? toWindows(path).replaceAll("\\", "/") : path)
