import { defineJsonlHistory, type History, Host, type HostService } from "@hookline/core"
import type { NoteUnknown, RecordParser } from "@hookline/core/adapter"
import * as Effect from "effect/Effect"
import { isLine, makeLineReader } from "./lines.ts"
import { sessionFolders } from "./locations.ts"

/** The session's name in `workspace.yaml`, where it fits on one line. Older versions call it the summary. */
const titleIn = (workspace = ""): string | undefined =>
  ["name", "summary"]
    .map((key) => new RegExp(`^${key}: (?![|>][+-]?\\r?$)(["']?)(.+?)\\1\\r?$`, "m").exec(workspace)?.[2])
    .find(Boolean)

/** The first versions kept a session as one file that bears its id. */
const flatFile = /[\\/]session-state[\\/]([\da-f-]{36})\.jsonl$/

const open = (file: string, noteUnknown: NoteUnknown, { path, readText }: HostService): Effect.Effect<RecordParser> =>
  Effect.map(readText(path.join(file, "../workspace.yaml")), (workspace) => {
    const session = flatFile.exec(path.resolve(file))?.[1] ?? path.basename(path.dirname(path.resolve(file)))
    const title = titleIn(workspace)
    const read = makeLineReader(session, { noteUnknown, isWhole: true })
    let isEmpty = true
    return {
      read: (record) => {
        isEmpty = false
        return read(record)
      },
      finish: () => (title && !isEmpty ? [{ type: "other", session, title, identity: `${session}\n${title}` }] : [])
    }
  })

/** The Copilot CLI's sessions, each in a folder that bears its id. Subagents share their session's file. */
export const history: History = defineJsonlHistory({
  agent: "copilot",
  version: 3,
  roots: Effect.map(Host, sessionFolders),
  isHistoryFile: (path) => /(^|[\\/])events\.jsonl$/.test(path) || flatFile.test(path),
  recognises: isLine,
  open: (path, noteUnknown) => Effect.flatMap(Host, (host) => open(path, noteUnknown, host))
})
