// OpenCode's forks keep its plugins, tables and output. Each is listed here, so that none is taken for another.
import type { HostService } from "@hookline/core"
import { type Fields, fieldsOf } from "@hookline/core/adapter"

/** OpenCode, or a fork of it. */
export interface Edition {
  /** The id of its plugin, which is also the name of its program, its folders and its database. */
  readonly id: string
  readonly name: string
  /** What the names of its variables start with. */
  readonly prefix: string
}

/** OpenCode itself. */
export const opencode: Edition = { id: "opencode", name: "OpenCode", prefix: "OPENCODE" }

/** Kilo, a fork of OpenCode 1. */
export const kilo: Edition = { id: "kilo", name: "Kilo", prefix: "KILO" }

/** The forks come first, since they may still use OpenCode's name here and there. */
export const editions: ReadonlyArray<Edition> = [kilo, opencode]

/** The same on every system. */
export const configFolder = ({ id }: Edition, { env, home, path }: HostService): string =>
  path.join(env.XDG_CONFIG_HOME || path.join(home, ".config"), id)

/** Where its databases are, which is the same on every system too. */
export const dataFolder = ({ id }: Edition, { env, home, path }: HostService): string =>
  path.join(env.XDG_DATA_HOME || path.join(home, ".local", "share"), id)

/** Whose database a file is by its path. Builds from other channels than the stable one add their name. */
export const editionNamedBy = (file: string): Edition | undefined => {
  const [, folder, name] = /([^\\/]*)[\\/]?(?<=^|[\\/])([a-z]+)(-[^\\/]+)?\.db$/.exec(file) ?? []
  const isEditions = editions.some(({ id }) => id === name)
  return isEditions ? editions.find(({ id }) => id === name || id === folder) : undefined
}

/** Whose database has these tables. A fork adds some that start with its name. */
export const editionWith = (tables: ReadonlyArray<string>): Edition =>
  editions.find(({ id }) => tables.some((table) => table.startsWith(`${id}_`))) ?? opencode

/** Who wrote the part that ends a step, where that shows. Only Kilo times it. */
export const editionOfStep = ({ time }: Fields, otherwise: Edition): Edition =>
  "elapsed" in fieldsOf(time) ? kilo : otherwise
