import type { PlatformPath } from "node:path"
import type { HostService } from "@hookline/core"

const products = ["Cursor", "Cursor Nightly", "Cursor - Insiders"]
const settingsFolders = { linux: ".config", darwin: "Library/Application Support", win32: "AppData/Roaming" }

const inSettings = (path: PlatformPath, settings: string): ReadonlyArray<string> =>
  products.map((product) => path.join(settings, product, "User"))

/** Where the editor's `User` folder can be in a home from any system. */
export const userFoldersIn = (path: PlatformPath, home: string): ReadonlyArray<string> =>
  Object.values(settingsFolders).flatMap((settings) => inSettings(path, path.join(home, settings)))

/** Under WSL the editor runs on Windows. `PATH` tells which profile there is this user's, so no other is read. */
const windowsHome = ({ env }: HostService): string | undefined => {
  if (!env.WSL_DISTRO_NAME) return undefined
  const onPath = /(?:^|:)(\/[^:]*?\/Users\/[^/:]+)\/AppData\//.exec(env.PATH ?? "")?.[1]
  return onPath ?? (env.USER && `/mnt/c/Users/${env.USER}`)
}

/** The editor's `User` folders on this machine. */
export const userFolders = (host: HostService): ReadonlyArray<string> => {
  const { platform, path, home, env } = host
  if (platform === "darwin") return inSettings(path, path.join(home, settingsFolders.darwin))
  if (platform === "win32") return inSettings(path, env.APPDATA || path.join(home, settingsFolders.win32))
  const windows = windowsHome(host)
  return [
    ...inSettings(path, env.XDG_CONFIG_HOME || path.join(home, settingsFolders.linux)),
    ...(windows ? inSettings(path, path.join(windows, settingsFolders.win32)) : [])
  ]
}

/** The folders that hold the CLI's sessions and the transcripts. */
export const agentHomes = ({ path, home, env }: HostService): ReadonlyArray<string> =>
  [
    path.join(home, ".cursor"),
    env.CURSOR_DATA_DIR,
    env.CURSOR_CONFIG_DIR,
    path.join(env.XDG_CONFIG_HOME || path.join(home, ".config"), "cursor")
  ].flatMap((folder) => folder || [])
