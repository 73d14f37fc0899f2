import type { HostService } from "@hookline/core"

export const clineFolder = ({ env, home, path }: HostService): string => env.CLINE_DIR || path.join(home, ".cline")

/** The folder of its settings and history. */
export const dataFolder = (host: HostService): string =>
  host.env.CLINE_DATA_DIR || host.path.join(clineFolder(host), "data")

/** A file of the user's settings, which a variable may move. */
export const settingsPath = (host: HostService, name: string, variable: string): string =>
  host.env[variable] || host.path.join(dataFolder(host), "settings", name)
