import { defineSource, type Plugin, type ReadableSource, Source } from "@hookline/core"
import * as Layer from "effect/Layer"
import { history } from "./history.ts"

export { history }

/** Reads Cursor's local history. */
export const source: ReadableSource = defineSource({ history })

/** Cursor's history. It is apart from Cursor's own plugin, so that hooks need no SQLite. */
export const plugin: Plugin = { id: "cursor-sqlite", apiVersion: 1, source: Layer.succeed(Source, source) }
