// Which paths are one and the same. That depends on the machine: `/c/a` is a drive on Windows, and a folder on Linux.
import { isWindowsPath, windowsPath, wslServer } from "./windows.ts"

/** What decides how a machine reads a path. */
export interface PathSystem {
  readonly platform: NodeJS.Platform
  /** The name of the WSL distribution that it is, in lower case. */
  readonly distribution?: string | undefined
}

/** How a machine with these facts reads paths. */
export const pathSystemOf = ({
  platform,
  env
}: {
  readonly platform: NodeJS.Platform
  readonly env: Readonly<Record<string, string | undefined>>
}): PathSystem => ({
  platform,
  distribution: (platform === "linux" && env.WSL_DISTRO_NAME?.toLowerCase()) || undefined
})

/** How this machine reads paths. */
export const ownPathSystem: PathSystem = pathSystemOf(process)

/** For the paths of a machine of which nothing is known. Only those whose own text says so are taken for Windows'. */
export const anyPathSystem: PathSystem = { platform: "linux" }

const fromWsl = (path: string, distribution: string): string => {
  const [first = "", , server, share, ...names] = path.split("\\")
  if (first) return `/mnt/${first.charAt(0).toLowerCase()}${path.slice(2).replaceAll("\\", "/")}`.replace(/\/$/, "")
  return server === wslServer && share === distribution ? `/${names.join("/")}` : path
}

/** A whole path's one spelling, by which a machine can open it. Letter case stays, and so does any path of Linux or macOS. */
export const spellPath = (path: string, { platform, distribution }: PathSystem = ownPathSystem): string => {
  const spelled = platform === "win32" || isWindowsPath(path) ? windowsPath(path) : undefined
  return spelled === undefined ? path : distribution ? fromWsl(spelled, distribution) : spelled
}

/** NTFS pairs each letter with one other, so the sign for kelvin is no `k`. */
const foldAsWindows = (text: string): string =>
  text.replace(/[A-Z]+|\p{Lu}/gu, (upper) =>
    upper.toLowerCase().toUpperCase() === upper ? upper.toLowerCase() : upper
  )

/** APFS folds in full, so `.ßh` is `.ssh`. Only the dotless `ı` has no partner. */
const foldAsMac = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{ASCII}ı]/gu, (letter) => letter.toUpperCase().toLowerCase())
    .normalize()

/** What makes equal names equal text on the disk that holds a spelled path. Undefined where every letter counts. */
export const foldFor = (
  path: string,
  { platform, distribution }: PathSystem = ownPathSystem
): ((text: string) => string) | undefined => {
  if (isWindowsPath(path)) return path.startsWith(`\\\\${wslServer}\\`) ? undefined : foldAsWindows
  if (platform === "darwin") return foldAsMac
  return platform === "win32" || (distribution && /^\/mnt\/[a-z](\/|$)/.test(path)) ? foldAsWindows : undefined
}

/** On macOS `/tmp`, `/var` and `/etc` are links into `/private`. This gives the other name of what is in them. */
export const privateTwin = (path: string): string | undefined => {
  const [found, prefix] = /^(\/private)?\/(?:tmp|var|etc)(?:\/|$)/i.exec(path) ?? []
  return found ? (prefix ? path.slice(prefix.length) : `/private${path}`) : undefined
}

/** Whether a machine knows a path by no other text, as Linux does. */
export const hasOneSpelling = (path: string, { platform, distribution }: PathSystem = ownPathSystem): boolean =>
  platform !== "win32" && platform !== "darwin" && !distribution && !isWindowsPath(path)

/** Text that is equal for equal paths. It has forward slashes, ends in none, and is only for comparing. */
export const pathKey = (path: string, system: PathSystem = ownPathSystem): string => {
  const spelled = spellPath(path, system)
  const folded = (foldFor(spelled, system)?.(spelled) ?? spelled).replace(/\/$/, "")
  if (isWindowsPath(spelled)) return folded.replace(/^\\\\/, "unc:/").replaceAll("\\", "/").replace(/\/$/, "")
  return (system.platform === "darwin" && !folded.startsWith("/private/") && privateTwin(folded)) || folded
}

/** Whether a path is a folder or lies below it, however each is spelled. */
export const isInFolder = (path: string, folder: string, system: PathSystem = ownPathSystem): boolean =>
  path !== "" && `${pathKey(path, system)}/`.startsWith(`${pathKey(folder, system)}/`)
