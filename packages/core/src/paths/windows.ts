// Windows has many names for one file. These functions read them on any system, and never look at a disk.
import { unlessThrown } from "../attempt.ts"

/** The server on which Windows finds the files of WSL's distributions. */
export const wslServer = "wsl.localhost"

const surelyWindows = /^(\/?[a-z]:[\\/]|\\\\[^\\/]|\/\/(\?|wsl\$|wsl\.localhost)\/|file:\/+[a-z](:|%3a))/i

/** Whether a path's own text says that it is from Windows. `/c/a` and `//server/share` are also paths on Linux. */
export const isWindowsPath = (path: string): boolean => surelyWindows.test(path)

const withoutScheme = (path: string): string => {
  const rest = /^file:(?:\/\/(?:localhost)?(?=\/))?(\/.*)$/is.exec(path)?.[1]
  return rest === undefined ? path : (unlessThrown(() => decodeURIComponent(rest)) ?? rest)
}

/** Windows drops the dots and spaces that end a name, and a file's main stream is the file. */
const plainName = (name: string): string => {
  const [bare = ""] = name.split(/::\$DATA|:(?:\$I30)?:\$INDEX_ALLOCATION/i, 1)
  let end = bare.length
  while (bare[end - 1] === "." || bare[end - 1] === " ") end--
  return bare.slice(0, end)
}

/** `..` never leaves a drive or a share. */
const walk = (names: ReadonlyArray<string>, plain: (name: string) => string): ReadonlyArray<string> => {
  const kept: Array<string> = []
  for (const name of names) {
    if (name === "..") kept.pop()
    else if (name !== "." && plain(name)) kept.push(plain(name))
  }
  return kept
}

const onDrive = (letter: string, names: ReadonlyArray<string>): string =>
  `${letter.toUpperCase()}:\\${walk(names, plainName).join("\\")}`

const inDistribution = ([distribution = "", ...names]: ReadonlyArray<string>): string => {
  const kept = walk(names, (name) => name)
  const [mnt, letter = "", ...rest] = kept
  if (mnt === "mnt" && /^[a-z]$/.test(letter)) return onDrive(letter, rest)
  return `\\\\${[wslServer, distribution.toLowerCase(), ...kept].filter(Boolean).join("\\")}`
}

const onServer = ([server = "", share = "", ...names]: ReadonlyArray<string>): string => {
  if (/^wsl(\$|\.localhost)$/i.test(server)) return inDistribution([share, ...names])
  if (/^(localhost|127\.0\.0\.1)$/i.test(server) && /^[a-z]\$$/i.test(share)) return onDrive(share.charAt(0), names)
  return `\\\\${[server === "." ? "?" : server, share, ...walk(names, plainName)].filter(Boolean).join("\\")}`
}

/** A drive as Windows names it, or as Git Bash, Cygwin and WSL do. */
const drive = /^(?:\/?([a-z]):|\/(?:cygdrive\/|mnt\/)?([a-z]))(?=\/|$)/i

/**
 * The one spelling of a path that was written on Windows: `C:\a`, `\\server\share\a` or `\\wsl.localhost\ubuntu\a`.
 * Undefined if it names no drive or server.
 */
export const windowsPath = (path: string): string | undefined => {
  const text = withoutScheme(path)
    .replaceAll("\\", "/")
    .replace(/^\/(?:\/[?.]|\?\?)\/(?:(UNC)\/|(?=[a-z]:))/i, (_, isShare) => (isShare ? "//" : ""))
  if (/^\/\/[^/]/.test(text)) return onServer(text.split("/").filter(Boolean))
  const [root, letter, mounted] = drive.exec(text) ?? []
  // `\c\a` is Windows' own way to name a folder on the current drive.
  if (mounted && path.startsWith("\\")) return undefined
  return root ? onDrive(letter ?? mounted ?? "", text.slice(root.length).split("/")) : undefined
}

/** The same for any path, as a program that works in `folder` reads it. */
export const windowsPathFrom = (path: string, folder: string): string => {
  const from = windowsPath(folder) ?? folder
  const root = /^(\\\\[^\\]+\\[^\\]+|[A-Z]:)/.exec(from)?.[0] ?? ""
  // `C:a` starts from the current folder of that drive, which is known only for the folder's own.
  const [, letter, relative] = /^([a-z]:)([^\\/].*)$/is.exec(path) ?? []
  const joined = (start: string, rest: string) => windowsPath(`${start}\\${rest}`) ?? path
  if (letter && relative) return joined(letter.toUpperCase() === root ? from : letter, relative)
  return windowsPath(path) ?? joined(/^[\\/]/.test(path) ? root : from, path)
}
