import { definePlugin, defineSource, type Plugin, type ReadableSource } from "@hookline/core"
import { history } from "./history.ts"

export { history }

/** Reads Cursor's local history. */
export const source: ReadableSource = defineSource({ history })

/** Cursor's history. It is apart from Cursor's own plugin, so that hooks need no SQLite. */
export const plugin: Plugin = definePlugin({ id: "cursor-sqlite", source: () => source })
